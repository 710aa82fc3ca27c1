"""Packages that do not belong together: wheels that share files, and versions other than a framework pins."""

import base64
import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from cuda_casebook.catalog.pins import release
from cuda_casebook.doctor.diagnosis import Diagnosis
from cuda_casebook.doctor.driver import Driver
from cuda_casebook.doctor.frameworks import CUPY_PACKAGES, Framework
from cuda_casebook.doctor.installed import File, Package
from cuda_casebook.doctor.python import Python
from cuda_casebook.doctor.shell import words
from cuda_casebook.match.schema import Facts

NVIDIA_WHEELS = r"nvidia-.*"
_EXTRAS = ("cuda", "cudnn", "with-cuda", "ctk")  # With these ONNX Runtime, JAX and CuPy bring their libraries.
_WHEEL_NAMES = {"cudart": "cuda-runtime", "nvrtc": "cuda-nvrtc"}
_ONNXRUNTIME_PACKAGES = r"onnxruntime(-(gpu|directml|openvino|training|qnn|rocm|migraphx))?"


@dataclass(frozen=True)
class Unmet:
    """An NVIDIA wheel that is missing, or at another version than a framework asks for."""

    name: str
    versions: str
    found: Package | None
    is_held: bool  # PyTorch pins the version that is there.

    @property
    def library(self) -> str:
        """Such as nvrtc for nvidia-cuda-nvrtc-cu12."""
        return re.sub(r"^nvidia-(cuda-)?|-cu\d+$", "", self.name)

    def __str__(self) -> str:
        return f"{self.name}{self.versions}, " + (f"but {self.found.version} is" if self.found else "which is not")


def pins(python: Python, framework: Framework, *, optional: bool = False) -> dict[str, Requirement]:
    """The NVIDIA wheels that it requires, also by way of `cuda-toolkit`. With `optional`, those of its extras too."""
    found: dict[str, Requirement] = {}
    waiting = [(package, extra) for package in framework.packages for extra in ("", *(_EXTRAS if optional else ()))]
    for package, extra in waiting:
        for requirement in python.required_by(package, extra):
            name = canonicalize_name(requirement.name)
            bundle = python.packages.get(name)
            if name == "cuda-toolkit" and bundle and _meets(bundle, requirement):
                waiting += [(bundle, part) for part in sorted(requirement.extras)]
            elif name == "cuda-toolkit" or re.fullmatch(NVIDIA_WHEELS, name):
                found.setdefault(name, requirement)
    return found or (_wheels_of_its_libraries(framework) if optional else {})


def _wheels_of_its_libraries(framework: Framework) -> dict[str, Requirement]:
    """Releases for CUDA 13 all have extras, so these are for 11 and 12."""
    found = {}
    for part, number in re.findall(
        r"lib(cublas|cudart|cudnn|cufft|curand|nvrtc)\.so\.?(\d*)", " ".join(framework.libraries)
    ):
        name = f"nvidia-{_WHEEL_NAMES.get(part, part)}-cu{framework.major}"
        found[name] = Requirement(f"{name}=={number}.*" if part == "cudnn" else name)
    return found if framework.major in (11, 12) else {}


def unmet(python: Python, wanted: dict[str, Requirement]) -> list[Unmet]:
    of_torch = {each.name: each for torch in python.named("torch") for each in python.required_by(torch)}
    found = []
    for name, requirement in wanted.items():
        package = python.packages.get(name)
        if not package or not _meets(package, requirement):
            extras = f"[{','.join(sorted(requirement.extras))}]" if requirement.extras else ""
            pin = of_torch.get(name)
            is_held = bool(package and pin and pin.specifier and _meets(package, pin))
            found.append(Unmet(name, f"{extras}{requirement.specifier}", package, is_held))
    return found


def not_as_pinned(framework: Framework, wrong: list[Unmet]) -> Diagnosis:
    listed = "; ".join(f"{each} installed" for each in wrong[:3])
    more = f"; and {len(wrong) - 3} more" if wrong[3:] else ""
    facts = {"framework": framework.name, "pinned": words(each.name + each.versions for each in wrong)}
    problem = f"{framework} asks for {listed}{more}."
    if any(each.is_held for each in wrong):
        problem += " PyTorch pins what is installed."
        return Diagnosis("nvidia-wheels-overwritten", "two-frameworks", problem, {"framework": framework.name})
    if all("cudnn" in each.name for each in wrong):
        return Diagnosis("cudnn-version-mismatch", "wrong-major", problem, facts)
    return Diagnosis("nvidia-wheels-overwritten", "not-as-pinned", problem, facts)


def _meets(package: Package, requirement: Requirement) -> bool:
    return requirement.specifier.contains(package.version, prereleases=True)


