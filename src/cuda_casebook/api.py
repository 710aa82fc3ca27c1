"""The functions of the public API. The command line calls them too."""

import io
import os
from collections.abc import Iterable
from typing import IO, TYPE_CHECKING

from cuda_casebook.lookup import find_index
from cuda_casebook.match import explain as matcher
from cuda_casebook.match.decode import Log
from cuda_casebook.match.explanation import Explanation
from cuda_casebook.match.unpack import logs_in

if TYPE_CHECKING:
    from cuda_casebook.doctor.report import Report


def explain(text_or_bytes: str | bytes | IO[bytes], *, here: bool = False, python: str = "") -> Explanation:
    """Find the causes in a log, as `casebook explain` does.

    The log is text, bytes, or a file opened with "rb", which is read in pieces and may be a .gz or a .zip. `here`
    adds this machine's facts, and `python` those of that interpreter too. Raises
    `cuda_casebook.errors.CasebookError` if the log is empty or is binary data.
    """
    if isinstance(text_or_bytes, str):
        text_or_bytes = text_or_bytes.encode(errors="replace")
    if isinstance(text_or_bytes, bytes | bytearray):
        text_or_bytes = io.BytesIO(text_or_bytes)
    if isinstance(text_or_bytes, io.TextIOBase) or not hasattr(text_or_bytes, "read"):
        raise TypeError(f'explain() takes text, bytes or a file opened with "rb", not {type(text_or_bytes).__name__}')
    return explain_logs(logs_in(text_or_bytes), here=here, python=python)


def explain_logs(logs: Iterable[Log], *, here: bool = False, python: str = "") -> Explanation:
    if not here and not python:
        return matcher.explain_logs(logs, find_index())
    from cuda_casebook.doctor.here import Here

    return matcher.explain_logs(logs, find_index(), Here(python))


def examine(python: str | os.PathLike[str] = "", *, build_only: bool = False) -> "Report":
    """Check this machine's driver, GPU and compilers, and a Python's packages, as `casebook doctor` does.

    `python` is the interpreter to examine, by default the one on PATH. With `build_only`, having no GPU is no fault.
    It runs a small kernel and a small computation in each framework, in child processes, and changes nothing.
    """
    from cuda_casebook.doctor import examine as doctor  # `explain` starts faster without it.

    return doctor.examine(find_index(), os.fspath(python), build_only=build_only)
