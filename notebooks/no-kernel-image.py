# ---
# title: no kernel image is available for execution on the device
# stage: load
# reproduction: exact
# cause: >-
#   The program or package holds GPU code only for other GPUs than yours. The fault is in how it was built, so a new
#   driver or toolkit alone changes nothing.
# tell: "`cuobjdump --list-elf` or `torch.cuda.get_arch_list()` shows no target that fits your GPU."
# errors: [cudaErrorNoKernelImageForDevice, cudaErrorInvalidDeviceFunction]
# may_cause: [cudaErrorSymbolNotFound, cudaErrorInvalidKernelImage, cudaErrorInvalidSource, cudaErrorInvalidSymbol]
# answers:
#   - id: error-209
#     when:
#       mentions: [not hipErrorNoBinaryForGpu, not HIP error, "not RuntimeError: CUDA error: no kernel image",
#         "not AcceleratorError: CUDA error: no kernel image", not the current PyTorch install]
#     signatures:
#       - no kernel image is available
#       - match: No device code available for GPU ISA <gpu_target:number>
#         reported: "[CUDA][E] No device code available for GPU ISA 90"
#         source: libcuda.so, driver 580
#       - match: This program was not compiled for SM <gpu_target:number>
#         reported: "what(): This program was not compiled for SM 86"
#         source: https://github.com/NVIDIA/thrust/blob/main/thrust/system/cuda/detail/core/util.h
#       - match: no binary for GPU
#         reported: "pycuda._driver.LogicError: cuModuleLoadDataEx failed: no binary for gpu"
#         source: https://github.com/inducer/pycuda/blob/main/src/cpp/cuda.hpp
#       - match: "{compiled|built} without support for {the current|this|your} GPU architecture"
#         reported: "ERROR: ggml-cuda was compiled without support for the current GPU architecture."
#         source: https://github.com/LostRuins/koboldcpp/issues/610
#       - match: has no device code compatible with CUDA arch
#         reported: "ERROR: CUDA kernel mul_mat_q has no device code compatible with CUDA arch 610."
#         source: https://github.com/ggml-org/ggml/blob/master/src/ggml-cuda/common.cuh
#         rank: decisive
#       - match: invalid texture reference
#         reported: "Error: invalid texture reference: /src/convenience.cuh:68"
#         source:
#           - https://github.com/mp3guy/ElasticFusion/issues/55
#           - https://github.com/vernamlab/cuHE/issues/32
#         rank: vague
#       - match: "Kokkos::Cuda::initialize ERROR: {likely mismatch of architecture|running kernels compiled for}"
#         reported: "Kokkos::Cuda::initialize ERROR: likely mismatch of architecture"
#         source:
#           - https://github.com/kokkos/kokkos/issues/6092
#           - https://github.com/kokkos/kokkos/issues/1944
#       - match: "{OpenCV was not built to work with the selected device|Please check CUDA_ARCH_PTX or CUDA_ARCH_BIN}"
#         reported: "error: (-216:No CUDA support) OpenCV was not built to work with the selected device."
#         source: https://github.com/opencv/opencv/issues/18382
#       - match: binary does not include support for the CUDA architecture
#         reported: "WARNING: The gmx binary does not include support for the CUDA architecture of the selected GPU"
#         source: https://github.com/gromacs/gromacs/blob/main/src/gromacs/hardware/device_management.cu
#       - match: GPU library not compiled for this accelerator
#         reported: "ERROR: GPU library not compiled for this accelerator"
#         source: https://github.com/lammps/lammps/blob/0f4a27ad8babb4a17109688765dc49d27d88f583/src/GPU/gpu_extra.h
#       - match: CUDA binary kernel for this graphics card compute capability
#         reported: CUDA binary kernel for this graphics card compute capability (12.0) not found.
#         source: https://github.com/blender/cycles/blob/main/src/device/cuda/device_impl.cpp
#       - match: "{compiled|built} without support for the current GPU architecture"
#         reported: "ERROR: ggml-cuda was compiled without support for the current GPU architecture."
#         source: https://github.com/LostRuins/koboldcpp/issues/610
#     remedies:
#       - id: jetson
#         when: {place: jetson}
#         text: >-
#           On a Jetson, use packages built for your JetPack release, not those for PCs or servers. The
#           jetson-containers project finds or builds an image that fits.
#         source: https://github.com/dusty-nv/jetson-containers/blob/master/README.md
#       - id: lmdeploy
#         when: {mentions: [lmdeploy, turbomind], gpu_target: [unknown, ">=100"]}
#         text: For an RTX 50 card, upgrade LMDeploy. Its wheels have code for those from 0.13.0 on.
#         command: pip install "lmdeploy>=0.13.0"
#         source: https://github.com/InternLM/lmdeploy/blob/main/README.md
#       - id: ask-pytorch
#         when: {framework: pytorch}
#         text: >-
#           See whether PyTorch has code for your GPU's major version. If so, an extension lacks it. If not, `casebook
#           doctor` names the PyTorch to install.
#         command: python -c "import torch; print(torch.cuda.get_device_capability(), torch.cuda.get_arch_list())"
#         source: https://github.com/pytorch/pytorch/issues/172352
#       - id: extension
#         when: {framework: pytorch, platform: not windows}
#         text: >-
#           Rebuild the extension from source for your GPU: set this, delete its `build` folder, and install it with
#           `pip install --no-cache-dir --force-reinstall --no-deps --no-build-isolation`.
#         command: >-
#           export TORCH_CUDA_ARCH_LIST="$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader | sort -u | xargs)"
#       - id: extension-windows
#         when: {framework: pytorch, platform: windows}
#         text: >-
#           Rebuild the extension from source for your GPU. First set `TORCH_CUDA_ARCH_LIST` to its compute capability,
#           such as `8.6`, and delete the `build` folder.
#         source: https://github.com/facebookresearch/xformers/blob/main/README.md
#       - id: koboldcpp
#         when: {mentions: koboldcpp}
#         text: Try KoboldCpp's download for the other CUDA version, which has code for other GPUs, or the last release that worked.
#         source: https://github.com/LostRuins/koboldcpp/issues/1362
#       - id: llama-cpp
#         when: {framework: llama.cpp}
#         text: >-
#           Build llama.cpp again with `-DCMAKE_CUDA_ARCHITECTURES=native`. For llama-cpp-python, add that to
#           `CMAKE_ARGS`, and install with `--force-reinstall --no-cache-dir`.
#         source: https://github.com/abetlen/llama-cpp-python/blob/main/README.md
#       - id: kokkos
#         when: {mentions: Kokkos}
#         text: >-
#           Configure again in a new build folder, with the one `Kokkos_ARCH_` option that ends in your GPU's compute
#           capability, such as `-DKokkos_ARCH_VOLTA70=ON` for a V100. This prints the number.
#         command: nvidia-smi --query-gpu=name,compute_cap --format=csv
#         source: https://github.com/kokkos/kokkos/issues/6092
#       - id: opencv
#         when: {mentions: [OpenCV, Gpu API call, CUDA_ARCH_BIN], framework: not pytorch}
#         text: >-
#           Build OpenCV again in a new folder, with your GPU's compute capability in `CUDA_ARCH_BIN`, as in
#           `-DCUDA_ARCH_BIN=8.6`, and no `CUDA_GENERATION`. This prints the number.
#         command: nvidia-smi --query-gpu=name,compute_cap --format=csv
#         source: https://github.com/opencv/opencv/issues/18382
#       - id: gromacs
#         when: {mentions: [GROMACS, gmx binary, mdrun]}
#         text: >-
#           Build GROMACS again with your GPU's compute capability, as in `-DCMAKE_CUDA_ARCHITECTURES={gpu_target|86}`.
#           Older releases call the option `GMX_CUDA_TARGET_SM`.
#         source: https://github.com/gromacs/gromacs/blob/main/src/gromacs/hardware/device_management.cu
#       - id: lammps
#         when: {mentions: [for this accelerator, geryon]}
#         text: >-
#           Build LAMMPS again with your GPU's compute capability, as in `-D GPU_API=cuda -D
#           GPU_ARCH=sm_{gpu_target|86}`.
#         source: https://github.com/lammps/lammps/issues/2981
#       - id: native
#         when: {framework: not pytorch, platform: not windows}
#         text: >-
#           If you build it from source, set this and rebuild from clean, on the machine with the GPU. Elsewhere give
#           its number, as in `-arch=sm_{gpu_target|86}`, or `-DCMAKE_CUDA_ARCHITECTURES={gpu_target|86}` in CMake.
#         command: export NVCC_APPEND_FLAGS="$NVCC_APPEND_FLAGS -arch=native"
#       - id: native-windows
#         when: {framework: not pytorch, platform: windows}
#         text: >-
#           If you build it from source, rebuild for your GPU: `-arch=native` for nvcc,
#           `-DCMAKE_CUDA_ARCHITECTURES=native` for CMake, or Code Generation in Visual Studio's CUDA C/C++ settings.
#         source: https://github.com/Kitware/CMake/blob/master/Help/prop_tgt/CUDA_ARCHITECTURES.rst
#       - id: if-pytorch
#         when: {framework: unknown, gpu_target: unknown, mentions: [not thrust, not .cu, not .cpp, not terminate called]}
#         text: If the program uses PyTorch, install a build for your GPU, such as {torch_fit_name} for an RTX card.
#         command: "pip install {torch_fit}"
#         source: https://pytorch.org/get-started
#       - id: if-pytorch-on-this-gpu
#         when: {framework: unknown, gpu_target: ">=75", mentions: [not thrust, not .cu, not .cpp, not terminate called]}
#         text: If the program uses PyTorch, install a build for your GPU. For sm_{gpu_target} that is {torch_fit_name}. {torch_fit_needs}
#         command: "pip install {torch_fit}"
#         source: https://pytorch.org/get-started
#       - id: prebuilt
#         text: >-
#           You cannot mend a prebuilt program. Try a newer release for a new GPU, or an older one for an old GPU. In a
#           report to its authors, give its version and what this prints.
#         command: nvidia-smi --query-gpu=name,compute_cap --format=csv
#   - id: library
#     title: CUBLAS_STATUS_ARCH_MISMATCH or CUDNN_STATUS_ARCH_MISMATCH
#     cause: >-
#       This release of the library has no code for your GPU, or none for this operation and data type. Mostly the GPU
#       is too old for it.
#     signatures:
#       - match: "{CUBLAS|CUDNN}_STATUS_{NOT_SUPPORTED_|}ARCH_MISMATCH"
#         reported: "Check failed: status == CUDNN_STATUS_SUCCESS (6 vs. 0)  CUDNN_STATUS_ARCH_MISMATCH"
#         source:
#           - https://github.com/CMU-Perceptual-Computing-Lab/openpose/issues/681
#           - https://github.com/NVIDIA/FasterTransformer/issues/25
#         rank: vague
#     remedies:
#       - id: older-library
#         text: >-
#           Use a build of the program for an older CUDA and cuDNN, one that still supports the compute capability which
#           this prints. Otherwise it needs a newer GPU, or its CPU mode.
#         command: nvidia-smi --query-gpu=name,compute_cap --format=csv
#         source: https://github.com/LeelaChessZero/lc0/issues/1820
#   - id: openacc
#     title: Rebuild this file with -gpu=cc{gpu_target}
#     cause: The NVIDIA HPC compiler built this file for other GPUs than the one that runs it.
#     signatures:
#       - match: "{Rebuild this file with|Rebuild the application with} {-gpu=cc|-ta=tesla:cc}<gpu_target:number>"
#         reported: Rebuild this file with -gpu=cc89 to use NVIDIA Tesla GPU 0
#         source:
#           - https://github.com/NVIDIA/TorchFort/issues/8
#           - https://github.com/TinkerTools/tinker-gpu/issues/195
#     remedies:
#       - id: gpu-flag
#         text: >-
#           Add `-gpu=cc{gpu_target}` to the flags of nvfortran, nvc or nvc++, and rebuild from clean. If the compiler
#           does not know that number, use a newer HPC SDK.
#         source: https://github.com/NVIDIA/TorchFort/issues/8
# symptoms:
#   - my kernel does not launch on a new graphics card
#   - the extension that I compiled fails on another GPU
#   - program runs on one GPU model but not on another
#   - docker image built on one machine fails on a different GPU
#   - wrong or garbage results from my extension only on a newer GPU
#   - which arch and gencode flags do I need
# ---

