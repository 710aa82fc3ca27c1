"""The driver and the GPUs, and why a process gets none."""

import json
import os
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from cuda_casebook.catalog import hardware
from cuda_casebook.catalog.error_codes import codes
from cuda_casebook.catalog.facts import capability
from cuda_casebook.doctor.calls import run
from cuda_casebook.doctor.diagnosis import Diagnosis
from cuda_casebook.doctor.loader import Loaded, traced
from cuda_casebook.doctor.place import WSL_LIBRARIES, place, scheduler
from cuda_casebook.doctor.report import Fact
from cuda_casebook.doctor.shell import WINDOWS, path_list
from cuda_casebook.files import on_disk
from cuda_casebook.machine import driver_query
from cuda_casebook.match.schema import Facts

VISIBLE = "CUDA_VISIBLE_DEVICES"
_LIBRARY = "nvcuda.dll" if WINDOWS else "libcuda.so.1"
_STUB, _NO_DEVICE, _INVALID_DEVICE = 34, 100, 101


@dataclass(frozen=True)
class Card:
    name: str
    target: int | None  # Such as 90.


@dataclass(frozen=True)
class Driver:
    loads: bool
    error: int  # What cuInit gave.
    accident: str  # How the question ended, if it hung or crashed.
    version: str
    cuda: str  # The newest CUDA that it runs.
    cards: list[Card]  # Those that CUDA sees, or else those that nvidia-smi lists. Each model once.
    listed: int  # How many nvidia-smi lists, if it was asked.
    file: Loaded | None

    @property
    def works(self) -> bool:
        return self.loads and not self.error

    @property
    def targets(self) -> list[int]:
        return list(dict.fromkeys(card.target for card in self.cards if card.target))

    @property
    def hidden_by(self) -> str:
        """The setting that hides every GPU, if one does. CUDA reads it up to the first entry that it cannot use."""
        value = os.environ.get(VISIBLE)
        if value is None or self.works:
            return ""
        first = value.partition(",")[0].strip()
        names_none = not re.match(r"\d|GPU-|MIG-", first)
        refused = self.error == _INVALID_DEVICE or (self.error == _NO_DEVICE and self.listed > 0)
        return f"{VISIBLE}={value}" if names_none or refused else ""

    def facts(self) -> Facts:
        return {
            "driver": self.version,
            "driver_cuda": self.cuda,
            "gpu": " and ".join(card.name for card in self.cards),
            "gpu_target": str(self.targets[0]) if self.targets else "",
            "gpu_targets": " ".join(map(str, self.targets)),
            "hidden_by": self.hidden_by,
        }


def ask_driver() -> Driver:
    with on_disk(Path(driver_query.__file__)) as script:
        called, loaded = traced(sys.executable, "-I", "-S", script)
    answer = {} if called.failed else json.loads(called.output.strip().rpartition("\n")[2])
    cards = [Card(name, int(number.replace(".", ""))) for name, number in answer.get("gpus", [])]
    version = answer.get("driver", "").replace("unknown", "")
    cuda = "" if answer.get("error") == _STUB else answer.get("cuda", "")
    listed = []
    if not cards and not called.accident:  # nvidia-smi also sees a GPU that is hidden from CUDA.
        listed = _listed()
        cards = list(dict.fromkeys(card for card, _ in listed))
        version = listed[0][1] if listed else ""
    if version and not cuda:
        cuda = hardware.cuda_of_driver(version, "windows" if WINDOWS else "linux")
    file = next((each for each in loaded if each.path.name == _LIBRARY), None)
    return Driver(bool(answer), answer.get("error", 0), called.accident, version, cuda, cards, len(listed), file)


def _listed() -> list[tuple[Card, str]]:
    """Each GPU of nvidia-smi, with the driver's version."""
    output = run("nvidia-smi", "--query-gpu=name,compute_cap,driver_version", "--format=csv,noheader").output
    if rows := re.findall(r"^(.+), *(\d+)\.(\d), *([\d.]+)", output, re.MULTILINE):
        return [(Card(name, int(major + minor)), version) for name, major, minor, version in rows]
    # An old one refuses the whole query for the sake of compute_cap.
    output = run("nvidia-smi", "--query-gpu=name,driver_version", "--format=csv,noheader").output
    rows = re.findall(r"^(.+), *(\d+\.[\d.]+)\s*$", output, re.MULTILINE)
    return [(Card(name, hardware.target_of(name)), version) for name, version in rows]


