# ---
# title: "Failed to find C compiler: Triton, torch.compile or an extension cannot compile at run time"
# stage: run
# reproduction: exact
# environment: torch-2.11
# cause: >-
#   Triton, which `torch.compile` and vLLM use, compiles a small C module before its first kernel. That needs a C compiler,
#   Python's headers and the driver's library, and slim images and portable Pythons lack some of them.
# tell: The packages install and import, and the first compiled function fails.
# answers:
#   - id: c-compiler
#     title: "Triton: Failed to find C compiler"
#     cause: >-
#       Triton, which `torch.compile` and vLLM use, compiles a small C module before its first kernel. It found
#       neither gcc nor clang. A `runtime` or `slim` container image has none.
#     when: {mentions: [not rocm, not hip_utils, not backends/amd, not xpu]}
#     signatures:
#       - "{Failed to find C compiler|Failed to find C++ compiler}. Please specify"
#       - match: "RuntimeError: Failed to find C compiler"
#     remedies:
#       - id: triton-windows
#         when: {platform: windows}
#         text: Install the Triton for Windows that fits your PyTorch. Since 3.2 it brings a C compiler of its own.
#         command: '{pip_install|python -m pip install} --upgrade "{triton_windows}"'
#         source: https://github.com/woct0rdho/triton-windows/blob/readme/README.md
#       - id: triton-windows-any
#         when: {platform: windows, triton_windows: unknown}
#         text: >-
#           Install `triton-windows`, which brings a C compiler. Take 3.3 for PyTorch 2.7, 3.4 for 2.8, 3.5 for 2.9 and 3.6
#           for 2.10. In a portable ComfyUI, use `python_embeded\python.exe -m pip`.
#         source: https://github.com/woct0rdho/triton-windows/blob/readme/README.md
#       - id: image
#         when: {place: container, platform: not windows}
#         text: Install a compiler in the image that runs the program, not only in the stage that builds it.
#         command: apt-get update && apt-get install -y build-essential
#         source: apt-cache show build-essential, Debian 12
#       - id: apt
#         when: {place: [not container, not cluster], platform: not windows}
#         text: Install a compiler. This is for Debian and Ubuntu. In a Dockerfile, leave out `sudo`.
#         command: sudo apt-get update && sudo apt-get install -y build-essential
#         source: apt-cache show build-essential, Debian 12
#       - id: conda
#         when: {installer: conda, platform: not windows}
#         text: Without root, install a compiler into the conda environment.
#         command: conda install -c conda-forge gcc gxx
#         source: micromamba search gcc, conda-forge
#       - id: name-cc
#         when: {platform: not windows}
#         text: If gcc is installed but not on the program's `PATH`, as in a service, name it. On a cluster, load its module.
#         command: export CC=/usr/bin/gcc
#       - id: no-compile
#         text: If the traceback goes through `torch._dynamo` or `torch._inductor`, you can run without compiling, more slowly.
#         command: export TORCH_COMPILE_DISABLE=1
#   - id: python-headers
#     title: "Python.h: No such file or directory, while GPU code is compiled"
#     cause: >-
#       Triton and PyTorch's extensions are compiled against Python's headers. Linux distributions keep those in a package of
#       their own, and the portable Python of ComfyUI and similar programs has none.
#     when: {mentions: [triton, cuda_utils, nvcc, -lcuda, libcuda, cuda/include, not rocm, not hip_utils, not backends/amd, not xpu]}
#     signatures:
#       - "<cannot-include> {Python.h|pyconfig.h}"
#       - match: "{Python.h: No such file|include file Python.h not found|include file pyconfig.h not found|Failed to find Python libs}"
#         reported: "cuda_utils.c:13: error: include file 'Python.h' not found"
#         source: https://github.com/woct0rdho/triton-windows/issues/72
#     remedies:
#       - id: portable-python
#         when: {platform: windows}
#         text: >-
#           Copy the folders `include` and `libs` (not `Lib`) from an ordinary Python of the same version, such as 3.12, to
#           the folder of the program's own `python.exe`. For ComfyUI that is `python_embeded`.
#         source: https://github.com/woct0rdho/triton-windows/blob/readme/README.md
#       - id: python-dev
#         when: {platform: not windows}
#         text: Install the headers of the Python that runs the program. This is for Debian and Ubuntu; in Docker, leave out `sudo`.
#         command: sudo apt-get install "python$(python3 -c 'import sysconfig; print(sysconfig.get_python_version())')-dev"
#         source: apt-cache show python3.11-dev, Debian 12
#       - id: other-headers
#         when: {platform: not windows}
#         text: >-
#           Without root, set `CPATH` to the `include/python3.X` folder of another Python of the same version, such as one
#           from conda.
#       - no-compile
#   - id: module-fails
#     title: Triton could not compile its helper module
#     cause: >-
#       Triton ran the C compiler, and that failed. Its own message is further up, above the traceback. Mostly it misses
#       `Python.h` or `libcuda.so`.
#     when: {mentions: [not rocm, not hip_utils, not backends/amd, not xpu]}
#     signatures:
#       - match: "{cuda_utils|__triton_launcher|triton_}{.cpython-|.cp3} ...... {-lcuda|-l:libcuda|triton/backends}"
#         rank: vague
#       - match: "-lcuda, -o ... {cuda_utils|triton_}.cpython-"
#         rank: vague
#         reported: "Command '['gcc', 'main.c', '-shared', '-lcuda', '-o', '/tmp/t/triton_.cpython-310.so']' returned non-zero exit status 1."
#         source: https://github.com/pytorch/pytorch/issues/103417
#     remedies:
#       - portable-python
#       - id: own-compiler
#         when: {platform: windows, mentions: not tcc.exe}
#         text: Upgrade `triton-windows` within your version of it, and clear the variable `CC`, so that it uses its own compiler.
#         source: https://github.com/woct0rdho/triton-windows/blob/readme/README.md
#       - python-dev
#       - id: stubs
#         when: {platform: not windows}
#         text: >-
#           For `cannot find -lcuda`: older Triton links `libcuda.so`, and the driver may have only `libcuda.so.1`. Give the
#           linker that name.
#         command: |-
#           mkdir -p ~/.triton/link && ln -sf "$(/sbin/ldconfig -p | awk '/libcuda.so.1 .*64/ {print $NF; exit}')" ~/.triton/link/libcuda.so
#           export LIBRARY_PATH=$HOME/.triton/link${LIBRARY_PATH:+:$LIBRARY_PATH}
#         source: https://github.com/triton-lang/triton/pull/1981
#       - no-compile
#   - id: windows-no-cuda
#     title: "Triton on Windows: Failed to find CUDA"
#     cause: >-
#       Triton looks for `ptxas.exe`, `cuda.h` and `cuda.lib`, which its older wheels for Windows do not bring. This says
#       nothing about PyTorch, which may use the GPU all the same.
#     when: {platform: not linux, mentions: [not rocm, not hip_utils, not backends/amd, not xpu]}
#     signatures:
#       - match: "{UserWarning|WARNING}: Failed to find CUDA."
#         rank: warning
#         reported: "windows_utils.py:404: UserWarning: Failed to find CUDA."
#         source:
#           - https://github.com/woct0rdho/triton-windows/blob/v3.6.0-windows.post25/python/triton/windows_utils.py
#           - https://github.com/woct0rdho/triton-windows/issues/37
#       - match: "Failed to find CUDA. ...... LNK1181: cannot open input file cuda.lib"
#         reported: "Failed to find CUDA.\nLINK : fatal error LNK1181: cannot open input file 'cuda.lib'"
#         source: https://github.com/woct0rdho/triton-windows/issues/60
#     remedies:
#       - id: bundled-cuda
#         text: Install the Triton for Windows that fits your PyTorch. It brings these files.
#         command: 'pip install --upgrade "{triton_windows}"'
#         source: https://github.com/woct0rdho/triton-windows/blob/readme/README.md
#       - id: bundled-cuda-any
#         when: {triton_windows: unknown}
#         text: >-
#           Upgrade `triton-windows`, which has brought these files since 3.2.0.post11. Take 3.2 for PyTorch 2.6, 3.3 for
#           2.7, 3.4 for 2.8, 3.5 for 2.9 and 3.6 for 2.10.
#         source: https://github.com/woct0rdho/triton-windows/blob/readme/README.md
#       - id: cuda-path
#         text: To keep an older Triton, install the CUDA Toolkit 12, not 11, and point `CUDA_PATH` at its folder.
#         source: https://github.com/woct0rdho/triton-windows/issues/81
#   - id: no-ptxas
#     title: "Triton: Cannot find ptxas"
#     cause: Triton runs a `ptxas` from its own package. The file is missing there, or could not be started.
#     when: {mentions: [not rocm, not xpu]}
#     signatures:
#       - match: "{RuntimeError:|Exception Message:|during processing !!!} Cannot find {ptxas|cuobjdump|nvdisasm}"
#         reported: "RuntimeError: Cannot find ptxas"
#         source:
#           - https://github.com/lllyasviel/stable-diffusion-webui-forge/issues/1016
#           - https://github.com/kijai/ComfyUI-HunyuanVideoWrapper/issues/29
#           - https://github.com/woct0rdho/triton-windows/blob/66361c03af0b1e1c18f8ee2f7050a23911c949f8/python/triton/knobs.py
#     remedies:
#       - id: ptxas-windows
#         when: {mentions: [ptxas.exe, cuobjdump.exe, nvdisasm.exe]}
#         text: Upgrade `triton-windows` to the release for your PyTorch. It has brought `ptxas.exe` since 3.2.0.post11.
#         source: https://github.com/woct0rdho/triton-windows/blob/readme/README.md
#       - id: toolkit-ptxas
#         when: {platform: not windows}
#         text: If a CUDA Toolkit is installed, give Triton its `ptxas`. This takes `$CUDA_HOME`, if set.
#         command: export TRITON_PTXAS_PATH=${CUDA_HOME:-/usr/local/cuda}/bin/ptxas
#         source: https://github.com/woct0rdho/triton-windows/blob/66361c03af0b1e1c18f8ee2f7050a23911c949f8/python/triton/knobs.py
#       - id: try-ptxas
#         text: >-
#           Look for `backends/nvidia/bin/ptxas` in Triton's folder, and run it with `--version`. If it is missing or
#           does not start, install Triton again.
#         source: https://github.com/woct0rdho/triton-windows/blob/66361c03af0b1e1c18f8ee2f7050a23911c949f8/python/triton/knobs.py
#   - id: cuda-11-headers
#     title: "Triton on Windows: syntax errors in cuda_utils.c"
#     cause: Triton compiled its helper module with the headers of CUDA 11, and it needs CUDA 12.
#     signatures:
#       - match: "cuda_utils.c( ... error C2 ... {tensorDataType|getCuTensorMapEncodeTiledHandle|CUtensorMap}"
#         reported: "cuda_utils.c(160): error C2146: syntax error: missing ';' before identifier 'tensorDataType'"
#         source: https://github.com/unslothai/unsloth/issues/1913
#     remedies:
#       - id: cuda-12
#         text: >-
#           Install CUDA 12 and point `CUDA_PATH` at it. A recent `triton-windows` brings its own CUDA, and then it is
#           enough to clear that variable.
#         source: https://github.com/woct0rdho/triton-windows/blob/readme/README.md
#   - id: libcuda
#     title: "Triton: libcuda.so cannot found, or cannot find -lcuda"
#     cause: >-
#       Triton links its helper module against the driver's library. That is not in the loader's cache, where Triton looks, or
#       is there only as `libcuda.so.1`. Containers and hosted notebooks often have it so.
#     when: {mentions: [triton, cuda_utils, cannot found]}
#     signatures:
#       - libcuda.so cannot found
#       - match: "ld: {cannot find|unable to find library} {-lcuda|-l:libcuda.so.1}<end>"
#         reported: "/usr/bin/ld: cannot find -lcuda\nFile \"triton/common/build.py\", line 90, in _build"
#         source: https://github.com/triton-lang/triton/issues/8667
#     remedies:
#       - id: link-name
#         when: {mentions: [find -lcuda, library -lcuda, Possible files are located]}
#         text: The driver has only `libcuda.so.1`. Give Triton and the linker a folder that also has the short name.
#         command: |-
#           mkdir -p ~/.triton/link && real=$(/sbin/ldconfig -p | awk '/libcuda.so.1 .*64/ {print $NF; exit}')
#           ln -sf "$real" ~/.triton/link/libcuda.so
#           export TRITON_LIBCUDA_PATH=$HOME/.triton/link LIBRARY_PATH=$HOME/.triton/link${LIBRARY_PATH:+:$LIBRARY_PATH}
#         source: https://github.com/triton-lang/triton/pull/1981
#       - id: ldconfig
#         text: >-
#           If `nvidia-smi` works, refresh the loader's cache. On Colab add the folder `/usr/lib64-nvidia` to the command, and
#           in Apptainer `/.singularity.d/libs`.
#         command: sudo /sbin/ldconfig
#         source: https://github.com/pytorch/pytorch/issues/107960
#       - id: libcuda-path
#         text: Without root, set `TRITON_LIBCUDA_PATH` to the folder that holds the driver's `libcuda.so.1`.
#       - id: no-driver
#         text: If `nvidia-smi` fails too, there is no driver here. Start the container with `--gpus all`, or move to a GPU node.
#         source: https://github.com/NVIDIA/cloud-native-docs/blob/main/container-toolkit/sample-workload.md
#   - id: ninja
#     title: Ninja is required to load C++ extensions
#     cause: >-
#       The package compiles its kernels on first use, and runs `ninja` for that. It is not installed, or the environment's
#       programs are not on `PATH`.
#     signatures:
#       - Ninja is required to load C++ extension
#       - match: op due to ninja not being installed
#         reported: "RuntimeError: Unable to JIT load the fused_adam op due to ninja not being installed."
#         source: https://github.com/deepspeedai/DeepSpeed/blob/master/op_builder/builder.py
#     remedies:
#       - id: install-ninja
#         text: Install ninja into the environment that runs the program.
#         command: "pip install ninja"
#         source: torch/utils/cpp_extension.py, PyTorch 2.11
#       - id: activate
#         text: >-
#           If it is installed, activate the environment, or put its `bin` (`Scripts` on Windows) on `PATH`. Starting its
#           Python by the full path, as an IDE or a service does, is not enough.
#   - id: other-tool
#     title: "torch.compile or a kernel library finds no {tool|C++ compiler}"
#     cause: The package compiles code while it runs, and the program that it starts for that is not installed or not on `PATH`.
#     when: {cuda: "yes", mentions: [not rocm, not hip_utils, not backends/amd, not xpu]}
#     signatures:
#       - "{No working C++ compiler found in|InvalidCxxCompiler}"
#       - match: "RuntimeError: Compiler: <tool:cl> is not found"
#         reported: "CUDA graphs are off\nRuntimeError: Compiler: cl is not found."
#         source: torch/_inductor/cpp_builder.py, PyTorch 2.11
#       - match: "FileNotFoundError: [Errno 2] No such file or directory: <tool:ninja>"
#         reported: "Compiling CUDA kernels\nFileNotFoundError: [Errno 2] No such file or directory: 'ninja'"
#         source: subprocess.py, Python 3.12
#     remedies:
#       - id: tool-ninja
#         when: {tool: ninja}
#         text: Install ninja, and start the program with its environment activated.
#         command: "pip install ninja"
#         source: torch/utils/cpp_extension.py, PyTorch 2.11
#       - id: native-tools
#         when: {tool: cl}
#         text: Install Visual Studio's "Desktop development with C++", and start the program from the x64 Native Tools Command Prompt.
#         source: https://github.com/MicrosoftDocs/cpp-docs/blob/a2e592a8fc391b6aff8d1323f5b58696abdc5d57/docs/build/building-on-the-command-line.md
#       - id: gxx
#         when: {tool: unknown, platform: not windows}
#         text: Install g++. This is for Debian and Ubuntu. In a Dockerfile, leave out `sudo`.
#         command: sudo apt-get update && sudo apt-get install -y build-essential
#         source: apt-cache show build-essential, Debian 12
#       - no-compile
#   - id: openmm
#     title: "OpenMM: Error loading CUDA module: CUDA_ERROR_FILE_NOT_FOUND"
#     cause: >-
#       OpenMM 7 runs nvcc to compile its kernels, and nvcc wrote no result. On Windows it mostly lacks Visual Studio's
#       `cl.exe`.
#     signatures:
#       - match: "Error loading CUDA module: CUDA_ERROR_FILE_NOT_FOUND"
#         rank: vague
#         reported: "OpenMMException: Error loading CUDA module: CUDA_ERROR_FILE_NOT_FOUND (301)"
#         source: https://github.com/openmm/openmm/issues/2409
#     remedies:
#       - id: openmm-cl
#         when: {platform: not linux}
#         text: On Windows, install Visual Studio with its C++ tools, and put the folder of `cl.exe` on `PATH`.
#         source: https://github.com/openmm/openmm/issues/2409
#       - id: openmm-nvcc
#         text: Look for a line from nvcc above this one, and give that to `casebook explain`.
#         source: https://github.com/openmm/openmm/issues/2409
#   - id: no-triton
#     title: Cannot find a working triton installation
#     cause: "`torch.compile` and many kernel packages need Triton on a GPU. PyTorch brings it on Linux, but not on Windows."
#     when: {mentions: [not rocm, not hip_utils, not backends/amd, not xpu, not darwin, not macos]}
#     signatures:
#       - match: Cannot find a working triton installation
#         reported: "TritonMissing: Cannot find a working triton installation."
#         source: torch/_inductor/exc.py, PyTorch 2.11
#       - match: "ModuleNotFoundError: No module named triton<end>"
#         rank: warning
#         reported: "ModuleNotFoundError: No module named 'triton'"
#         source: Python 3.12
#       - match: "{Error: triton package is not installed|Triton needs to be installed to use|but could not import triton dependencies}"
#         rank: vague
#         reported: "RuntimeError: triton package is not installed"
#         source: ["PyTorch 2.14", "https://github.com/deepspeedai/DeepSpeed/blob/master/deepspeed/inference/config.py", "https://github.com/AutoGPTQ/AutoGPTQ/blob/main/auto_gptq/nn_modules/qlinear/qlinear_triton.py"]
#     remedies:
#       - triton-windows
#       - id: which-triton
#         when: {platform: not linux}
#         text: >-
#           On Windows, install `triton-windows`: 3.3 for PyTorch 2.7, 3.4 for 2.8, 3.5 for 2.9 and 3.6 for 2.10. In a portable
#           ComfyUI, use `python_embeded\python.exe -m pip`.
#         source: https://github.com/woct0rdho/triton-windows/blob/readme/README.md
#       - id: torch-again
#         when: {platform: not windows}
#         text: On Linux, ask pip for the PyTorch that you have. It adds the Triton that this release pins.
#         command: "pip install torch"
#         source: the metadata of PyTorch 2.11
#       - no-compile
#   - id: libtriton
#     title: "Triton on Windows: DLL load failed while importing libtriton"
#     cause: Mostly the Visual C++ runtime that this Python loads is older than Triton needs.
#     signatures:
#       - match: "DLL load failed while importing libtriton"
#         reported: "ImportError: DLL load failed while importing libtriton"
#         source: "https://github.com/woct0rdho/triton-windows/blob/readme/README.md"
#     remedies:
#       - id: conda-runtime
#         when: {installer: conda}
#         text: Update the runtime in the conda environment.
#         command: conda install -c conda-forge vc14_runtime
#         source: https://github.com/woct0rdho/triton-windows/blob/readme/README.md
#       - id: newer-runtime
#         text: >-
#           Install the newest Visual C++ Redistributable. Then copy `msvcp140.dll`, `vcruntime140.dll` and
#           `vcruntime140_1.dll` from `System32` over those in Python's folder (`python_embeded` in ComfyUI).
#         source: https://github.com/woct0rdho/triton-windows/blob/readme/README.md
#   - id: stale-cache
#     title: "Triton on Windows: its compiled helper module does not load"
#     cause: Triton's cache may hold a helper that was compiled for another Python, Triton or CUDA.
#     when: {mentions: [triton, cuda_utils]}
#     signatures:
#       - match: "DLL load failed while importing {cuda_utils|__triton_launcher}"
#         reported: "ImportError: DLL load failed while importing cuda_utils"
#         source: "https://github.com/woct0rdho/triton-windows/blob/readme/README.md"
#     remedies:
#       - id: clear-cache
#         text: >-
#           Delete `.triton\cache` in your user folder, and the folder `torchinductor_` with your name in `%TEMP%`. They are
#           made again.
#         source: https://github.com/woct0rdho/triton-windows/blob/readme/README.md
#       - id: embedded-version
#         text: If you copied `include` and `libs` into an embedded Python, they must be from the same version of Python.
#         source: https://github.com/woct0rdho/triton-windows/blob/readme/README.md
# tables:
#   torch:
#     "2.6.*": {triton_windows: "triton-windows==3.2.*"}
#     "2.7.*": {triton_windows: "triton-windows==3.3.*"}
#     "2.8.*": {triton_windows: "triton-windows==3.4.*"}
#     "2.9.*": {triton_windows: "triton-windows==3.5.*"}
#     "2.10.*": {triton_windows: "triton-windows==3.6.*"}
#     "2.11.*": {triton_windows: "triton-windows==3.6.*"}
# symptoms:
#   - torch.compile fails in my Docker container but works on the host
#   - why does Triton need gcc at run time
#   - vLLM needs a C compiler in a slim image
#   - SageAttention or Triton fails in portable ComfyUI with tcc.exe
#   - ninja is installed but PyTorch says that it is required
#   - torch.compile on Windows has no Triton
#   - Triton cannot find Python headers
#   - how to switch off torch.compile from outside
# ---

