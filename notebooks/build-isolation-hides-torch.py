# ---
# title: "ModuleNotFoundError: No module named 'torch' during pip install, although PyTorch is installed"
# stage: setup
# reproduction: exact
# environment: torch-2.11
# cause: >-
#   pip and uv build a package in a temporary environment that does not have your packages. This package's `setup.py`
#   imports PyTorch, and does not find it there.
# tell: The error is inside the output of `pip install`, and `python -c "import torch"` works.
# answers:
#   - id: no-torch
#     signatures:
#       - "{get_requires_for_build|Getting requirements to build|pip-build-env|builds-v0|build_meta.py|in run_setup} ...... No module named torch<end>"
#       - match: "<string>, line <number>, in <module> ModuleNotFoundError: No module named torch<end> ...... {end of output|subprocess|hint:}"
#         reported: "File \"<string>\", line 9, in <module>\nModuleNotFoundError: No module named 'torch'\n[end of output]"
#         source: https://github.com/lum3on/comfyui_HiDream-Sampler/issues/74
#       - "No module named torch<end> ... {[end of output]|hint: This error likely|This error originates from a subprocess|error: subprocess-exited-with-error}"
#       - match: depends on torch, but doesn't declare it as a build dependency
#         reported: "hint: This error likely indicates that `ops` depends on `torch`, but doesn't declare it as a build dependency."
#         source: https://github.com/leonardodalinky/pytorch_fpsample/issues/7
#       - match: "{Unable to pre-compile ops without torch installed|requires PyTorch (>=1.13.0) being installed}"
#         reported: "AssertionError: Unable to pre-compile ops without torch installed."
#         source:
#           - https://github.com/deepspeedai/DeepSpeed/blob/edaa7221267243c7be7fb49c5d5f5c4fb97b4641/setup.py
#           - https://github.com/astral-sh/uv/issues/15098
#       - match: "You have PyTorch installed ... with --no-build-isolation"
#         reported: "ERROR! Please ensure that: 1. You have PyTorch installed 2. You run 'pip install' with --no-build-isolation flag"
#         source: https://github.com/NVlabs/nvdiffrast/issues/237
#     remedies:
#       - id: uv
#         when: {mentions: [builds-v0, uv pip, uv sync, uv add, tool.uv, build backend returned an error]}
#         text: With PyTorch and setuptools installed first, turn uv's isolation off in this shell. Then repeat your command.
#         command: export UV_NO_BUILD_ISOLATION=1
#       - id: flag
#         text: >-
#           Install PyTorch first, in a command of its own. Then install these build tools, and repeat your `pip install` with
#           `--no-build-isolation` at the end.
#         command: "pip install setuptools wheel ninja packaging psutil"
#         source: https://github.com/Dao-AILab/flash-attention/blob/main/README.md
#       - id: variable
#         text: >-
#           If a script or `conda env create` runs pip for you, turn isolation off in this shell. The value really is 0.
#           PyTorch and the build tools must be installed before.
#         command: export PIP_NO_BUILD_ISOLATION=0
#       - id: uv-project
#         text: >-
#           In a uv project, add `torch` and `setuptools` to the dependencies. Name the package in the list
#           `no-build-isolation-package`, under `[tool.uv]` in `pyproject.toml`.
#         source: https://github.com/astral-sh/uv/blob/0582d97ddd006bda06a20a0b2aa11f386fb0cdbc/docs/concepts/projects/config.md
#   - id: setup-script
#     title: "No module named 'torch', in a package's setup.py"
#     cause: >-
#       The package needs PyTorch while it is built. Either PyTorch is not installed yet, or the installer builds in a
#       temporary environment that does not have it.
#     signatures:
#       - match: "setup.py, line <number>, in ... ModuleNotFoundError: No module named torch<end>"
#         rank: vague
#         reported: "File \"ops/setup.py\", line 1, in <module>\nimport torch\nModuleNotFoundError: No module named 'torch'"
#         source: Python 3.12
#       - match: "setup.py, line <number>, in <module> from torch ...... No module named torch<end>"
#         rank: vague
#         reported: "File \"setup.py\", line 2, in <module>\nfrom torch.utils.cpp_extension import BuildExtension, CUDAExtension\nModuleNotFoundError: No module named 'torch'"
#         source: Python 3.12
#     remedies: [flag, variable]
#   - id: other-torch
#     title: pip built the package with a PyTorch of its own
#     cause: >-
#       The path with `pip-build-env` is a temporary environment, into which pip fetched another PyTorch than yours. That one
#       may be CPU-only, or for another CUDA.
#     signatures:
#       - match: "pip-build-env ...... cpp_extension.py ...... CUDA_HOME environment variable is not set"
#         reported: "pip-build-env-a1/overlay/torch/utils/cpp_extension.py\nOSError: CUDA_HOME environment variable is not set."
#         source: https://github.com/facebookresearch/sam2/blob/2b90b9f5ceec907a1c18123530e92e794ad901a4/INSTALL.md
#     remedies:
#       - id: own-torch
#         text: >-
#           Install a CUDA build of PyTorch and these build tools. Then repeat your `pip install` with `--no-build-isolation`.
#         command: "pip install setuptools wheel ninja"
#         source: https://github.com/facebookresearch/sam2/blob/2b90b9f5ceec907a1c18123530e92e794ad901a4/INSTALL.md
#       - id: toolkit
#         text: >-
#           The build also needs a CUDA Toolkit of PyTorch's major version. If this finds none, install one and set
#           `CUDA_HOME` to its folder.
#         command: nvcc --version
#         source: https://github.com/facebookresearch/sam2/blob/2b90b9f5ceec907a1c18123530e92e794ad901a4/INSTALL.md
# symptoms:
#   - pip install says no module named torch but torch is installed
#   - cannot install flash-attn, torch not found while getting requirements to build wheel
#   - uv sync or poetry fails to build a package that needs torch
#   - requirements.txt with torch and a CUDA extension fails to install
#   - what does no-build-isolation do
#   - pip downloads another PyTorch while installing build dependencies
#   - installing diff-gaussian-rasterization or detectron2 cannot import torch
# ---

