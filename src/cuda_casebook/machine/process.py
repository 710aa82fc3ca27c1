"""The one function that starts a step's process, and makes sure that nothing of it is left."""

import os
import selectors
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

HEAD, TAIL = 12_000, 8_000  # Bytes kept of a long output: compilers fail at the start, programs at the end.
FLOOD = 16_000_000


@dataclass(frozen=True)
class Finished:
    status: int
    output: str
    stopped: str = ""


Stop = Callable[[int], str]  # Given the bytes printed so far, it says why the process must end, or nothing.


def execute(command: str, folder: Path, env: dict[str, str], timeout: float) -> Finished:
    deadline = time.monotonic() + timeout

    def stop(printed: int) -> str:
        if printed > FLOOD:
            return f"it was stopped after printing {FLOOD // 1_000_000} MB"
        return f"it was stopped at its time limit of {timeout:g} s" if time.monotonic() > deadline else ""

    return execute_until(stop, command, folder, env)


def execute_until(stop: Stop, command: str, folder: Path, env: dict[str, str]) -> Finished:
    # The guard leads the process group. Its input closes however this process ends, kill -9 included.
    guard = subprocess.Popen(["/bin/sh", "-c", "read _; kill -KILL 0"], stdin=subprocess.PIPE, **_in_group(0))
    with guard:
        step = subprocess.Popen(
            ["bash", "-o", "pipefail", "-c", command],
            cwd=folder,
            env=env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            **_in_group(guard.pid),
        )
        with step:
            try:
                output, stopped = _collect(step, stop)
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(guard.pid, signal.SIGKILL)
    # A signal is reported as a shell would.
    status = step.returncode if step.returncode >= 0 else 128 - step.returncode
    return Finished(status, output, stopped)


def _in_group(leader: int) -> dict[str, Any]:
    if sys.version_info >= (3, 11):
        return {"process_group": leader}
    return {"preexec_fn": partial(os.setpgid, 0, leader)}


def _collect(step: "subprocess.Popen[bytes]", stop: Stop) -> tuple[str, str]:
    assert step.stdout
    kept, total, stopped = b"", 0, ""
    with selectors.DefaultSelector() as selector:
        selector.register(step.stdout, selectors.EVENT_READ)
        while not stopped:
            # Polled before the read, so that its last words are not lost. A child may hold the pipe beyond that.
            ended = step.poll() is not None
            if selector.get_map() and selector.select(0 if ended else 0.1):
                if not (chunk := os.read(step.stdout.fileno(), 1 << 16)):
                    selector.unregister(step.stdout)
                total += len(chunk)
                kept += chunk
                if len(kept) > HEAD + TAIL:
                    kept = kept[:HEAD] + kept[-TAIL:]
            elif ended:
                break
            elif not selector.get_map():
                time.sleep(0.002)
            stopped = stop(total)
    if total > len(kept):
        # Cut at line ends: half a path would escape scrubbing.
        head, tail = kept[:HEAD].rpartition(b"\n")[0], kept[HEAD:].partition(b"\n")[2]
        kept = b"%s\n[... %d bytes left out ...]\n%s" % (head, total - len(head) - len(tail), tail)
    return kept.decode(errors="replace"), stopped