def describe(driver: Driver) -> Iterator[Fact]:
    source = _LIBRARY if driver.works else "nvidia-smi"
    library = f"{driver.file.path}, {driver.file.why}" if driver.file else _LIBRARY
    yield Fact("Driver", _state(driver), library if driver.loads or not driver.version else source)
    for card in driver.cards:
        yield Fact("GPU", f"{card.name}, compute capability {capability(card.target) if card.target else '?'}", source)
    if not driver.cards:
        yield Fact("GPU", "none found", f"{_LIBRARY}, nvidia-smi")
    if VISIBLE in os.environ:
        yield Fact(VISIBLE, os.environ[VISIBLE] or "empty", "environment")


def _state(driver: Driver) -> str:
    parts = []
    if driver.version or driver.works:
        parts.append(f"{driver.version or 'unknown'}, for CUDA up to {driver.cuda or 'an unknown release'}")
    if driver.accident:
        parts.append(driver.accident)
    elif driver.error:
        parts.append(f"loads, but fails with error {driver.error}")
    elif not driver.loads:
        parts.append("its library is not found" if parts else "not found")
    return "; ".join(parts)


def diagnose(driver: Driver) -> Iterator[Diagnosis]:
    if driver.hidden_by:
        chooser = f" The {scheduler()} job was given none, or its script sets the variable." if scheduler() else ""
        yield Diagnosis("no-cuda-device", "error-100", f"`{driver.hidden_by}` hides every GPU.{chooser}")
    if driver.accident:
        yield Diagnosis("driver-not-loaded", "stuck", f"A program that only starts the driver {driver.accident}.")
    elif not driver.works and _misses_the_driver_of_wsl(driver):
        yield _of_wsl(driver)
    elif not driver.loads:
        yield _no_library(driver)
    elif driver.error == _STUB:
        yield _stub(driver.file)
    elif driver.error and not (driver.hidden_by and driver.error in (_NO_DEVICE, _INVALID_DEVICE)):
        names = [code["name"] for code in codes()["driver"] if code["number"] == driver.error]
        output = " ".join([f"CUDA error {driver.error}", *names])
        problem = f"The driver{f' in {driver.file.path}' if driver.file else ''} does not start"
        yield Diagnosis("driver-not-loaded", "stuck", problem, output=output, is_guess=True)


def _no_library(driver: Driver) -> Diagnosis:
    where = place()[0]
    if driver.cards:
        problem = f"nvidia-smi lists a GPU, but the loader finds no {_LIBRARY}."
        return Diagnosis("insufficient-driver", "no-library", problem)
    problems = {
        "container": f"This container has no {_LIBRARY}: it was started without a GPU.",
        "wsl": f"WSL has no {_LIBRARY}, which comes from the NVIDIA driver of Windows.",
        "cluster": "This node has no NVIDIA driver.",
    }
    return Diagnosis("insufficient-driver", "no-driver", problems.get(where, "No NVIDIA driver was found."))


def _misses_the_driver_of_wsl(driver: Driver) -> bool:
    is_loaded = driver.file is not None and driver.file.path.is_relative_to(Path(WSL_LIBRARIES).parent)
    return Path(WSL_LIBRARIES, _LIBRARY).exists() and not is_loaded


def _of_wsl(driver: Driver) -> Diagnosis:
    found = f"takes {driver.file.path}, {driver.file.why}" if driver.file else "does not look there"
    problem = f"In WSL the driver is {WSL_LIBRARIES}/{_LIBRARY}, but the loader {found}."
    return Diagnosis("insufficient-driver", "no-library", problem, {"right_dirs": WSL_LIBRARIES})


def _stub(file: Loaded | None) -> Diagnosis:
    if not file:
        return Diagnosis("stub-driver-library", "stub", "The toolkit's stub is loaded in place of the driver.")
    problem = f"The toolkit's stub is loaded in place of the driver: {file.path}, {file.why}."
    facts: Facts = {"shadow": str(file.path), "shadow_by": file.by}
    if file.by == "LD_LIBRARY_PATH":
        entries = os.environ["LD_LIBRARY_PATH"].split(":")
        rest = [entry for entry in entries if Path(os.path.abspath(entry)) != file.path.parent]
        facts["library_path_rest"] = path_list(rest)
    return Diagnosis("stub-driver-library", "stub", problem, facts)
