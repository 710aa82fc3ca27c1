"""Reading a log while it is written, so that none of it has to be kept."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from queue import Queue

from cuda_casebook.match.decode import CHUNK, Log
from cuda_casebook.match.explanation import Explanation

_WAITING_CHUNKS = 8


def explain_output(chunks: Iterable[bytes], python: str) -> Explanation:
    """With this machine's facts. `python` is the one whose packages count, by default that on PATH."""
    from cuda_casebook.doctor.here import when_asked
    from cuda_casebook.lookup import find_index
    from cuda_casebook.match.explain import explain_logs

    return explain_logs([Log("", chunks)], find_index(), when_asked(python), may_be_typed=False)


class _Unwanted(Exception):
    """The command has succeeded."""


class GrowingLog:
    """A short log is not looked at, and the index not loaded, unless somebody asks for the explanation."""

    def __init__(self, python: str = "") -> None:
        self._python = python
        self._lock = threading.Lock()
        self._gathered = bytearray()
        self._chunks: Queue[bytes] = Queue(_WAITING_CHUNKS)  # An empty one ends the log.
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._has_ended = False
        self._is_wanted = True
        self._is_blank = True
        self._outcome: Explanation | Exception = Explanation([], [], None)

    def add(self, data: bytes) -> None:
        with self._lock:
            self._gathered += data
            self._is_blank = self._is_blank and not data.strip()
            if len(self._gathered) >= CHUNK:
                with suppress(RuntimeError):  # No thread could be started.
                    self._pass_on()

    def explanation(self) -> Explanation:
        if self._is_blank:
            self.discard()
            return Explanation([], [], None)
        if self._gathered:
            self._pass_on()
        self._end()
        if isinstance(self._outcome, Exception):
            raise self._outcome
        return self._outcome

    def discard(self) -> None:
        self._is_wanted = False
        self._end()

    def _pass_on(self) -> None:
        chunk, self._gathered = bytes(self._gathered), bytearray()
        if not self._reader.ident:
            self._reader.start()
        self._chunks.put(chunk)

    def _end(self) -> None:
        if self._reader.ident:
            self._chunks.put(b"")
            self._reader.join()

    def _read(self) -> None:
        try:
            self._outcome = explain_output(self._taken(), self._python)
        except Exception as error:
            self._outcome = error
        while not self._has_ended:  # A full queue would hold the command up.
            self._has_ended = not self._chunks.get()

    def _taken(self) -> Iterator[bytes]:
        while chunk := self._chunks.get():
            if self._is_wanted:
                yield chunk
        self._has_ended = True
        if not self._is_wanted:
            raise _Unwanted