# %%
from cuda_casebook import Case

case = Case("jit-compiler-missing")

# %% [markdown]
# ## Symptom
#
# The sample does what Triton does before its first kernel. `setup.sh` lets it run without a GPU, and prepares a `PATH`
# with no compiler and a Python with no headers. Under `torch.compile`, the same words come at the end of a longer
# traceback.

# %%
case.show("start_triton.py")
case.reproduce(
    ". ./setup.sh && PATH=$VIRTUAL_ENV/bin:$PWD/slim python start_triton.py",
    expect="Failed to find C compiler",
    needs="cuda-12.9",
    symptom="no C compiler",
)

# %% [markdown]
# Without Python's headers, the line that matters is the first, above the traceback:

# %%
case.reproduce(
    ". ./setup.sh && PYTHONHOME=$PWD/headless python start_triton.py",
    expect="Python.h: No such file",
    needs="cuda-12.9",
    symptom="no `Python.h`",
)

# %% [markdown]
# Where the loader's cache does not list the driver's library, as on this machine:

# %%
case.reproduce(
    ". ./setup.sh && env -u LD_LIBRARY_PATH python start_triton.py",
    expect="libcuda.so cannot found",
    needs="cuda-12.9",
    symptom="no `libcuda.so`",
)

# %% [markdown]
# An extension that PyTorch builds on first use needs ninja:

