"""Carrying a command's output to where it would have gone, while someone listens."""

import os
import select
import subprocess
import threading
from collections.abc import Callable
from contextlib import suppress

Listener = Callable[[bytes], None]
POSIX = os.name == "posix"
_READ = 1 << 16
# Once the command has ended, so many reads empty what it left. Anything later is from a process that outlives it.
_LAST_READS, _QUIET = 64, 0.05


def relays(listen: Listener) -> dict[int, "Relay"]:
    """By the number of the stream. Two that lead to one place share a relay, and so keep their order."""
    if os.path.sameopenfile(1, 2) and POSIX:  # Windows cannot tell two pipes apart.
        return dict.fromkeys((1, 2), Relay(1, listen))
    return {1: Relay(1, listen), 2: Relay(2, listen)}


class Relay:
    """The command writes into `inlet`. That is a terminal if the stream is one, so colours and progress bars stay."""

    def __init__(self, stream: int, listen: Listener) -> None:
        self._stream, self._listen = stream, listen
        self._is_terminal = POSIX and os.isatty(stream)
        self._outlet, self.inlet = _terminal_like(stream) if self._is_terminal else os.pipe()
        self._ended, self._say_ended = os.pipe()
        self._unfinished_line = b""
        self._thread = threading.Thread(target=self._run, daemon=True)
        self.resize()

    def start(self) -> None:
        """Once the command holds the inlet."""
        os.close(self.inlet)
        self._thread.start()

    def finish(self) -> None:
        """Once the command has ended."""
        os.close(self._say_ended)
        self._thread.join()

    def resize(self) -> None:
        if self._is_terminal:
            import fcntl
            import termios

            with suppress(OSError):  # Either terminal may be gone.
                fcntl.ioctl(self._outlet, termios.TIOCSWINSZ, fcntl.ioctl(self._stream, termios.TIOCGWINSZ, bytes(8)))

    def _run(self) -> None:
        is_open = True
        while is_open and self._has_more_while_it_runs():
            is_open = self._carry()
        for _ in range(_LAST_READS):
            if not is_open or not select.select([self._outlet], [], [], _QUIET)[0]:
                break
            is_open = self._carry()
        self._listen(self._unfinished_line + b"\n" if self._unfinished_line else b"")
        if is_open:
            self._hand_over()
        self._is_terminal = False
        os.close(self._outlet)

    def _has_more_while_it_runs(self) -> bool:
        if not POSIX:  # Windows cannot wait for two pipes, so there it is read to its end.
            return True
        return self._ended not in select.select([self._outlet, self._ended], [], [])[0]

    def _carry(self) -> bool:
        """One piece. False if there will be no more."""
        try:
            data = os.read(self._outlet, _READ)
        except OSError:
            return False  # A terminal's way to say that it has ended.
        try:
            _write_all(self._stream, data)
        except BrokenPipeError:
            return False  # As in `| head`. The command learns it from the closed outlet.
        except OSError:
            pass  # A full disk or a lost terminal must not stop the command.
        # Whole lines, so that the other stream's cannot land in the middle of a message.
        data_so_far = self._unfinished_line + data
        cut = len(data_so_far) if len(data_so_far) > 2 * _READ else data_so_far.rfind(b"\n") + 1
        self._unfinished_line = data_so_far[cut:]
        self._listen(data_so_far[:cut])
        return bool(data)

    def _hand_over(self) -> None:
        """A server that the command has started would die of a broken pipe when we exit."""
        with suppress(OSError):
            subprocess.Popen(
                ["cat"], stdin=self._outlet, stdout=self._stream, stderr=subprocess.DEVNULL, start_new_session=True
            )


def _terminal_like(stream: int) -> tuple[int, int]:
    import termios

    outlet, inlet = os.openpty()
    with suppress(termios.error):
        modes = termios.tcgetattr(stream)
        modes[1] &= ~termios.OPOST  # The real terminal turns line feeds into its line ends.
        termios.tcsetattr(inlet, termios.TCSANOW, modes)
    return outlet, inlet


def _write_all(stream: int, data: bytes) -> None:
    while data:
        try:
            data = data[os.write(stream, data) :]
        except BlockingIOError:
            select.select([], [stream], [])
