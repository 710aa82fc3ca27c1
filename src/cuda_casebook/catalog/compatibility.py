"""What each nvcc accepts, as `casebook measure compatibility` found it, or else as others have published it."""

from dataclasses import dataclass
from functools import cache
from typing import Any, TypedDict

from cuda_casebook.catalog.pins import release
from cuda_casebook.files import DATA, read_json, read_toml


class Survey(TypedDict):
    nvcc: str
    architectures: list[int]
    default_architecture: int
    newest_gcc: int
    dialects: list[str]
    ptx: str
    date: str


class NvrtcSurvey(TypedDict):
    architectures: list[int]
    ptx: str
    date: str


class Surveys(TypedDict):
    toolkits: dict[str, Survey]  # Those that can be installed, and so the only ones that a remedy may name.
    copies: dict[str, Survey]  # Those that were lent through CASEBOOK_TOOLKITS.
    nvrtc: dict[str, NvrtcSurvey]  # Releases of which only NVRTC can be installed.


@dataclass(frozen=True)
class Known:
    architectures: list[int]
    newest_gcc: int
    measured: bool  # Its nvcc was asked.


@cache
def surveys() -> Surveys:
    table: Surveys = read_json(DATA / "compatibility.json")
    return table


@cache
def published() -> dict[str, Any]:
    return read_toml(DATA / "toolkits.toml")


def measured() -> dict[str, Survey]:
    """Each nvcc that was asked, whether or not it can be installed. The oldest is first."""
    found = surveys()["copies"] | surveys()["toolkits"]
    return {name: found[name] for name in sorted(found, key=release)}


def releases() -> list[str]:
    """Those of which something is known, the oldest first."""
    return sorted({*measured(), *published()["toolkits"]}, key=release)


def known(toolkit: str) -> Known | None:
    """The best that is known of a release such as 11.5, or of an nvcc such as 11.5.119."""
    name = ".".join(toolkit.split(".")[:2])
    if survey := measured().get(name):
        return Known(survey["architectures"], survey["newest_gcc"], measured=True)
    # NVRTC only bears these out. It cannot replace them, since up to 11.2 it refuses the targets of Jetsons.
    if row := published()["toolkits"].get(name):
        return Known(row["architectures"], row["newest_gcc"], measured=False)
    return None


def accepting(architecture: int) -> list[str]:
    """The toolkits that can be installed and take this architecture. So none is CUDA 11."""
    return [name for name, survey in surveys()["toolkits"].items() if architecture in survey["architectures"]]


def known_to_accept(architecture: int) -> list[str]:
    """Every release that takes this architecture, also those that cannot be installed or were not measured."""
    found = []
    for name in releases():
        toolkit = known(name)
        if toolkit and architecture in toolkit.architectures:
            found.append(name)
    return found


def span(toolkits: list[str]) -> str:
    """Toolkits as a phrase, such as "CUDA 12.8 to 13.5". A release that was not measured is no gap."""
    between = [name for name in measured() if release(toolkits[0]) <= release(name) <= release(toolkits[-1])]
    if len(toolkits) > 2 and set(between) <= set(toolkits):
        return f"CUDA {toolkits[0]} to {toolkits[-1]}"
    return f"CUDA {', '.join(toolkits)}"


def hints() -> dict[str, dict[str, str]]:
    """What to add to a match, by the signature's kind of hint and the number that it captured."""
    toolkits = measured()
    among = f"the toolkits measured ({span(list(toolkits))})"

    def accepted(what: str, by: list[str]) -> str:
        return f"Of {among}, {what} is accepted by {span(by) if by else 'none'}."

    found: dict[str, dict[str, str]] = {"architecture": {}, "gcc": {}, "dialect": {}}
    for number in range(10, 200):
        by = [name for name, survey in toolkits.items() if number in survey["architectures"]]
        found["architecture"][str(number)] = accepted(f"sm_{number}", by)
    for number in range(4, 20):
        by = [name for name, survey in toolkits.items() if survey["newest_gcc"] > number]
        found["gcc"][str(number)] = accepted(f"GCC {number + 1}", by) + " A later GCC may need a later toolkit."
    for dialect in sorted({dialect for survey in toolkits.values() for dialect in survey["dialects"]}):
        by = [name for name, survey in toolkits.items() if dialect in survey["dialects"]]
        found["dialect"][dialect.removeprefix("c++")] = accepted(f"-std={dialect}", by)
    return found
