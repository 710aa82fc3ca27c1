"""What this machine adds to a log's facts: where nvcc, a header or a library really is. It changes nothing."""

import os
import re
import shutil
import warnings
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, cached_property
from pathlib import Path

from cuda_casebook.catalog import compatibility
from cuda_casebook.catalog.pins import pins, release, surveyed
from cuda_casebook.doctor import survey, toolkit
from cuda_casebook.doctor.calls import run
from cuda_casebook.doctor.diagnosis import Diagnosis
from cuda_casebook.doctor.driver import Driver, ask_driver
from cuda_casebook.doctor.packages import Depth, Packages
from cuda_casebook.doctor.place import place, scheduler
from cuda_casebook.doctor.python import find_python
from cuda_casebook.doctor.shell import WINDOWS
from cuda_casebook.doctor.survey import Nvcc
from cuda_casebook.errors import CasebookError, CasebookWarning
from cuda_casebook.match.schema import Facts

_INCLUDES = ("include", "include/cccl", "targets/*/include", "targets/*/include/cccl", "extras/CUPTI/include")
_LIBRARIES = ("lib64", "targets/*/lib", "lib", "lib/x64", "lib/*-linux-gnu", "extras/CUPTI/lib64", "bin/x64", "bin")
_NOT_OF_THE_TOOLKIT = ("cudnn", "nccl", "cusparselt", "nvshmem")


class Here:
    """Called with a log's facts, it gives them back with this machine's."""

    def __init__(self, python: str = "") -> None:
        with ThreadPoolExecutor() as pool:
            asking = pool.submit(ask_driver)  # It may take a second to wake the GPU.
            self.python = find_python(python)
            self.driver = asking.result()
        self.packages = Packages(self.python, self.driver)
        self._diagnoses: dict[Depth, list[Diagnosis]] = {}

    def __call__(self, facts: Facts) -> Facts:
        return self.amend(self._of_faults(facts) | facts)

    def amend(self, facts: Facts) -> Facts:
        """As a call, but without looking for the faults of the Python."""
        # The log knows better which toolkit failed, and the machine where the reader is.
        facts = self._facts | facts | {"platform": "windows" if WINDOWS else "linux"}
        fitting = self._roots(facts.get("toolkit", ""))
        # A numbered file says which release it is of. A header or a library to link must be of the toolkit's.
        library_roots = fitting if "link_name" in facts else [*fitting, *self._roots("")]
        found = {
            "header_dir": _first_holding(facts.get("header", ""), fitting, _INCLUDES),
            "library_dir": _first_holding(_library_file(facts), library_roots, _LIBRARIES),
            "other_cuda_home": self._toolkit_for(facts.get("target") or facts.get("gpu_target", "")),
            "fitting_gxx": _fitting_gxx(_newest_gcc(facts), self._facts.get("gcc", "")),
            "fitting_toolkit": _fitting_toolkit(self.driver, facts.get("torch_cuda", "")),
        }
        return facts | _known(found)

    def _of_faults(self, facts: Facts) -> Facts:
        """The facts of what the doctor would find in the Python, as far as the log may be about it."""
        culprit = facts.get("symbol") or facts.get("library_file")
        is_from_python = bool(facts.keys() & {"framework", "python"}) or facts.get("installer") == "pip"
        if not culprit and not is_from_python:
            return {}
        depth = Depth.LOAD if culprit else Depth.FILES  # Imports take seconds.
        if depth not in self._diagnoses:
            self._diagnoses[depth] = self.packages.examine(depth).diagnoses
        diagnoses = [each for each in self._diagnoses[depth] if not _is_of_another_extension(each, facts)]
        naming_it = [each for each in diagnoses if culprit and culprit in each.problem]
        found: Facts = {}
        for diagnosis in naming_it or (diagnoses if is_from_python else []):
            frameworks = {diagnosis.facts.get("framework"), facts.get("framework")} - {None}
            if naming_it or len(frameworks) < 2:
                found = diagnosis.facts | found
        # These say what the log is about, and only the log knows that.
        return {name: value for name, value in found.items() if name not in ("framework", "library_file")}

    @cached_property
    def _facts(self) -> Facts:
        facts = {
            "here": "yes",
            "place": place()[0],
            "scheduler": scheduler(),
            "installer": "conda" if self.python.is_conda or os.environ.get("CONDA_PREFIX") else "",
            "nvcc_on_path": "yes" if shutil.which("nvcc") else "no",
            "gcc": _gcc_major(shutil.which("g++") or ""),
        }
        facts |= self.driver.facts() | self.packages.facts()
        if self._toolkits:
            facts |= _of_toolkit(*next(iter(self._toolkits.items())))
        return _known(facts)

    @cached_property
    def _toolkits(self) -> dict[Path, Nvcc]:
        """Each by its folder, the one in use first."""
        wheels = [folder for site in self.python.sites for folder in Path(site).glob("nvidia/cu1[3-9]")]
        homes = [*survey.toolkit_homes(), self.python.prefix, *map(str, wheels)]
        toolkits: dict[Path, Nvcc] = {}
        for path in filter(None, [shutil.which("nvcc"), *map(survey.nvcc_in, homes)]):
            home = Path(survey.toolkit_folder(str(Path(path).resolve())))
            if home not in toolkits and (real := survey.nvcc_in(home)) and (nvcc := survey.ask_nvcc(real)).version:
                toolkits[home] = nvcc
        return toolkits

    def _roots(self, release: str) -> list[Path]:
        """Where the parts of a CUDA release, or of any, are installed. Its toolkits come first."""
        others = [home for home, nvcc in self._toolkits.items() if release and nvcc.release != release]
        roots = [*self._toolkits, Path(self.python.prefix)]
        for site in self.python.sites:
            roots += [wheel for wheel in sorted(Path(site).glob("nvidia/*")) if _wheel_fits(wheel.name, release)]
            roots.append(Path(site, "torch"))
        roots += [Path(home) for home in survey.toolkit_homes() if not survey.nvcc_in(home)]
        return [root for root in roots if root not in others]

    def _toolkit_for(self, target: str) -> str:
        """An installed toolkit that accepts the target, and whose programs run here."""
        for home, nvcc in self._toolkits.items():
            if target in map(str, nvcc.architectures) and toolkit.fits(nvcc, self.driver):
                return str(home)
        return ""