# %%
from cuda_casebook import Case

case = Case("no-kernel-image")

# %% [markdown]
# ## Symptom
#
# A program built for a Turing GPU (sm_75) runs on a newer one. Allocations and copies work. The first launch does not:

# %%
case.show("app.cu", start="__global__")
case.run("nvcc -gencode arch=compute_75,code=sm_75 app.cu -o app")
case.reproduce("./app", expect="error 209 .*no kernel image", needs="gpu", symptom="built for an older GPU")

# %% [markdown]
# The same happens the other way round, when the build is for a newer GPU than yours:

# %%
case.run("nvcc -arch=sm_100 app.cu -o app_100", when="cuda>=12.8", symptom="built for a newer GPU")
case.reproduce(
    "./app_100",
    expect="error 209 .*no kernel image",
    needs="sm_90a",
    when="cuda>=12.8",
    symptom="built for a newer GPU",
)

# %% [markdown]
# "invalid device function" (error 98) and "invalid device symbol" can be the same fault, above all with older toolkits.
#
# CuPy compiles its own kernels for the GPU at hand, so there it takes a precompiled module:

# %%
case.show("with_cupy.py")
case.reproduce(
    "nvcc -fatbin -gencode arch=compute_75,code=sm_75 twice.cu && python with_cupy.py 2>&1 | tail -n 1",
    expect="NO_BINARY_FOR_GPU",
    needs="cupy",
    symptom="a precompiled module in CuPy",
)

