"""GPU models and drivers, from the published tables that `data/hardware.toml` cites."""

import re
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from cuda_casebook.errors import CasebookError
from cuda_casebook.files import DATA, read_toml

# Words that nvidia-smi prints before some names, depending on the driver's age.
_MAKERS = ("nvidia", "tesla", "grid")
# People leave these out. "Quadro RTX 5000" keeps its brand, since "RTX 5000" may as well be the Ada card.
_BRAND = re.compile(r"^(GeForce|Quadro(?! RTX)) ")


@dataclass(frozen=True)
class Target:
    """A compute capability. Its number is the one in `sm_86`."""

    number: int
    first_cuda: str
    generation: str = ""
    last_driver: str = ""
    examples: str = ""
    jetson: bool = False
    models: list[str] = field(default_factory=list)
    aliases: list[str] = field(default_factory=list)

    @property
    def capability(self) -> str:
        return f"{self.number // 10}.{self.number % 10}"


@cache
def _table() -> dict[str, Any]:
    return read_toml(DATA / "hardware.toml")


def sources() -> dict[str, str]:
    return dict(_table()["sources"])


@cache
def targets() -> dict[int, Target]:
    """The newest first."""
    return {int(number): Target(int(number), **entry) for number, entry in _table()["targets"].items()}


def gpus() -> dict[str, int]:
    found: dict[str, int] = {}
    for target in targets().values():
        found |= dict.fromkeys(target.models, target.number)
    return found


@cache
def spellings() -> dict[str, int]:
    """Each way to write a model, in lower case and without spaces."""
    found = {}
    for target in targets().values():
        for name in (*target.models, *target.aliases):
            for spelling in (name, _BRAND.sub("", name)):
                found["".join(_words(spelling))] = target.number
    return found


def target_of(name: str) -> int | None:
    """The target of a GPU, named as nvidia-smi prints it. A name that ends in "..." counts if it leaves no doubt."""
    start, dots, _ = name.partition("...")
    words = _words(start)
    if not dots:
        return _longest_model(words)
    beginning = "".join(words)
    possible = {number for spelling, number in spellings().items() if spelling.startswith(beginning)}
    if not possible:
        return _longest_model(words)
    return possible.pop() if len(possible) == 1 else None


def typed_target(text: str) -> int:
    """Of a model, also without its RTX or GTX; a compute capability such as 8.6; or sm_86."""
    text = text.strip()
    if re.fullmatch(r"\d{1,2}\.\d|(?:sm|compute)_?\d{2,3}[af]?", text, re.IGNORECASE):
        number: int | None = int(re.sub(r"\D", "", text))
    else:
        number = target_of(text) or target_of(f"RTX {text}") or target_of(f"GTX {text}")
    if not number or number not in targets():
        advice = "Give the number that `nvidia-smi --query-gpu=compute_cap --format=csv` prints."
        raise CasebookError(f"{text!r} is no GPU in our list. {advice}")
    return number


def typed_cuda(text: str) -> str:
    """The CUDA version of "535.104.05", "R535", "12.2" or "CUDA 12.2"."""
    text = text.strip()
    if cuda := re.search(r"(?:^|CUDA ?)(1\d)(?:\.(\d))?(?:\.\d+)?(?![\d.])", text, re.IGNORECASE):
        return f"{cuda[1]}.{cuda[2] or 0}"
    driver = re.fullmatch(r"R?([3-9]\d\d)(?:\.\d+){0,2}", text, re.IGNORECASE)
    if not driver:
        raise CasebookError(f"{text!r} is no driver. Give its number, such as 550.54, or its CUDA, such as 12.4.")
    if not cuda_of_driver(driver[1]):
        raise CasebookError(f"Driver {text} is older than every build here. Leave it out to see which one you need.")
    return cuda_of_driver(driver[1])


def _words(name: str) -> list[str]:
    return [word for word in re.findall(r"[a-z0-9]+", name.lower()) if word not in _MAKERS]


def _longest_model(words: list[str]) -> int | None:
    for count in range(len(words), 0, -1):
        if number := spellings().get("".join(words[:count])):
            return number
    return None


def branches() -> dict[str, int]:
    """The driver branch of each CUDA version, the oldest first."""
    return {cuda: entry["branch"] for cuda, entry in _table()["drivers"].items()}


def cuda_of_driver(version: str, platform: str = "linux") -> str:
    """The CUDA version that a driver such as 470.82 reports, or nothing if it is older than CUDA 10, or no number.

    Both platforms have the same branches, so the answer is the same for either.
    """
    number = re.match(r"\d+", version.strip())
    found = ""
    for cuda, branch in branches().items():
        if number and branch <= int(number[0]):
            found = cuda
    return found


def first_driver(cuda: str, platform: str = "linux") -> str:
    """The driver that came with a CUDA release, and so knows its PTX. Nothing if the release is unknown."""
    return _driver(_table()["drivers"].get(cuda), platform)


def least_driver(cuda_major: int | str, platform: str = "linux") -> str:
    """The oldest driver that runs machine code from every toolkit of this major version."""
    return _driver(_table()["least_drivers"].get(str(cuda_major)), platform)


def _driver(entry: dict[str, Any] | None, platform: str) -> str:
    if not entry:
        return ""
    return str(entry.get(platform, entry["branch"]))


def first_cuda(target: int) -> str:
    """The first CUDA release that knows a target, or nothing if we do not."""
    return targets()[target].first_cuda if target in targets() else ""


def last_driver(target: int) -> str:
    """The last driver branch that serves a target, or nothing if new drivers still do."""
    return targets()[target].last_driver if target in targets() else ""
