"""A remedy's condition in words."""

from cuda_casebook.match.facts import MENTIONS, RANGE
from cuda_casebook.match.schema import When

# Values that say by themselves where the reader is.
_PHRASES = {
    "platform": {"windows": "on Windows", "linux": "on Linux"},
    "place": {
        "container": "in a container",
        "wsl": "in WSL",
        "cluster": "on a cluster",
        "notebook": "in a notebook",
        "jetson": "on a Jetson",
    },
    "installer": {"conda": "with conda", "pip": "with pip"},
    "build": {
        "torch-extension": "for a PyTorch extension",
        "cmake": "with CMake",
        "msbuild": "with Visual Studio",
        "cargo": "with Cargo",
        "make": "with make",
    },
    "framework": {
        "pytorch": "with PyTorch",
        "tensorflow": "with TensorFlow",
        "jax": "with JAX",
        "onnxruntime": "with ONNX Runtime",
        "cupy": "with CuPy",
        "numba": "with Numba",
        "llama.cpp": "with llama.cpp",
    },
    "launcher": {"torchrun": "under torchrun", "mpi": "under MPI"},
    "owner": {"package": "in someone else's package"},
    "nvcc_on_path": {"yes": "with nvcc on `PATH`", "no": "with nvcc not on `PATH`"},
    "action": {
        "debug": "if the Xid points to the program",
        "restart": "if the GPU can go on",
        "reset": "if the Xid calls for a reset",
        "reboot": "if the Xid calls for a reboot",
        "cables": "if the Xid is about a power cable",
        "restart-vm": "if the Xid calls for a restart of the virtual machine",
        "update": "if the Xid is about a vGPU",
        "decode": "if the number alone does not tell",
        "recover": "if the line names a recovery action",
        "earlier": "if the Xid follows from another",
        "later": "if the repair can wait",
        "watch": "if the Xid calls for no action",
        "look-up": "if we do not list the number",
    },
}
_NAMES = {
    "toolkit": "CUDA",
    "toolkit_major": "CUDA",
    "torch": "PyTorch",
    "torch_cuda": "PyTorch's CUDA",
    "driver_cuda": "the driver's CUDA",
    "gpu_target": "the GPU's sm number",
    "target": "the target's number",
    "gcc": "GCC",
    "limit": "the newest GCC allowed",
    "wanted": "the version wanted",
    "xid": "the Xid",
    "shadow_by": "what brings in the other copy",
    "to_mend": "the variable at fault",
    "posix": "the name",
}
_RANGES = {"<": "below {}", "<=": "{} or below", ">": "above {}", ">=": "{} or above"}


def in_words(when: When) -> str:
    """Only what a reader must have. What merely spares others a remedy, or holds with nothing known, is left out."""
    phrases = [_phrase(fact, tests) for fact, tests in when.items()]
    return ", ".join(filter(None, phrases))


def _phrase(fact: str, tests: list[str]) -> str:
    wanted = [test for test in tests if not test.startswith("not ") and test != "known"]
    if not wanted or "unknown" in wanted or fact in ("cuda", "here"):
        return ""
    if fact == MENTIONS:
        return "if the log mentions " + " or ".join(f"`{words}`" for words in wanted[:3])
    if fact in _PHRASES:
        return " or ".join(_PHRASES[fact].get(value, value) for value in wanted)
    return f"if {_NAMES.get(fact, 'the ' + fact.replace('_', ' '))} is " + " or ".join(map(_value, wanted))


def _value(test: str) -> str:
    bound = RANGE.fullmatch(test)
    return _RANGES[bound[1]].format(bound[2]) if bound else f"`{test}`"