# %%
case.reproduce("PATH=$VIRTUAL_ENV/bin python extension.py", expect="Ninja is required to load C", symptom="no ninja")

# %% [markdown]
# ## Cause
#
# These packages ship source code, and compile it on your machine. pip installs no C compiler, no headers of Python and no
# driver, so nothing fails until then.
#
# ## Fix
#
# ### Install what is missing
#
# On Debian and Ubuntu that is `build-essential`, the `-dev` package of your Python, and `pip install ninja`. In a
# container they belong in the image that runs the program.
#
# ### Name what is there
#
# Triton takes its compiler from `CC`, and the compiler takes further headers from `CPATH`:

# %%
case.verify(
    "export CC=/usr/bin/gcc\n. ./setup.sh && PATH=$VIRTUAL_ENV/bin:$PWD/slim python start_triton.py",
    expect="Triton is ready",
    needs="cuda-12.9",
    proves="name-cc",
)
case.verify(
    "export CPATH=$(python -c \"import sysconfig; print(sysconfig.get_path('include'))\")\n"
    ". ./setup.sh && PYTHONHOME=$PWD/headless python start_triton.py",
    expect="Triton is ready",
    needs="cuda-12.9",
    symptom="no `Python.h`",
    proves="other-headers",
)

# %% [markdown]
# `TRITON_LIBCUDA_PATH` names the driver's folder. The sample's stand-in for the driver must also be preloaded, since the
# loader does not know it:

