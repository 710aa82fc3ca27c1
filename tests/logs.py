"""Short logs of our own, and the forms in which people have them."""

import gzip
import html
import io
import json
import textwrap
import zipfile

IGNORABLE = (
    "io/image.py:13: UserWarning: Failed to load image Python extension: 'torchvision/image.so: undefined symbol:"
    " _ZN3c104initEv'"
)
LOGS = {
    "nvcc fatal   : Unsupported gpu architecture 'compute_120'": "unsupported-gpu-architecture",
    "a.cpp:(.text+0x1f): undefined reference to `cudaMalloc'\ncollect2: error: ld failed": "cuda-library-not-linked",
    "a.obj : error LNK2019: Verweis auf nicht aufgelöstes externes Symbol cudaFree": "cuda-library-not-linked",
    "k.o: undefined reference to `__cudaRegisterLinkedBinary_1f_k_cu'": "static-library-device-link",
    "a.c:1:10: erreur fatale: cuda_runtime.h : Aucun fichier ou dossier de ce type": "cuda-header-not-found",
    "RuntimeError: CUDA error: an illegal memory access was encountered": "fault-in-prebuilt-kernel",
    "cupy_backends.cuda.api.driver.CUDADriverError: CUDA_ERROR_ILLEGAL_ADDRESS": "illegal-memory-access",
    "CudaAPIError: [719] Call to cuMemFree results in UNKNOWN_CUDA_ERROR": "unspecified-launch-failure",
    "Check failed: err == cudaSuccess || err == cudaErrorInvalidValue CUDA error: unknown error": "unknown-error",
    "[  91.000017] NVRM: Xid (PCI:0000:3b:00): 79, GPU has fallen off the bus.": "xid-errors",
    "F device.cc:17] Check failed: err == cudaSuccess (35 vs. 0)": "insufficient-driver",
    "cudaStreamCreate error: 2": "out-of-memory",
    '[CUDA] Error gpu 0: <hash>:37 "unknown error"': "unknown-error",
    "sim.cu:80: CUDA error 77": "illegal-memory-access",
    "step.cu(12): cudaMemcpy failed: invalid argument": "memcpy-invalid-argument",
    "what():  copy failed: cudaErrorInvalidDeviceFunction": "no-kernel-image",
    'k.cu(4): error: identifier "atomicAdd_block" is undefined\nmake: *** [k.cu.o] Error 2': (
        "atomic-undefined-for-architecture"
    ),
    IGNORABLE: "extension-built-for-other-torch",
    f"{IGNORABLE}\nRuntimeError: CUDA error: an illegal memory access was encountered": "fault-in-prebuilt-kernel",
}
# Codes that no case explains.
CODES = {
    "solve.cu:40: error: CUSPARSE_STATUS_ZERO_PIVOT": "CUSPARSE_STATUS_ZERO_PIVOT",
    "cusolver failed with status 30": "CUSOLVER_STATUS_IRS_MATRIX_SINGULAR",
    "conv.cu(8): cuDNN error 12": "CUDNN_STATUS_RUNTIME_IN_PROGRESS",
    "view.cu:7: CUDA error 212": "cudaErrorNotMappedAsArray",
    "CUDA error: resource not mapped as array": "cudaErrorNotMappedAsArray",
    "launch failed: CUDA_ERROR_TENSOR_MEMORY_LEAK": "cudaErrorTensorMemoryLeak",
}
# What people type, and the page to start from.
TYPED = {
    "error 209": "no-kernel-image",
    "error 35": "insufficient-driver",
    "code 222": "unsupported-ptx-version",
    "cudaErrorIllegalAddress": "illegal-memory-access",
    "sm_120": "wheel-lacks-gpu-architecture",
    "sm_86": "wheel-lacks-gpu-architecture",
    "compute_35": "unsupported-gpu-architecture",
    "OOM": "out-of-memory",
    "cannot find -lcudart": "cuda-library-not-linked",
    "-fPIC": "shared-library-needs-fpic",
    "--gpus all": "container-has-no-gpu",
    "pytorch doesn't see my GPU": "framework-sees-no-gpu",
    "pytorch doesnt see my gpu": "framework-sees-no-gpu",
    "GPU memory is full": "out-of-memory",
    "training crashes when I increase the batch size": "out-of-memory",
}
# Parts of messages, which typed alone are answers.
PARTS = {
    "illegal memory access": "illegal-memory-access",
    "CUDA error: no kernel image": "no-kernel-image",
    "device-side assert": "device-side-assert",
    "not compiled with CUDA": "cpu-only-build",
}
# Any program may say these, or many of our messages do.
NO_PARTS = [
    "command not found",
    "was not declared in this scope",
    "no space left on device",
    "kernel launch",
    "starting\nillegal memory access",
]
UNRELATED = [
    "OSError: [Errno 22] Invalid argument",
    "fatal: out of memory\nmake: *** [all] Error 2",
    "nvcc -c a.cu --expt-relaxed-constexpr --extended-lambda -gencode arch=compute_80,code=sm_80 -lcudart -fPIC",
    "CUDA kernel errors might be asynchronously reported at some other API call.\nCompile with `TORCH_USE_CUDA_DSA`"
    " to enable device-side assertions.",
    "copying cuda_error_700.py -> build/lib",
    "main.o: undefined reference to `curl_easy_init'",
    "RuntimeError: HIP error: invalid device function",
    "main.c:3:10: fatal error: zlib.h: No such file or directory",
]


def each_line(template):
    return lambda text: "".join(template.format(line) for line in text.splitlines()).encode()


def narrow(template):
    return lambda text: each_line(template)("\n".join(textwrap.wrap(text, 20)))


def docker_json(text):
    entries = (
        {"log": f"{line}\n", "stream": "stderr", "time": "2026-01-02T03:04:05.6Z"} for line in textwrap.wrap(text, 20)
    )
    return "\n".join(json.dumps(entry, ensure_ascii=False, separators=(",", ":")) for entry in entries).encode()


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


FORMS = {
    "plain": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "code page": lambda text: text.replace("'", "\u2019").encode("cp1252"),
    "curly": lambda text: text.replace("'", "\u2019").replace('"', "\u201d").encode(),
    "markdown": lambda text: text.replace("__", "").encode(),
    "flattened": lambda text: text.replace("\n", " ").encode(),
    "wrapped": lambda text: "\n".join(text[at : at + 13] for at in range(0, len(text), 13)).encode(),
    "ci": each_line("2026-01-02T03:04:05.6789Z #7 12.34 \x1b[31m{}\x1b[0m\n"),
    "msbuild, wrapped": narrow("12>{}\r\n"),
    "compose, wrapped": narrow("trainer-1  | {}\n"),
    "vllm, wrapped": narrow("\x1b[1;36m(Worker_TP0 pid=71)\x1b[0;0m ERROR 01-02 03:04:05 [core.py:8] {}\n"),
    "ray, wrapped": narrow("(Trainer pid=71, ip=192.0.2.1) {}\n"),
    "gh run view, wrapped": narrow("build (12.4)\tRun make\t2026-01-02T03:04:05.6789Z {}\n"),
    "docker json": docker_json,
    "quoted": lambda text: json.dumps({"error": f"Failed.\n{text}\n"}, ensure_ascii=False).encode(),
    "html": lambda text: html.escape(text).encode(),
    "gz": lambda text: gzip.compress(text.encode()),
    "zip": lambda text: zipped({"1_checkout.txt": "done", "build/2_make.txt": text}),
}
