"""The closed lists in `data/`: what the casebook can install, and what a step may need."""

import re
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from cuda_casebook.files import DATA, digest, read_text, read_toml

DEFAULT_TOOLCHAIN = "cuda-13.0"
# A compute capability or newer; with the suffix, exactly that one.
CAPABILITIES = ("sm_60", "sm_70", "sm_75", "sm_80", "sm_86", "sm_89", "sm_90", "sm_90a", "sm_100", "sm_120")


@dataclass(frozen=True)
class Pin:
    """A toolkit or a package at a fixed version."""

    name: str
    conda: list[str] = field(default_factory=list)
    only: list[str] = field(default_factory=list)
    wheels: list[str] = field(default_factory=list)
    mb: int = 0
    venv: bool = False
    host: str = ""
    env: dict[str, str] = field(default_factory=dict)
    title: str = ""

    @property
    def variable(self) -> str:
        return re.sub(r"\W", "_", self.name).upper()

    @property
    def identity(self) -> str:
        return digest([self.conda, self.only, self.wheels])[:8]


@dataclass(frozen=True)
class PythonPin(Pin):
    """A Python with chosen packages. `wheels` says which; its lock has the exact version and hash of each."""

    venv: bool = True
    python: str = ""  # A minor version, or empty if any will do.
    about: dict[str, str] = field(default_factory=dict)  # The packages that name a record, with their titles.
    spares: list[str] = field(default_factory=list)  # What a step may install.
    large: bool = False
    stand_in: bool = False  # With no network, the machine's own packages may take its place.

    @property
    def lock(self) -> Path:
        return DATA / "locks" / f"{self.name}.txt"

    @property
    def lock_of_spares(self) -> Path:
        return DATA / "locks" / f"{self.name}.spares.txt"

    @cached_property
    def identity(self) -> str:
        locks = [read_text(path) for path in (self.lock, self.lock_of_spares) if path.exists()]
        return digest([self.python, locks])[:8]


@dataclass(frozen=True)
class Need:
    """Something of the machine's, and how to probe it."""

    probe: str
    gpu: bool = False
    program: str = ""
    module: str = ""
    file: str = ""
    title: str = ""


@cache
def _table(name: str) -> dict[str, Pin]:
    return {key: Pin(key, **entry) for key, entry in _entries()[name].items()}


@cache
def _entries() -> dict[str, Any]:
    return read_toml(DATA / "pins.toml")


@cache
def environments() -> dict[str, PythonPin]:
    files = sorted((DATA / "environments").glob("*.toml"))
    return {path.stem: PythonPin(path.stem, **read_toml(path)) for path in files}


def pins() -> dict[str, Pin]:
    return {**_table("toolchains"), **_table("packages"), **environments()}


def tools() -> dict[str, Pin]:
    return _table("tools")


def surveyed() -> dict[str, Pin]:
    return _table("surveyed")


def toolchain_names() -> list[str]:
    return sorted(_table("toolchains"), key=release)


@cache
def machine_needs() -> dict[str, Need]:
    return {name: Need(**entry) for name, entry in read_toml(DATA / "needs.toml").items()}


def need_names() -> set[str]:
    return {*machine_needs(), *pins(), *CAPABILITIES}


def title_of(need: str) -> str:
    """Its name in a Versions table, or nothing if its version hardly matters to a symptom."""
    if need in toolchain_names():
        return "nvcc"
    known = pins().get(need) or machine_needs().get(need)
    return known.title if known else ""


def takes_gpu(need: str) -> bool:
    """Whether a need is of no use without a GPU."""
    if need in machine_needs():
        return machine_needs()[need].gpu
    return need in CAPABILITIES


def release(text: str) -> tuple[int, ...]:
    """`cuda-12.9` or `12.9` as numbers that sort."""
    return tuple(int(part) for part in re.findall(r"\d+", text))
