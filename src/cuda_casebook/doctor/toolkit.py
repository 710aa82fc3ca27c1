"""Whether nvcc is there and fits the driver and the GPU, and a real compile, link and launch."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from cuda_casebook.catalog.pins import release
from cuda_casebook.doctor import survey
from cuda_casebook.doctor.calls import run
from cuda_casebook.doctor.diagnosis import Diagnosis, Examined
from cuda_casebook.doctor.driver import Driver
from cuda_casebook.doctor.report import Fact
from cuda_casebook.doctor.shell import WINDOWS
from cuda_casebook.doctor.survey import Nvcc
from cuda_casebook.files import DATA, read_packaged


def examine(driver: Driver, *, is_needed: bool, build_only: bool) -> Examined:
    """`is_needed` says whether it is a fault to have no nvcc on PATH."""
    on_path = shutil.which("nvcc")
    path = on_path or survey.nvcc_off_path()
    nvcc = survey.ask_nvcc(path) if path else None
    compiler = survey.host_compiler()
    result = Examined(
        [_fact_of(nvcc), compiler, Fact("CUDA_HOME", os.environ.get("CUDA_HOME", "not set"), "environment")]
    )
    if not on_path and is_needed:
        result.diagnoses.append(_off_path(nvcc))
    result.diagnoses += _cuda_home(nvcc, driver)
    if not nvcc or not (on_path or is_needed):
        return result
    # A machine that only builds does so for other GPUs than its own.
    misfit = None if build_only else _misfit(nvcc, driver)
    result.diagnoses += filter(None, [misfit])
    target = next((number for number in driver.targets if not nvcc.refuses(number)), None)
    launches = driver.works and not misfit and not build_only
    result.add(_try_kernel(nvcc, target, has_compiler=compiler.value != "not found", launches=launches))
    return result


def fits(nvcc: Nvcc, driver: Driver) -> bool:
    return _misfit(nvcc, driver) is None


def _fact_of(nvcc: Nvcc | None) -> Fact:
    if not nvcc:
        return Fact("nvcc", "not found", "PATH and the usual folders")
    how = "from PATH" if shutil.which("nvcc") else "not on PATH"
    return Fact("nvcc", nvcc.version or "does not run", f"{nvcc.path}, {how}")


def _off_path(nvcc: Nvcc | None) -> Diagnosis:
    if not nvcc:
        return Diagnosis("nvcc-not-found", "none-here", "No nvcc was found.")
    folder = str(Path(nvcc.path).parent)
    return Diagnosis("nvcc-not-found", "off-path", f"nvcc is in {folder}, which is not on PATH.", {"nvcc_dir": folder})


def _cuda_home(nvcc: Nvcc | None, driver: Driver) -> Iterator[Diagnosis]:
    if not (home := os.environ.get("CUDA_HOME")):
        return
    if not (path := survey.nvcc_in(home)):
        # A runtime image sets it, and has the libraries without the compiler.
        if nvcc or not any(Path(home).glob("lib*/libcudart*")):
            yield Diagnosis("nvcc-not-found", "bad-cuda-home", f"CUDA_HOME ({home}) {_why_no_toolkit(home)}.")
        return
    named = survey.ask_nvcc(path)
    if nvcc and named.version != nvcc.version:
        clash = (
            f"CUDA_HOME names nvcc {named.version or 'of no known version'}, but the nvcc on PATH is {nvcc.version}."
        )
        is_worse = not named.version or (fits(nvcc, driver) and not fits(named, driver))
        facts = {"nvcc_dir": str(Path(path).parent), "to_mend": "CUDA_HOME" if is_worse else "PATH"}
        yield Diagnosis("mixed-toolkit-installations", "two-toolkits", clash, facts)


def _why_no_toolkit(home: str) -> str:
    if '"' in home or "'" in home:
        return "holds quotes"
    if os.pathsep in home:
        return "is a list, but must be one folder"
    return "has no bin/nvcc"


def _misfit(nvcc: Nvcc, driver: Driver) -> Diagnosis | None:
    """An older toolkit than the driver's is fine, and so is a newer one of the same major version."""
    for card in driver.cards:
        if card.target and nvcc.refuses(card.target):
            problem = f"nvcc {nvcc.version} cannot compile for the {card.name} (sm_{card.target})."
            return Diagnosis("unsupported-gpu-architecture", "not-this-gpu", problem, {"target": str(card.target)})
    if nvcc.version and driver.cuda and release(nvcc.version)[0] > release(driver.cuda)[0]:
        problem = f"What nvcc {nvcc.version} builds cannot run here: the driver runs only CUDA up to {driver.cuda}."
        return Diagnosis("insufficient-driver", "error-35", problem)
    return None


def _try_kernel(nvcc: Nvcc, architecture: int | None, *, has_compiler: bool, launches: bool) -> Examined:
    # Machine code for this very GPU: PTX would fail on an older driver, where real builds work.
    target = [f"-arch=sm_{architecture}"] if architecture else []
    building = "build-log-without-cause" if has_compiler else "host-compiler-not-found"
    result = Examined()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "probe.cu").write_bytes(read_packaged(DATA / "probe.cu"))
        unit, program = ("probe.obj", "probe.exe") if WINDOWS else ("probe.o", "probe")
        stages = {
            "Compile": ([nvcc.path, *target, "-c", "probe.cu", "-o", unit], building),
            "Link": ([nvcc.path, *target, unit, "-o", program], building),
        }
        if launches:
            stages["Launch"] = [str(Path(folder, program))], "unknown-error"
        for stage, (command, otherwise) in stages.items():
            called = run(*command, folder=folder)
            shown = " ".join([Path(command[0]).name, *command[1:]])
            result.facts.append(Fact(stage, "failed" if called.failed else "works", shown))
            if called.failed:
                problem = f"The {stage.lower()} of a test kernel {called.accident or 'failed'}"
                result.diagnoses.append(Diagnosis(otherwise, "", problem, output=called.output, is_guess=True))
                break
    return result
