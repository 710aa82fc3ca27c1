"""Asks every nvcc that can be had what it accepts, and the NVRTC of the releases that have none."""

import json
import os
import re
import shlex
import sys
import tempfile
from collections.abc import Iterator
from datetime import datetime, timezone
from pathlib import Path
from typing import TypeVar

from cuda_casebook.catalog.compatibility import NvrtcSurvey, Survey, Surveys, published, surveys
from cuda_casebook.catalog.pins import Pin, pins, release, surveyed
from cuda_casebook.errors import CasebookError, Unavailable
from cuda_casebook.machine import install
from cuda_casebook.machine.process import Finished, execute
from cuda_casebook.machine.toolchain import Toolchain, chosen, pinned
from cuda_casebook.machine.variables import bare

DIALECTS = ("c++03", "c++11", "c++14", "c++17", "c++20", "c++23", "c++26")
Row = TypeVar("Row", Survey, NvrtcSurvey)


def measure() -> Surveys:
    """The table anew. A row that cannot be measured again stays as it is, with its date."""
    copies = {toolchain.toolkit: survey(toolchain) for toolchain in _copies()}
    toolkits = {toolchain.toolkit: survey(toolchain) for toolchain in _installable()}
    nvrtc = dict(_nvrtc_surveys())
    if not (copies or toolkits or nvrtc):
        raise CasebookError("no toolkit could be installed, so the measurements stay as they are")
    before = surveys()
    toolkits = _renewed(before["toolkits"], toolkits)
    copies = {name: row for name, row in copies.items() if name not in toolkits}
    return Surveys(toolkits=toolkits, copies=_renewed(before["copies"], copies), nvrtc=_renewed(before["nvrtc"], nvrtc))


def _renewed(before: dict[str, Row], now: dict[str, Row]) -> dict[str, Row]:
    for name, row in before.items():
        if name not in now:
            print(f"Kept: CUDA {name}, as it was measured on {row['date']}", file=sys.stderr)
    rows = before | now
    return {name: rows[name] for name in sorted(rows, key=release)}


def _copies() -> Iterator[Toolchain]:
    for home in filter(None, os.environ.get("CASEBOOK_TOOLKITS", "").split(":")):
        if not Path(home, "bin/nvcc").is_file():
            raise CasebookError(f"CASEBOOK_TOOLKITS names {home}, which has no bin/nvcc. Name a toolkit's folder")
        yield chosen(home, offline=True)


def _installable() -> Iterator[Toolchain]:
    for pin in (pins() | surveyed()).values():
        if not pin.host:
            continue
        try:
            yield pinned(pin, offline=False)
        except Unavailable as error:
            print(f"Left out: {error}", file=sys.stderr)


def survey(toolchain: Toolchain) -> Survey:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "k.cu").write_text("__global__ void k() {}\n")

        def ask(command: str) -> Finished:
            return execute(command, Path(folder), toolchain.environment(), 120)

        def refuses_gcc(major: int) -> bool:
            # The toolkit's check reads only this macro, so no such GCC has to exist.
            posing = f"nvcc -E k.cu -o /dev/null -Xcompiler -U__GNUC__,-D__GNUC__={major}"
            return "unsupported GNU version" in ask(posing).output

        compiled = ask("nvcc -ptx k.cu && cat k.ptx")
        if compiled.status:
            raise CasebookError(
                f"nvcc {toolchain.nvcc} cannot compile an empty kernel with {toolchain.host_compiler}. "
                f"Put a g++ that it accepts first on PATH. It said: {compiled.output.strip()[:400]}"
            )
        listed = ask("nvcc --list-gpu-arch || nvcc --help").output  # An old nvcc lists them only in its help.
        return Survey(
            nvcc=toolchain.nvcc,
            architectures=sorted({int(n) for n in re.findall(r"compute_(\d+)", listed)}),
            default_architecture=int(re.findall(r"\.target sm_(\d+)", compiled.output)[0]),
            newest_gcc=next(major for major in range(8, 40) if refuses_gcc(major)) - 1,
            dialects=[name for name in DIALECTS if not ask(f"nvcc --dryrun -std={name} -c k.cu").status],
            ptx=_ptx_version(compiled.output),
            date=_today(),
        )


def _nvrtc_surveys() -> Iterator[tuple[str, NvrtcSurvey]]:
    for name in published()["toolkits"]:
        pin = surveyed().get(f"cuda-{name}")
        if not pin or pin.host:
            continue
        try:
            yield name, _survey_nvrtc(pin)
        except Unavailable as error:
            print(f"Left out: {error}", file=sys.stderr)


def _survey_nvrtc(pin: Pin) -> NvrtcSurvey:
    was_installed = install.is_installed(pin)
    command = shlex.join([sys.executable, "-I", str(Path(__file__).with_name("nvrtc.py"))])
    try:
        prefix = install.ensure(pin, offline=False)
        done = execute(command, prefix, bare() | {"LD_LIBRARY_PATH": str(prefix / "lib")}, 120)
    finally:
        if not was_installed:  # Each has 1.6 GB, and no case needs it.
            install.remove(pin)
    if done.status or not (compiled := json.loads(done.output)):
        raise Unavailable(f"the NVRTC of {pin.name} compiles nothing: {done.output.strip()[-300:]}")
    return NvrtcSurvey(architectures=list(map(int, compiled)), ptx=_ptx_version(done.output), date=_today())


def _ptx_version(ptx: str) -> str:
    return str(re.findall(r"\.version ([\d.]+)", ptx)[0])


def _today() -> str:
    return datetime.now(timezone.utc).date().isoformat()