# %%
case.control(
    ". ./setup.sh && env -u LD_LIBRARY_PATH LD_PRELOAD=$PWD/driver/libcuda.so.1 python start_triton.py 2>&1 | tail -n 2",
    expect="libcuda.so cannot found",
    needs="cuda-12.9",
    symptom="no `libcuda.so`",
)
case.verify(
    "export TRITON_LIBCUDA_PATH=$PWD/driver\n"
    ". ./setup.sh && env -u LD_LIBRARY_PATH LD_PRELOAD=$PWD/driver/libcuda.so.1 python start_triton.py",
    expect="Triton is ready",
    needs="cuda-12.9",
    proves="libcuda-path",
)

# %% [markdown]
# PyTorch looks for ninja on `PATH`, and not among Python's packages:

# %%
case.control(
    "PATH=$VIRTUAL_ENV/bin:$PWD/slim CXX=/usr/bin/g++ python extension.py 2>&1 | tail -n 1",
    expect="Ninja is required",
    symptom="no ninja",
)
case.verify(
    'PATH=$VIRTUAL_ENV/bin:$PWD/slim:$(dirname "$(command -v ninja)") CXX=/usr/bin/g++ python extension.py',
    expect="the extension is built",
    needs=["ninja", "cuda-12.9"],
    proves="activate",
)