# %%
from cuda_casebook import Case

case = Case("build-isolation-hides-torch")

# %% [markdown]
# ## Symptom
#
# PyTorch is installed. The package's `setup.py` imports it, as that of flash-attn and most other extensions does. These
# steps have no network, so the installers get setuptools and uv from the folder `wheels`.

# %%
case.show("ops/setup.py")
case.run("pip download -q setuptools -d wheels", needs="pip-build")
case.run("pip list 2> /dev/null | grep '^torch '", expect=r"torch +2\.")
case.reproduce("pip install -q -f wheels ./ops", expect="No module named 'torch'", symptom="with pip")

# %% [markdown]
# uv fails in the same way:

# %%
case.run("pip download -q uv -d wheels", needs="pip-build", symptom="with uv")
case.run("pip install -q -f wheels uv", symptom="with uv")
case.reproduce(
    "uv pip install --no-cache --no-index -f wheels ./ops", expect="No module named 'torch'", symptom="with uv"
)

# %% [markdown]
# ## Cause
#
# The build runs in a new environment, with only what the package lists under `[build-system]` in its `pyproject.toml`.
# Listing PyTorch there would fetch one just for the build, and the result could be
# [built for another PyTorch](extension-built-for-other-torch.md) than yours. So many extensions leave it out.
#
# ## Fix
#
# ### Build in your own environment
#
# The build then gets no tools of its own. Install PyTorch first, and setuptools and whatever else it imports.

# %%
case.verify(
    "pip install -f wheels --no-build-isolation ./ops | tail -n 1",
    expect=r"Successfully installed ops-1\.0\+torch2",
    symptom="with pip",
)

# %% [markdown]
# ### If you cannot change the command
#
# Both installers read a variable. Unset it afterwards, since other packages count on isolation.

# %%
case.verify(
    "export PIP_NO_BUILD_ISOLATION=0\npip install -f wheels ./ops | tail -n 1",
    expect=r"Successfully installed ops-1\.0\+torch2",
    symptom="with pip",
    proves="variable",
)
case.run("pip download -q uv -d wheels", needs="pip-build", symptom="with uv")
case.verify(
    "export UV_NO_BUILD_ISOLATION=1\nuv pip install --no-cache --no-index -f wheels ./ops",
    expect=r"[+~] ops==1\.0\+torch2",
    symptom="with uv",
    proves="uv",
)

# %% [markdown]
# ## What does not work
#
# **Setting pip's variable to 1.** pip takes the value as that of "build isolation", so 1 leaves it on.
#
# **Naming PyTorch in the same command**, or above the package in `requirements.txt`.

# %%
case.run("pip download -q setuptools -d wheels", needs="pip-build", symptom="with pip")
case.refute(
    "PIP_NO_BUILD_ISOLATION=1 pip install -q -f wheels ./ops 2>&1 | grep Error:", expect="No module named 'torch'"
)
case.refute("pip install -q -f wheels torch ./ops 2>&1 | grep Error:", expect="No module named 'torch'")

# %% [markdown]
# ## Not your problem?
#
# - `python -c "import torch"` fails too: PyTorch is not installed in this Python. `pip --version` shows where pip installs.
# - The build now stops at `CUDA_HOME`: [there is no toolkit](nvcc-not-found.md).
# - It names two CUDA versions: [nvcc does not match PyTorch](extension-cuda-version-mismatch.md).
# - It stops with an `IndexError`: [it sees no GPU](extension-build-without-gpu.md).
#
# ## References
#
# - [uv: build isolation](https://github.com/astral-sh/uv/blob/0582d97ddd006bda06a20a0b2aa11f386fb0cdbc/docs/concepts/projects/config.md),
#   which also shows how to give the isolated build your own PyTorch, with `extra-build-dependencies`.
# - [flash-attention: what its build needs](https://github.com/Dao-AILab/flash-attention/blob/main/README.md)