def when_asked(python: str = "") -> Callable[[Facts], Facts]:
    """As `Here`, but it looks at the machine only once a log has a message. If it cannot, the log's facts must do."""

    @cache
    def here() -> Callable[[Facts], Facts]:
        try:
            return Here(python)
        except (CasebookError, OSError) as error:
            warnings.warn(f"this machine's facts are left out: {error}", CasebookWarning, stacklevel=1)
            return dict

    return lambda facts: here()(facts)


def _is_of_another_extension(diagnosis: Diagnosis, facts: Facts) -> bool:
    """A log names a module, such as flash_attn_2_cuda or libtorchaudio, and the doctor its package."""
    package = diagnosis.facts.get("extension", "").replace("-", "_")
    module = facts.get("module", "")
    return bool(package and module) and package not in module and module not in diagnosis.problem


def _of_toolkit(home: Path, nvcc: Nvcc) -> Facts:
    library = "cudart.lib" if WINDOWS else "libcudart_static.a"
    return {
        "nvcc": nvcc.path,
        "cuda_home": str(home),
        "toolkit": nvcc.release,
        "cuda_include": _first_holding("cuda_runtime.h", [home], _INCLUDES),
        "cuda_lib": _first_holding(library, [home], _LIBRARIES),
        "cuda_stubs": _first_holding("libcuda.so", [home], [f"{folder}/stubs" for folder in _LIBRARIES]),
    }


def _wheel_fits(folder: str, release: str) -> bool:
    """From CUDA 13 on the toolkit's wheels share one folder, such as cu13. Before, each had its own."""
    if not release or folder in _NOT_OF_THE_TOOLKIT:
        return True
    major = int(release.partition(".")[0])
    return folder == f"cu{major}" if major >= 13 else not re.fullmatch(r"cu\d+", folder)


def _first_holding(name: str, roots: Iterable[Path], subfolders: Iterable[str]) -> str:
    if not name or os.path.isabs(name):
        return ""
    folders = (folder for root in roots for pattern in subfolders for folder in sorted(root.glob(pattern)))
    return next((str(folder) for folder in folders if os.path.isfile(folder / name)), "")


def _library_file(facts: Facts) -> str:
    if name := facts.get("link_name"):
        return f"{name}.lib" if WINDOWS else f"lib{name}.so"
    return facts.get("library_file", "")


def _fitting_toolkit(driver: Driver, torch_cuda: str) -> str:
    """The toolkit to install: PyTorch's, or else the newest that is no newer than the driver's, so that PTX runs."""
    on_conda = {name.removeprefix("cuda-") for name, pin in (pins() | surveyed()).items() if pin.conda}
    able = []
    for name, measured in compatibility.surveys()["toolkits"].items():
        runs = not driver.cuda or release(name)[0] <= release(driver.cuda)[0]
        if name in on_conda and runs and set(driver.targets) <= set(measured["architectures"]):
            able.append(name)
    if torch_cuda in able:
        return torch_cuda
    not_newer = [name for name in able if not driver.cuda or release(name) <= release(driver.cuda)]
    return not_newer[-1] if not_newer else next(iter(able), "")


def _newest_gcc(facts: Facts) -> int:
    """What the toolkit's own message says, or else what we know of it."""
    if limit := facts.get("limit", "").partition(".")[0]:
        return int(limit) if limit.isdecimal() else 0
    known = compatibility.known(facts.get("toolkit", ""))
    return known.newest_gcc if known else 0


def _fitting_gxx(newest: int, gcc: str) -> str:
    """`gcc` is the major version of the g++ on PATH."""
    paths = (shutil.which(f"g++-{major}") for major in range(min(newest, 40), 7, -1))
    plain = shutil.which("g++") or ""
    return next(filter(None, paths), plain if 8 <= int(gcc or 0) <= newest else "")


def _gcc_major(path: str) -> str:
    version = re.match(r"\d+", run(path, "-dumpversion").output) if path else None
    return version[0] if version else ""


def _known(facts: Facts) -> Facts:
    return {name: value for name, value in facts.items() if value}
