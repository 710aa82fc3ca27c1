"""`explain`: it works offline, anywhere, with no toolkit."""

import gc
import json
import os
import re
import sys
from argparse import Namespace
from collections.abc import Iterator

from cuda_casebook.api import explain_logs
from cuda_casebook.errors import CasebookError
from cuda_casebook.match.decode import Log
from cuda_casebook.match.unpack import logs_in
from cuda_casebook.tell.outline import outline
from cuda_casebook.tell.terminal import as_text, field


def explain_command(options: Namespace) -> int:
    # Searching the index for garbage, now and at the exit, would take a good part of a short run.
    gc.set_threshold(500_000)
    answer = explain_logs(_logs(options.files or ["-"]), here=options.here, python=options.python)
    print(json.dumps(answer.to_json()) if options.json else as_text(answer, every_remedy=options.all))
    if not options.json and outline(answer).is_unknown:
        print(field("", "If this was only a part of a log, try all of it: the first error counts."))
    gc.freeze()
    return 0 if answer.matches else 1


def _logs(arguments: list[str]) -> Iterator[Log]:
    if not any(map(_exists, arguments)) and _is_message(" ".join(arguments)):
        yield Log("", [os.fsencode(" ".join(arguments))])
        return
    for path in arguments:
        if os.path.isdir(path):
            raise CasebookError(f"{path} is a folder. Name the log files in it.")
        if not _exists(path):
            raise CasebookError(f'there is no file {path}. To look up words, quote them: casebook explain "error 700"')
    for path in arguments:
        name = path if len(arguments) > 1 else ""
        if path != "-":
            with open(path, "rb") as stream:
                yield from logs_in(stream, name)
            continue
        if sys.stdin.isatty():
            print("Paste the log, then press Ctrl-D (on Windows Ctrl-Z and Enter).", file=sys.stderr)
        yield from logs_in(sys.stdin.buffer, name)


def _exists(path: str) -> bool:
    return path == "-" or os.path.exists(path)


def _is_message(text: str) -> bool:
    """A mistyped file name must not be taken for words."""
    if re.search(r"\.(?:log|txt|out|err|gz|zip|json)$", text, re.IGNORECASE) and ": " not in text:
        return False
    return bool(
        re.search(
            r"\s|^\d+$|^(?:cu(?:da_?(?:error|success)|\w+_status_|fft_)|nccl(?-i:[A-Z]))\w*$", text, re.IGNORECASE
        )
    )
