"""Every error code and status with its meaning in words, and what to do when no case explains it."""

from functools import cache
from typing import Any, NamedTuple

from cuda_casebook.catalog.error_codes import Code, codes
from cuda_casebook.catalog.statuses import libraries, measured
from cuda_casebook.files import DATA, read_toml

CUDA = "CUDA"  # The "library" of the runtime's and the driver's codes.


class Meant(NamedTuple):
    name: str
    library: str
    number: int
    old_number: int | None
    meaning: str


@cache
def of_cuda() -> list[Meant]:
    """The runtime's codes, and then the driver's, each of which means what its twin of the same number does."""
    runtime = {code["number"]: _runtime_meaning(code) for code in codes()["runtime"]}
    return [
        Meant(
            code["name"],
            CUDA,
            code["number"],
            code.get("old_number"),
            runtime.get(code["number"]) or _runtime_meaning(code),
        )
        for code in (*codes()["runtime"], *codes()["driver"])
    ]


@cache
def of_library(library: str) -> list[Meant]:
    statuses = []
    for status in measured()[library]["statuses"]:
        ending = status["name"].removeprefix(libraries()[library].prefix)
        # A status that is newer than our words is explained by its name.
        meaning = _words()["status"].get(ending, f"{{library}} reports {ending}.").format(library=library)
        statuses.append(Meant(status["name"], library, status["number"], status.get("old_number"), meaning))
    return statuses


def next_step(library: str) -> dict[str, str]:
    """The `text`, `command` and `source` of the step that tells more."""
    steps: dict[str, dict[str, str]] = _words()["next"]
    return steps.get(library, steps[CUDA])


def _runtime_meaning(code: Code) -> str:
    said = f'CUDA words it as "{code["message"]}".'
    if code["name"] in _words()["retired"]["names"]:
        return f"{said} {_words()['retired']['meaning']}"
    meaning: str = _words()["runtime"].get(code["name"], said)
    return meaning


@cache
def _words() -> dict[str, Any]:
    return read_toml(DATA / "meanings.toml")
