"""`wrap`. Whatever goes wrong on our side, the status is the command's."""

import os
import re
import signal
import warnings
from argparse import Namespace
from contextlib import suppress

from cuda_casebook.errors import CasebookWarning
from cuda_casebook.watch import child
from cuda_casebook.watch.log import GrowingLog


def wrap_command(options: Namespace) -> int:
    command = options.command
    log = GrowingLog(options.python or _python_of(command))
    # A long log loads the cases early, and after a success not even their faults may be printed.
    with warnings.catch_warnings(record=True) as caught:
        ending = child.run(command, log.add)
        with suppress(BaseException):
            signal.signal(signal.SIGTERM, signal.default_int_handler)
            if not ending.status or ending.was_told_to_stop:
                log.discard()
            else:
                _answer(command, ending, log, caught)
    if ending.returncode == -signal.SIGINT:
        # A shell goes on with its script unless its child has died of the Ctrl-C.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.raise_signal(signal.SIGINT)
    return ending.status


def _python_of(command: list[str]) -> str:
    return command[0] if re.fullmatch(r"python[\d.]*(\.exe)?", os.path.basename(command[0])) else ""


def _answer(command: list[str], ending: child.Ending, log: GrowingLog, caught: list[warnings.WarningMessage]) -> None:
    from cuda_casebook.tell import github
    from cuda_casebook.tell.terminal import as_text

    def say(text: str, stream: int = 2) -> None:
        # Past Python's buffer: what is stuck in there changes the exit status.
        with suppress(OSError), open(stream, "w", errors="replace", closefd=False) as file:
            print(github.disarmed(text) if stream == 2 and github.is_running() else text, file=file)

    if ending.complaint:
        say(f"casebook: {ending.complaint}")
        log.add(f"{ending.complaint}\n".encode(errors="replace"))
    if ending.status == child.NOT_FOUND and ending.complaint and re.search(r"[\s=]", command[0]):
        say("A line for the shell needs one: casebook wrap -- bash -c 'CC=gcc make | tee log'")
        return
    try:
        answer = log.explanation()
    except Exception as error:
        say(f"casebook: the failure could not be explained: {error}")
        return
    for warning in caught:
        if issubclass(warning.category, CasebookWarning):
            say(f"casebook: {warning.message}")
    say(f"\ncasebook: the command ended with status {ending.status}.\n\n{as_text(answer)}")
    if github.is_running():
        if annotation := github.annotation(answer):
            say(f"\n{annotation}", stream=1)  # The command's last line may be unfinished.
        github.add_to_summary(answer)
