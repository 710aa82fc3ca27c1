"""The builds of PyTorch, CuPy, JAX and ONNX Runtime: those measured in their wheels, and those only published."""

from collections.abc import Iterator
from datetime import date, timedelta
from functools import cache
from typing import Any, TypedDict

from packaging.requirements import Requirement
from packaging.version import Version

from cuda_casebook.errors import CasebookError
from cuda_casebook.files import DATA, read_json, read_toml

COMPANIONS = ("torchvision", "torchaudio")
_TOGETHER = timedelta(days=7)  # A companion may be uploaded a little after its torch.


class Contents(TypedDict):
    """What only the inside of a wheel shows."""

    cuda: str  # Empty in a build for the CPU.
    architectures: list[str]
    extras: list[str]  # Those that bring CUDA's libraries.
    pins: dict[str, str]  # NVIDIA's wheels, each with the versions that it may have.


class Row(Contents):
    """One release, for one CUDA and one system."""

    package: str  # pytorch, cupy, jax or onnxruntime.
    version: str
    platform: str
    arch: str
    pythons: list[str]
    glibc: str
    project: str  # The distribution that holds the GPU code.
    wheel: str  # The file that was read. Empty if the row is not measured.
    index: str  # Empty for pip's default index.
    sources: list[str]  # Of a row that is not measured.


class Measured(TypedDict):
    builds: list[Row]
    requires: dict[str, dict[str, list[str]]]  # For a project and a release, its torch or its CUDA plugins.
    days: dict[str, dict[str, str]]  # For torch and its companions, when each release came out.


@cache
def _measured() -> Measured:
    table: Measured = read_json(DATA / "builds.json")
    return table


@cache
def _published() -> dict[str, Any]:
    return read_toml(DATA / "published.toml")


def measured() -> list[Row]:
    """The wheels of the default index, with PyTorch's that have no CUDA."""
    return _measured()["builds"]


@cache
def published() -> list[Row]:
    """The builds on PyTorch's own index. Some are the same as a measured one."""
    found: list[Row] = []
    for default in measured():
        if default["package"] == "pytorch":
            found += _published_beside(default)
    return found


def rows() -> list[Row]:
    """Each build with CUDA once, the measured one if there is a choice."""
    found: dict[tuple[str, ...], Row] = {}
    for row in (*measured(), *published()):
        if row["cuda"]:
            found.setdefault(identity(row), row)
    return list(found.values())


def identity(row: Row) -> tuple[str, ...]:
    return row["package"], row["version"], row["cuda"], row["platform"], row["arch"]


def _published_beside(default: Row) -> Iterator[Row]:
    pytorch = _published()["pytorch"]
    release = default["version"].rpartition(".")[0]
    for entry in pytorch["builds"]:
        targets = entry["targets"].get(f"{default['platform']}-{default['arch']}")
        if not targets or release not in entry["releases"]:
            continue
        sources = [pytorch["sources"][name.format(release=release)] for name in entry["sources"]]
        yield {
            **default,
            "cuda": entry["cuda"],
            "architectures": [f"sm_{target}" for target in targets],
            "glibc": default["glibc"] and entry.get("glibc", default["glibc"]),
            "pins": {},
            "wheel": "",
            "index": f"{pytorch['index']}/cu{entry['cuda'].replace('.', '')}",
            "sources": list(dict.fromkeys(sources)),
        }


@cache
def companion(name: str, torch_version: str) -> str:
    """The release of torchvision or torchaudio that goes with a torch, or nothing."""
    torch = torch_version.partition("+")[0]
    if name not in COMPANIONS or not (torch_day := _day("torch", torch)):
        return ""
    allowing = []
    for version, required in _measured()["requires"][name].items():
        # A torchaudio that asks for no torch has the number of its own.
        allowed = Requirement(required[0] if required else f"torch>={version}").specifier
        if str(allowed) == f"=={torch}":
            return version
        # A later one may be allowed too, but the torch was not tested with it.
        day = _day(name, version)
        if torch in allowed and day and day <= torch_day + _TOGETHER:
            allowing.append(version)
    return max(allowing, key=Version, default="")


def companion_of(name: str, build: Row) -> str:
    """The same, if it is on this build's index: one that serves several torches has only the first's CUDAs."""
    version = companion(name, build["version"])
    if not version or not build["index"]:
        return version
    beside = [row for row in published() if companion(name, row["version"]) == version]
    first = min((row["version"] for row in beside), key=Version)
    return version if any(identity(row) == identity({**build, "version": first}) for row in beside) else ""


def _day(project: str, version: str) -> date | None:
    day = _measured()["days"][project].get(version)
    return date.fromisoformat(day) if day else None


def cudnn_limit() -> tuple[str, int]:
    """The first cuDNN that refuses old GPUs, and the oldest target that it takes."""
    cudnn = _published()["cudnn"]
    return cudnn["release"], cudnn["oldest_target"]


def cuda_of_ptx(version: str) -> str:
    """The first CUDA whose driver can compile this version of PTX."""
    releases: dict[str, str] = _published()["ptx"]["cuda"]
    if version not in releases:
        raise CasebookError(f"no CUDA is known for PTX {version}. Add it to data/published.toml.")
    return releases[version]