# %% [markdown]
# ### Run without compiling
#
# One variable turns `torch.compile` off. It does not help a package that calls Triton itself. This sample runs on the CPU,
# where the compiler that is missed is g++:

# %%
case.control(
    ". ./setup.sh && PATH=$VIRTUAL_ENV/bin python compiled.py 2>&1 | grep InvalidCxxCompiler:",
    expect="No working C.. compiler found",
    needs="cuda-12.9",
)
case.verify(
    "export TORCH_COMPILE_DISABLE=1\n. ./setup.sh && PATH=$VIRTUAL_ENV/bin python compiled.py",
    expect="the sum is 8",
    needs="cuda-12.9",
    proves="no-compile",
)

# %% [markdown]
# ## Not your problem?
#
# - It is nvcc that misses gcc or `cl.exe`: see [nvcc's host compiler](host-compiler-not-found.md).
# - The extension misses nvcc or `CUDA_HOME`: see [no nvcc](nvcc-not-found.md).
# - A build of your own says `cannot find -lcuda`: [link the driver's stub](driver-api-not-linked.md).
# - pip finds no `triton` to install: [there is no wheel for your system](cuda-wheel-not-found.md).
# - TensorFlow or JAX misses `libdevice` or `ptxas`: see [XLA's compiler files](libdevice-not-found.md).
#
# ## References
#
# - [Triton for Windows](https://github.com/woct0rdho/triton-windows/blob/readme/README.md): versions, and portable Pythons.
# - [Triton: linking on a machine with only `libcuda.so.1`](https://github.com/triton-lang/triton/issues/8667)
