"""Loading a framework in a child process, and computing with it."""

import re
import tempfile
from dataclasses import dataclass

from cuda_casebook.doctor.calls import Called
from cuda_casebook.doctor.frameworks import Framework
from cuda_casebook.doctor.loader import Loaded, traced
from cuda_casebook.doctor.python import PROBES, Python, probe_variables
from cuda_casebook.files import on_disk

# ONNX Runtime says this, and goes on with the CPU.
_PROVIDER_FAILS = re.compile(r"Failed to load library .*providers_cuda.*|LoadLibrary failed .*providers_cuda.*")
_NOT_FOUND = re.compile(r"([\w.+-]+\.so[\w.*\[\]-]*):? (?:cannot open shared object|not found in the system path)")
_NO_GPU = re.compile(r"cudaError(InsufficientDriver|NoDevice|StubLibrary)|CUDA_ERROR_(NO_DEVICE|STUB_LIBRARY)")
_LAST_WORDS = 300


@dataclass(frozen=True)
class Trial:
    called: Called
    loaded: list[Loaded]
    computes: bool  # Whether it was asked to.

    @property
    def output(self) -> str:
        text = re.sub(r"\x1b\[[\d;]*m|\0", "", self.called.output)
        return re.sub(r"^casebook:\w+$", "", text, flags=re.MULTILINE).strip()

    @property
    def has_loaded(self) -> bool:
        return "casebook:load" in self.called.output and not _PROVIDER_FAILS.search(self.output)

    @property
    def passed(self) -> bool:
        has_computed = "casebook:compute" in self.called.output or not self.computes
        return self.has_loaded and has_computed and not self.called.failed

    @property
    def missing(self) -> str:
        """The library that the loader did not find."""
        names = _NOT_FOUND.findall(self.error) or _NOT_FOUND.findall(self.output)
        return names[-1] if names else ""

    @property
    def wants_a_driver(self) -> bool:
        return self.missing == "libcuda.so.1" or bool(_NO_GPU.search(self.error))

    @property
    def error(self) -> str:
        if provider := _PROVIDER_FAILS.search(self.output):
            return provider[0].rpartition("with error: ")[2][:_LAST_WORDS]
        raised = re.findall(r"^[\w.]*(?:Error|Exception)\b.*", self.output, re.MULTILINE)
        telling = [line for line in raised if not line.rstrip().endswith(":")] or self.output.splitlines() or [""]
        return telling[-1][:_LAST_WORDS].strip().rstrip(".")

    def describe(self, framework: Framework) -> str:
        what = f"A small computation with {framework}" if self.has_loaded else f"Loading {framework}"
        if not self.called.accident:
            return f"{what} fails: {self.error or 'it ends without a word'}."
        frame = re.search(r'most recent call first\):\n(?:.*<frozen .*\n)*  File "(.+)", line (\d+)', self.output)
        return f"{what} {self.called.accident}" + (f", in {frame[1]}, line {frame[2]}." if frame else ".")


def try_framework(python: Python, framework: Framework, *, computes: bool) -> Trial:
    with tempfile.TemporaryDirectory() as folder, on_disk(PROBES / "try_framework.py") as script:
        command = python.executable, "-B", script, framework.module, "compute" if computes else "load"
        # JAX would take three quarters of the GPU's memory, and CuPy write into the home folder.
        careful = {"XLA_PYTHON_CLIENT_PREALLOCATE": "false", "CUPY_CACHE_DIR": folder}
        called, loaded = traced(*command, variables=probe_variables() | careful)
    return Trial(called, loaded, computes)