# %% [markdown]
# In PyTorch it is either PyTorch's own build or an extension. This extension is built under a
# `TORCH_CUDA_ARCH_LIST` that was meant for another machine:

# %%
case.reproduce(
    "TORCH_CUDA_ARCH_LIST=7.5 python with_torch.py 2>&1 | tail -n 1",
    expect="no kernel image is available",
    needs=["torch", "ninja", "setuptools"],
    symptom="a PyTorch extension",
)

# %% [markdown]
# ## Cause
#
# A binary can hold two kinds of GPU code:
#
# | Kind | Flag | Runs on |
# |---|---|---|
# | Machine code (ELF, cubin) | `code=sm_86` | The same major version, from that minor on: 8.6 and 8.9, but not 8.0 or 9.0 |
# | PTX | `code=compute_86` | 8.6 and everything newer, once the driver has compiled it |
# | Either, with the suffix `a` | `code=sm_90a` | Exactly 9.0 |
#
# Compare what you have with what the file holds. `cuobjdump` also reads `.so`, `.a` and `.dll` files. This one has no PTX:

# %%
case.run("nvidia-smi --query-gpu=name,compute_cap --format=csv", expect=r", \d+\.\d", proves="prebuilt")
case.run("cuobjdump --list-elf --list-ptx app", expect=r"sm_75\.cubin", absent=r"\.ptx$")