def overwritten(python: Python, frameworks: list[Framework], driver: Driver) -> Iterator[Diagnosis]:
    """pip lets two wheels write the same file, and removing either then takes it from both."""
    wanted = [
        name for optional in (False, True) for each in frameworks for name in pins(python, each, optional=optional)
    ]
    claims: dict[Path, dict[Package, File]] = {}
    for package in python.named(NVIDIA_WHEELS):
        for file in package.binaries:
            claims.setdefault(file.path, {})[package] = file
    problems: dict[Package, str] = {}
    others: list[Package] = []
    for path, claimants in claims.items():
        keeper = _keeper(list(claimants), wanted, driver)
        rivals = [package for package in claimants if package != keeper]
        if problem := _clash(path, claimants, keeper, wanted):
            problems.setdefault(keeper, problem)
            others += [rival for rival in rivals if rival not in others]
    if problems:
        removed = _names(others)
        facts: Facts = {"wheels_remove": removed, "wheels_keep": words(package.exactly for package in problems)}
        first, *rest = problems.values()
        more = f" The same goes for {', '.join(package.name for package in list(problems)[1:])}." if rest else ""
        yield Diagnosis("nvidia-wheels-overwritten", "overwritten", first + more, facts)


def lost(python: Python, framework: Framework) -> Iterator[Diagnosis]:
    """Only for a framework that fails, since images are often slimmed by deleting what nothing uses."""
    wanted = [python.packages[name] for name in pins(python, framework, optional=True) if name in python.packages]
    gone = [(package, file.path) for package in wanted for file in package.binaries if not file.path.exists()]
    if gone:
        damaged = list(dict.fromkeys(package for package, _ in gone))
        facts: Facts = {"wheels_remove": _names(damaged), "wheels_keep": words(each.exactly for each in damaged)}
        problem = f"{damaged[0]} is installed, but its {gone[0][1]} is gone."
        yield Diagnosis("nvidia-wheels-overwritten", "overwritten", problem, facts)


def _clash(path: Path, claimants: dict[Package, File], keeper: Package, wanted: list[str]) -> str:
    rivals = [package for package, file in claimants.items() if file.sha256 != claimants[keeper].sha256]
    if not rivals or not path.exists():
        return ""
    winner = _winner(path, claimants)
    if winner == keeper and keeper.name in wanted and not any(rival.name in wanted for rival in rivals):
        return ""  # The other is what an earlier build left behind.
    whose = f", and the file is that of {winner.name}" if winner else ""
    return f"{keeper} and {rivals[0]} both install {path}{whose}."


def _winner(path: Path, claimants: dict[Package, File]) -> Package | None:
    size = path.stat().st_size
    possible = {package: file for package, file in claimants.items() if file.size == size}
    if len(possible) > 1:
        digest = _sha256(path)
        possible = {package: file for package, file in possible.items() if file.sha256 == digest}
    return next(iter(possible), None)


def _sha256(path: Path) -> str:
    """As a wheel's RECORD spells it."""
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while data := file.read(1 << 20):
            digest.update(data)
    return base64.urlsafe_b64encode(digest.digest()).decode().rstrip("=")


def _keeper(packages: list[Package], wanted: list[str], driver: Driver) -> Package:
    """The one that a framework wants, or else that of the newest CUDA that the driver runs."""
    by_name = {package.name: package for package in packages}
    if name := next((name for name in wanted if name in by_name), ""):
        return by_name[name]
    newest = release(driver.cuda)[0] if driver.cuda else 99
    return max(packages, key=lambda package: (_major(package) <= newest, _major(package)))


def _major(package: Package) -> int:
    found = re.search(r"-cu(?:da)?(\d\d)", package.name)
    return int(found[1]) if found else 0


def several_cupys(python: Python, frameworks: list[Framework], driver: Driver) -> Iterator[Diagnosis]:
    packages = python.named(CUPY_PACKAGES)
    if len(packages) < 2:
        return
    # CuPy brings no CUDA of its own, so keep the one whose libraries are there.
    majors = [each.major for each in frameworks if each.module == "torch"]
    majors += [release(package.version)[0] for package in python.named(r"nvidia-cuda-nvrtc.*")]
    runnable = [major for major in majors if not driver.cuda or major <= release(driver.cuda)[0]]
    keeper = _keeper(packages, [f"cupy-cuda{major}x" for major in runnable], driver)
    facts = {"framework": "cupy", "cupy_remove": _names(packages), "cupy_keep": words([keeper.exactly])}
    yield Diagnosis("several-cupy-packages", "several", _share_a_folder(packages, "cupy"), facts)


def several_onnxruntimes(python: Python) -> Iterator[Diagnosis]:
    packages = python.named(_ONNXRUNTIME_PACKAGES)
    keeper = python.packages.get("onnxruntime-gpu")
    if keeper and len(packages) > 1:
        facts = {"onnxruntime_remove": _names(packages), "onnxruntime_keep": words([keeper.exactly])}
        problem = _share_a_folder(packages, "onnxruntime")
        yield Diagnosis("onnxruntime-provider-fails", "two-packages", problem, facts | {"framework": "onnxruntime"})


def _names(packages: list[Package]) -> str:
    return words(package.name for package in packages)


def _share_a_folder(packages: list[Package], module: str) -> str:
    return f"{' and '.join(map(str, packages))} are installed over each other, in the one folder `{module}`."
