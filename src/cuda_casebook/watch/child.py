"""Running the user's command as if we were not there: same input, same signals, same status."""

import errno
import os
import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from cuda_casebook.watch.relay import Listener, Relay, relays

NOT_FOUND, NOT_EXECUTABLE = 127, 126
# It takes kill -9 to stop us without a word. Then the guard's input ends, and the command goes too.
_GUARD = "trap '' HUP INT QUIT TERM USR1 USR2 ALRM; echo; read _ || kill -KILL 0"


@dataclass(frozen=True)
class Ending:
    returncode: int  # Negative for a signal.
    was_told_to_stop: bool = False
    complaint: str = ""  # What a shell would have said.

    @property
    def status(self) -> int:
        return self.returncode if self.returncode >= 0 else 128 - self.returncode


def run(command: list[str], listen: Listener) -> Ending:
    _restore_locale()
    try:
        outputs = relays(listen)
    except OSError:
        outputs = {}  # With a stream closed, or no pipe to spare, the command runs unheard.
    runner = _run_with_signals if hasattr(signal, "sigwaitinfo") else _run_plainly
    try:
        return runner(command, outputs)
    except FileNotFoundError:
        return Ending(NOT_FOUND, complaint=f"{command[0]}: command not found")
    except OSError as error:
        return Ending(NOT_EXECUTABLE, complaint=f"{command[0]}: {error.strerror}")


def _restore_locale() -> None:
    """In the C locale Python sets LC_CTYPE for itself, which would change what a compiler prints."""
    with suppress(OSError), open("/proc/self/environ", "rb") as file:
        given = dict(entry.partition(b"=")[::2] for entry in file.read().split(b"\0"))
        os.environ.pop("LC_CTYPE", None)
        if b"LC_CTYPE" in given:
            os.environb[b"LC_CTYPE"] = given[b"LC_CTYPE"]


def _start(command: list[str], outputs: dict[int, Relay], **options: Any) -> "subprocess.Popen[bytes]":
    inlets = {stream: relay.inlet for stream, relay in outputs.items()}
    # Inherited files stay open, since make's job server is a pair of them.
    options |= {"stdout": inlets.get(1), "stderr": inlets.get(2), "close_fds": False}
    try:
        child = subprocess.Popen(command, **options)
    except OSError as error:
        if error.errno != errno.ENOEXEC:
            raise
        # A script with no #! line. `exec` makes the shell run it, as the user's would.
        child = subprocess.Popen(["/bin/sh", "-c", 'exec "$@"', "sh", *command], **options)
    for relay in set(outputs.values()):
        relay.start()
    return child


def _finish(outputs: dict[int, Relay]) -> None:
    for relay in set(outputs.values()):
        relay.finish()


def _run_plainly(command: list[str], outputs: dict[int, Relay]) -> Ending:
    """Windows sends Ctrl-C to every process of a console, and has no other signal to pass on."""
    interruptions = []
    signal.signal(signal.SIGINT, lambda number, frame: interruptions.append(number))
    returncode = _start(command, outputs).wait()
    _finish(outputs)
    return Ending(returncode, bool(interruptions))


def _run_with_signals(command: list[str], outputs: dict[int, Relay]) -> Ending:
    keys = {signal.SIGINT, signal.SIGQUIT}
    stops = keys | {signal.SIGTERM, signal.SIGHUP}
    awaited = stops | {signal.SIGUSR1, signal.SIGUSR2, signal.SIGALRM, signal.SIGWINCH, signal.SIGCHLD}
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)  # If ignored, it would take the command's status with it.
    received = set()
    with _held_back(awaited) as usual_mask, _process_group() as group:
        child = _start(command, outputs, preexec_fn=partial(_enter, group, usual_mask))
        while child.poll() is None:
            sent = signal.sigwaitinfo(awaited)
            received.add(sent.si_signo)
            if sent.si_signo == signal.SIGWINCH:
                for relay in outputs.values():
                    relay.resize()
            is_a_key = sent.si_signo in keys and sent.si_code > 0  # The terminal has sent it to the command too.
            if sent.si_signo != signal.SIGCHLD and not is_a_key:
                _pass_on(sent.si_signo, child, group)
        _finish(outputs)
    if child.returncode >= 0:
        return Ending(child.returncode, bool(received & stops))
    if -child.returncode in (signal.SIGINT, signal.SIGPIPE) or received & stops:
        return Ending(child.returncode, was_told_to_stop=True)
    return Ending(child.returncode, complaint=signal.strsignal(-child.returncode) or "")


@contextmanager
def _held_back(signals: set[signal.Signals]) -> Iterator[set[int | signal.Signals]]:
    """They wait until we ask for them. Those that come after the command's end are dropped."""
    usual_mask = signal.pthread_sigmask(signal.SIG_BLOCK, signals)
    try:
        yield usual_mask
    finally:
        while signal.sigtimedwait(signals, 0):
            pass
        signal.pthread_sigmask(signal.SIG_SETMASK, usual_mask)


@contextmanager
def _process_group() -> Iterator[int]:
    """A new one for the command, so that a signal to ours reaches it once. At a terminal there is none.

    There it must share ours, to read the keyboard and to obey Ctrl-Z.
    """
    guard = None if _has_terminal() else _guard()
    if not guard:
        yield 0
        return
    with guard:
        assert guard.stdin and guard.stdout
        guard.stdout.readline()  # Its traps are set.
        try:
            yield guard.pid
        finally:
            with suppress(OSError):
                os.write(guard.stdin.fileno(), b"\n")


def _guard() -> "subprocess.Popen[bytes] | None":
    try:
        return subprocess.Popen(
            ["/bin/sh", "-c", _GUARD], stdin=subprocess.PIPE, stdout=subprocess.PIPE, preexec_fn=os.setpgrp
        )
    except OSError:
        return None


def _has_terminal() -> bool:
    try:
        os.close(os.open("/dev/tty", os.O_RDONLY | os.O_NONBLOCK))
    except OSError:
        return False
    return True


def _enter(group: int, mask: set[int | signal.Signals]) -> None:
    if group:
        os.setpgid(0, group)
    signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _pass_on(number: int, child: "subprocess.Popen[bytes]", group: int) -> None:
    # A scheduler's warning is for the command alone: SIGUSR1 would kill workers that do not expect it.
    is_for_all = number in (signal.SIGINT, signal.SIGQUIT, signal.SIGTERM, signal.SIGHUP)
    with suppress(OSError):  # It may have ended, or be root's by now.
        if group and is_for_all and os.getpgid(child.pid) == group:
            os.killpg(group, number)
        else:
            os.kill(child.pid, number)