# %% [markdown]
# With a recent driver, `CUDA_LOG_FILE` adds the driver's own account:

# %%
case.run("CUDA_LOG_FILE=stderr ./app", fails=True, expect="error 209", needs="gpu")

# %% [markdown]
# PyTorch lists its own targets. If yours is covered and a plain `torch.ones(1, device="cuda") + 1` works, the fault is
# in an extension:

# %%
case.run(
    "python -c 'import torch; print(torch.cuda.get_device_capability(), torch.cuda.get_arch_list())'",
    expect=r"sm_\d+",
    needs="torch",
)

# %% [markdown]
# ## Fix
#
# ### Build for your GPU

# %%
case.run("nvcc -arch=native app.cu -o app_native")
case.verify("./app_native", expect="OK: 256 of 256", needs="gpu")

# %% [markdown]
# In a build that is not yours, a variable adds the flag to every nvcc command. It goes with `-gencode` and replaces
# another `-arch`, but nvcc refuses it beside `-code`:

# %%
case.verify(
    'export NVCC_APPEND_FLAGS="$NVCC_APPEND_FLAGS -arch=native"\n'
    "nvcc -gencode arch=compute_75,code=sm_75 app.cu -o app_added && ./app_added",
    expect="OK: 256 of 256",
    needs="gpu",
    proves="native",
)

# %% [markdown]
# `native` needs the GPU at build time. In `docker build` or on a login node, give the number: `-arch=sm_90`.
# In CMake that is `-DCMAKE_CUDA_ARCHITECTURES=90`, and in Visual Studio *CUDA C/C++ > Device > Code Generation* (not run
# here). If nvcc rejects the number, you need [another toolkit](unsupported-gpu-architecture.md).

# %%
case.verify(
    "nvcc -fatbin -arch=native twice.cu && python with_cupy.py",
    expect=r"result: \[0.0, 2.0, 4.0, 6.0\]",
    needs="cupy",
    symptom="a precompiled module in CuPy",
)

# %% [markdown]
# PyTorch builds an extension for the GPUs in `TORCH_CUDA_ARCH_LIST`, so put yours there:

# %%
case.verify(
    'export TORCH_CUDA_ARCH_LIST="$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader | sort -u | xargs)"\n'
    "python with_torch.py",
    expect=r"result: \[0.0, 2.0, 4.0, 6.0\]",
    needs=["torch", "ninja", "setuptools", "nvidia-smi"],
    symptom="a PyTorch extension",
    proves="extension",
)

# %% [markdown]
# ### Install another build
#
# If PyTorch's own list lacks your GPU, no variable helps: [install a build that has it](wheel-lacks-gpu-architecture.md).
# [Compatibility](../reference/compatibility.md) shows which toolkit knows which GPU.
#
# ### Ship PTX too
#
# If others run your binary, give one `-gencode` for each GPU generation that you support, and add PTX for those to come:

# %%
case.run("nvcc -gencode arch=compute_75,code=sm_75 -gencode arch=compute_75,code=compute_75 app.cu -o app_ptx")
case.verify("./app_ptx", expect="OK: 256 of 256", needs=["sm_75", "ptx-jit"])

# %% [markdown]
# In PyTorch, write `7.5+PTX`. PTX makes [the first start slow](slow-startup-ptx-jit.md), and on a driver older than
# the toolkit it ends in [error 222](unsupported-ptx-version.md).
#
# ## Not your problem?
#
# - It comes from PyTorch, TensorFlow, TensorRT or another package that you only installed:
#   [that build lacks your GPU](wheel-lacks-gpu-architecture.md).
# - The kernel does nothing and there is no message. It may be this error, [unchecked](unchecked-launch-error.md).
# - "device kernel image is invalid": [the driver cannot read the module](invalid-kernel-image.md).
