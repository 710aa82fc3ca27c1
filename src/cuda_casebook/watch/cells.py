"""The IPython extension: the answer under a cell that has failed."""

import re
import subprocess
import sys
import traceback
from contextlib import ExitStack, suppress
from typing import Any, TextIO

from cuda_casebook.errors import CasebookError
from cuda_casebook.match.explanation import Explanation
from cuda_casebook.tell.markdown import as_markdown, fenced
from cuda_casebook.tell.terminal import as_text
from cuda_casebook.watch.log import explain_output

_KEPT = 4_000_000  # The last bytes that a cell has printed.
_RUNS_A_COMMAND = re.compile(r"(?m)^\s*(?:!|%(?:pip|conda|mamba|uv)\b)")
_WATCHERS: dict[object, "_Watcher"] = {}  # By shell.


def start_watching(shell: Any) -> None:
    if shell not in _WATCHERS:
        watcher = _WATCHERS[shell] = _Watcher(shell)
        shell.events.register("pre_run_cell", watcher.before)
        shell.events.register("post_run_cell", watcher.after)


def stop_watching(shell: Any) -> None:
    if watcher := _WATCHERS.pop(shell, None):
        shell.events.unregister("pre_run_cell", watcher.before)
        shell.events.unregister("post_run_cell", watcher.after)
        watcher.stop_listening()


class _Watcher:
    def __init__(self, shell: Any) -> None:
        self._shell = shell
        self._listening = ExitStack()
        self._printed = bytearray()

    def before(self, cell: Any) -> None:
        self.stop_listening()  # This cell may be run by another, as under %%capture.
        self._printed = bytearray()
        for stream in (sys.stdout, sys.stderr):
            with suppress(AttributeError):  # It may be closed to changes.
                self._listen(stream)

    def after(self, result: Any) -> None:
        self.stop_listening()
        printed, self._printed = bytes(self._printed), bytearray()
        with suppress(Exception):  # IPython would print a fault of ours under the user's cell.
            if log := self._log_of_the_failure(result, printed).strip():
                answer = explain_output([log], sys.executable)
                if answer.codes or (answer.matches and not answer.first_error):
                    _display(answer)

    def stop_listening(self) -> None:
        self._listening.close()

    def _listen(self, stream: TextIO) -> None:
        write = stream.write

        def write_and_listen(text: str) -> int:
            written = write(text)
            self._printed += _as_bytes(text)
            del self._printed[:-_KEPT]
            return written

        def stop() -> None:
            if stream.write is write_and_listen:  # IPython listens in the same way, and may have undone ours.
                stream.write = write  # type: ignore[method-assign]

        stream.write = write_and_listen  # type: ignore[method-assign]
        self._listening.callback(stop)

    def _log_of_the_failure(self, result: Any, printed: bytes) -> bytes:
        """What a cell printed counts only if a command failed. Beside a NameError it would mislead."""
        error, source = result.error_in_exec, result.info.raw_cell or ""
        if isinstance(error, subprocess.CalledProcessError):
            return b"\n".join([printed, _as_bytes(error.stdout or ""), _as_bytes(error.stderr or "")])
        if isinstance(error, Exception) and not isinstance(error, CasebookError):
            return _as_bytes(_traceback(error, source))
        if not error and _RUNS_A_COMMAND.search(source) and self._shell.user_ns.get("_exit_code"):
            return printed
        return b""


def _as_bytes(text: str | bytes) -> bytes:
    return text.encode(errors="replace") if isinstance(text, str) else text


def _traceback(error: Exception, source: str) -> str:
    """Without the cell's own lines, which may mention a message that was never raised."""
    own = {f"    {line.strip()}" for line in source.splitlines()}
    lines = "".join(traceback.format_exception(error)).splitlines()
    return "\n".join(line for line in lines if line not in own)


def _display(answer: Explanation) -> None:
    from IPython.display import publish_display_data

    markdown = f"**CUDA Casebook** knows this error.\n\n{as_markdown(answer, _in_a_cell)}"
    publish_display_data({"text/markdown": markdown, "text/plain": as_text(answer)})  # type: ignore[no-untyped-call]


def _in_a_cell(command: str) -> list[str]:
    """`!export` would be lost with its shell, and `!pip` may be another Python's."""
    if setting := re.fullmatch(r"export (\w+=[\w.,:;/+=-]*)", command):
        return ["In a notebook, restart the kernel and run this first:", fenced(f"%env {setting[1]}", "")]
    if pip := re.fullmatch(r"(?:\S+ -m )?(pip (?:un)?install [^\n&|;]+)", command):
        return ["In a notebook, run this and then restart the kernel:", fenced(f"%{pip[1]}", "")]
    return []
