"""CUDA failures, reproduced and fixed in notebooks that really run. `__all__` is the public API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from cuda_casebook import _moved

if TYPE_CHECKING:
    from cuda_casebook.api import examine, explain
    from cuda_casebook.doctor.report import Fact, Finding, Report
    from cuda_casebook.execute.case import Case
    from cuda_casebook.match.explanation import ErrorCode, Explanation, FirstError, Match, Remedy, Suggestion

__version__ = "0.2.0"
__all__ = [
    "Case",
    "ErrorCode",
    "Explanation",
    "Fact",
    "Finding",
    "FirstError",
    "Match",
    "Remedy",
    "Report",
    "Suggestion",
    "examine",
    "explain",
]
_HOMES = {
    "api": ("examine", "explain"),
    "doctor.report": ("Fact", "Finding", "Report"),
    "execute.case": ("Case",),
    "match.explanation": ("ErrorCode", "Explanation", "FirstError", "Match", "Remedy", "Suggestion"),
}

_moved.keep_old_paths()


def load_ipython_extension(shell: Any) -> None:
    """IPython calls this for `%load_ext cuda_casebook`."""
    from cuda_casebook.watch.cells import start_watching

    start_watching(shell)


def unload_ipython_extension(shell: Any) -> None:
    from cuda_casebook.watch.cells import stop_watching

    stop_watching(shell)


def __getattr__(name: str) -> object:
    # Imported on demand: `casebook explain` must start fast, and on Windows.
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
