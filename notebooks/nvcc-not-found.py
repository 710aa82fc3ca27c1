# ---
# title: "nvcc: command not found, or CUDA_HOME environment variable is not set"
# stage: setup
# reproduction: exact
# cause: >-
#   The shell looks for nvcc on `PATH`, and most build scripts look in `$CUDA_HOME/bin`. Either the toolkit is somewhere
#   else, or it is not installed: the driver, and the CUDA libraries that come with PyTorch, hold no compiler.
# tell: The missing file is nvcc itself, or the path in the message has a stray colon or quote.
# answers:
#   - id: not-on-path
#     title: "nvcc: command not found"
#     cause: >-
#       nvcc is in no folder on `PATH`. Either the CUDA Toolkit is somewhere else, or it is not installed: the driver,
#       PyTorch's CUDA libraries and a `runtime` Docker image hold no compiler.
#     signatures:
#       - "{nvcc|nvcc.exe}: {command not found|not found|No such file or directory}"
#       - match: "{No such file or directory:|command not found:|Unknown command:|unable to execute|Cannot run program} nvcc"
#         reported: "FileNotFoundError: [Errno 2] No such file or directory: 'nvcc'"
#         source:
#           - Python 3.11
#           - https://github.com/NervanaSystems/nervanagpu/issues/23
#           - https://github.com/MVIG-SJTU/AlphaPose/issues/765
#       - match: "{failed to find tool|failed to find tool. Is|Failed to execute} nvcc"
#         reported: 'error occurred in cc-rs: failed to find tool "nvcc": No such file or directory (os error 2)'
#         source: https://github.com/rust-lang/cc-rs/blob/a91e05ec40f26d4637d4bff9e9764221d0a59dd8/src/command_helpers.rs
#       - match: "{error invoking nvcc --version|nvcc --version failed}"
#         reported: "OSError: error invoking 'nvcc --version': [Errno 2]"
#         source:
#           - https://github.com/NervanaSystems/nervanagpu/issues/23
#           - https://github.com/chelsea0x3b/cudarc/blob/78d9b3118f6e13c8a0524d34827db5cfe9f7a53d/build.rs
#       - match: "{nvcc|nvcc.exe|nvcc binary|nvcc compiler|nvcc executable|nvcc command|nvcc path} {not found|was not found|is not found|could not be found|cannot be found|could not be located|is not in PATH|is not on PATH|not in PATH|does not exist}"
#         reported: "UserWarning: blur was requested, but nvcc was not found."
#         source:
#           - https://github.com/Dao-AILab/flash-attention/blob/0251105a2fb19d2957484b7f023cd8c115286ced/setup.py
#           - https://github.com/MVIG-SJTU/AlphaPose/issues/413
#       - match: "nvcc: {Befehl nicht gefunden|Kommando nicht gefunden|commande introuvable|orden no encontrada|no se encontró la orden|comando não encontrado|comando non trovato|Datei oder Verzeichnis nicht gefunden|Aucun fichier|No existe el}"
#         reported: "bash: nvcc: Kommando nicht gefunden."
#         source: bash 5.2, its translations
#       - match: "{Could not find|Couldn't find|Cannot find|Can't find|Unable to find|Unable to locate|Cannot locate|Could not locate|which: no} {the |}nvcc"
#         rank: vague
#         reported: "Error: could not find nvcc in PATH"
#         source: https://github.com/kokkos/kokkos/pull/1887
#       - match: "{nvcc|bin/nvcc} ...... ] Error 127"
#         rank: vague
#       - match: failed checking for nvcc
#         reported: "ERROR: failed checking for nvcc."
#         source: https://github.com/NVIDIA/cuda-samples/issues/46
#         rank: vague
#       - match: "command nvcc failed: No such file"
#         reported: "error: command 'nvcc' failed: No such file or directory"
#         source: https://github.com/MhLiao/DB/issues/215
#       - match: "{Could not find a cuda installation|Executing NVCC-NOTFOUND|CUDA support is requested but cuda packages cannot be found}"
#         reported: "thread 'main' panicked at 'Could not find a cuda installation'"
#         source:
#           - https://github.com/tmrlvi/kaspa-miner/issues/44
#           - https://github.com/microsoft/vcpkg/issues/37914
#           - https://github.com/openucx/ucx/blob/9466d104a317c8ffddd9734e72055d8bbda021b3/config/m4/cuda.m4
#       - match: "{Cannnot find nvcc in CUDATKDIR|CUDA will not be used! If you have already installed cuda}"
#         rank: vague
#         reported: "WARNING: CUDA will not be used! If you have already installed cuda drivers"
#         source: https://github.com/kaldi-asr/kaldi/blob/f4007661023b98b8081fd875029f0dee62242fd1/src/configure
#     remedies:
#       - id: kaldi
#         when: {mentions: [CUDATKDIR, cudatk-dir]}
#         text: Give Kaldi's `./configure` the toolkit's folder, as in `--cudatk-dir=/usr/local/cuda`.
#         source: https://github.com/kaldi-asr/kaldi/blob/f4007661023b98b8081fd875029f0dee62242fd1/src/configure
#       - id: found-here
#         text: The toolkit is on this machine. Name it to the shell and to build scripts.
#         command: export CUDA_HOME={cuda_home} CUDA_PATH={cuda_home} PATH={cuda_home}/bin:$PATH
#       - id: windows-home
#         when: {platform: windows}
#         text: >-
#           NVIDIA's installer sets `CUDA_PATH`. If `echo %CUDA_PATH%` shows a folder in a new Command Prompt, paste
#           this there. If it shows none, install the CUDA Toolkit.
#         command: |-
#           set "CUDA_HOME=%CUDA_PATH%"
#           set "PATH=%CUDA_PATH%\bin;%PATH%"
#         source: https://github.com/primesearch/mfaktc/pull/73
#       - id: devel-image
#         when: {place: container, cuda_home: unknown}
#         text: >-
#           Start from the `devel` tag of your image: replace `runtime` or `base` by `devel` in the `FROM` line of
#           `nvidia/cuda` or `pytorch/pytorch`. Only those images have nvcc.
#         source: https://github.com/NVIDIA/nvidia-docker/issues/1160
#       - id: module
#         when: {place: cluster, cuda_home: unknown}
#         text: On a cluster the toolkit is a module. List them, and `module load` one, in your job script too.
#         command: module avail cuda
#         source: https://docs.hpc.cineca.it/_sources/hpc/hpc_enviroment.rst.txt
#       - id: usual-folder
#         when: {platform: not windows, here: unknown}
#         text: >-
#           If `/usr/local/cuda/bin/nvcc` exists, where NVIDIA's installer puts it, name that folder. Add the line to
#           `~/.bashrc` to keep it, and build without `sudo`, which drops it.
#         command: export CUDA_HOME=/usr/local/cuda PATH=/usr/local/cuda/bin:$PATH
#         source: https://github.com/facebookresearch/sam2/blob/2b90b9f5ceec907a1c18123530e92e794ad901a4/INSTALL.md
#       - id: conda-for-torch
#         when: {torch_cuda: ">=12.1", cuda_home: unknown}
#         text: If there is no toolkit, conda installs that of your PyTorch into the active environment, without root.
#         command: conda install -c conda-forge cuda-toolkit cuda-version={torch_cuda}
#         source: https://github.com/conda-forge/cuda-feedstock/blob/8ea36144bd6eaadc70dfec874cf9c80ab7bad093/recipe/doc/end_user_run_guide.md
#       - id: conda-fitting
#         when: {cuda_home: unknown}
#         text: >-
#           Install CUDA {fitting_toolkit}, which suits this machine. conda puts it into the active environment, without
#           root. Without conda, take that release from NVIDIA's archive and leave out its driver.
#         command: conda install -c conda-forge cuda-nvcc cuda-version={fitting_toolkit}
#         source: https://github.com/conda-forge/cuda-feedstock/blob/8ea36144bd6eaadc70dfec874cf9c80ab7bad093/recipe/doc/end_user_compile_guide.md
#       - id: archive
#         when: {here: known, cuda_home: unknown, fitting_toolkit: unknown}
#         text: >-
#           Install the CUDA Toolkit from NVIDIA's archive. Take a release that knows your GPU and is no newer than
#           {driver_cuda|the driver's}, or else update the driver first.
#         source: https://docs.nvidia.com/deploy/cuda-compatibility/minor-version-compatibility.html
#       - id: install
#         when: {platform: not windows, here: unknown}
#         text: >-
#           If there is no nvcc anywhere, install the CUDA Toolkit. Without root, that is `conda install -c conda-forge
#           cuda-toolkit cuda-version=12.9`; for a PyTorch extension take the version in `torch.version.cuda`. In
#           Docker, use the image's `devel` tag.
#         source: https://github.com/conda-forge/cuda-feedstock/blob/8ea36144bd6eaadc70dfec874cf9c80ab7bad093/recipe/doc/end_user_run_guide.md
#       - id: search
#         when: {platform: not windows, here: unknown}
#         text: List the copies of nvcc in the usual places. `CUDA_HOME` is the folder above `bin`.
#         command: find /usr/local /opt $CUDA_HOME $CONDA_PREFIX -maxdepth 3 -path '*/bin/nvcc'
#         source: find --help, GNU findutils 4.9
#   - id: windows
#     title: "'nvcc' is not recognized as an internal or external command"
#     cause: >-
#       The CUDA Toolkit is not installed, or this window was opened before it was. The graphics driver and PyTorch hold
#       no compiler.
#     signatures:
#       - match: "{nvcc|nvcc.exe} {is not recognized|n'est pas reconnu|no se reconoce|non è riconosciuto|ist entweder falsch}"
#         reported: "'nvcc' is not recognized as an internal or external command"
#         source: https://github.com/kriegalex/vscode-cuda/issues/9
#       - match: "nvcc: The term nvcc"
#         reported: "nvcc : The term 'nvcc' is not recognized as the name of a cmdlet"
#         source: https://github.com/kriegalex/vscode-cuda/issues/9
#     remedies:
#       - id: powershell
#         when: {mentions: cmdlet}
#         text: If the toolkit is installed, open a new PowerShell and put its `bin` folder on `PATH`.
#         command: $env:PATH = "$env:CUDA_PATH\bin;$env:PATH"
#         source: https://github.com/primesearch/mfaktc/pull/73
#       - id: command-prompt
#         text: If the toolkit is installed, open a new Command Prompt and put its `bin` folder on `PATH`.
#         command: set "PATH=%CUDA_PATH%\bin;%PATH%"
#         source: https://github.com/primesearch/mfaktc/pull/73
#       - id: windows-install
#         text: >-
#           If `C:\Program Files\NVIDIA GPU Computing Toolkit\CUDA` has no `nvcc.exe` under it, install NVIDIA's CUDA
#           Toolkit. For a PyTorch extension, take the version in `torch.version.cuda`.
#         source: https://github.com/facebookresearch/sam2/blob/2b90b9f5ceec907a1c18123530e92e794ad901a4/INSTALL.md
#   - id: wrong-folder
#     title: "bin/nvcc: No such file or directory"
#     cause: >-
#       The build looks for nvcc in a folder that has none. It comes from `CUDA_HOME`, `CUDA_PATH` or a default, and
#       must be one folder, with no colon or quotes. The toolkit may be gone, or never there, as in a Docker image that
#       is not `devel`.
#     signatures:
#       - "{bin/nvcc|bin/nvcc.exe}: {command not found|not found|No such file or directory}"
#       - "{No such file or directory|command not found|not found}: ... bin/nvcc"
#       - match: "{[Errno 2] No such file or directory:|[Errno 20] Not a directory:} ...... bin/nvcc"
#         rank: vague
#       - match: nvcc not found at ...... Ensure CUDA path
#         reported: "FileNotFoundError: nvcc not found at '/opt/cuda-11/bin/nvcc'. Ensure CUDA path '/opt/cuda-11' is correct."
#         source: https://github.com/pytorch/pytorch/blob/70d99e998b4955e0049d13a98d77ae1b14db1f45/torch/utils/cpp_extension.py
#       - match: "The CUDA {nvcc|home|include|lib|lib64} path could not be located"
#         reported: "OSError: The CUDA nvcc path could not be located in /usr/local/cuda/bin/nvcc"
#         source: https://github.com/OpenTalker/video-retalking/issues/86
#       - match: "{-isystem :|-I:|using CUDA_HOME=:}/usr/local/cuda"
#         rank: vague
#         reported: "[1/3] :/usr/local/cuda/bin/nvcc -isystem :/usr/local/cuda/include -c blur.cu"
#         source:
#           - https://github.com/pytorch/pytorch/blob/70d99e998b4955e0049d13a98d77ae1b14db1f45/torch/utils/cpp_extension.py
#           - https://github.com/NVIDIA/apex/issues/368
#       - match: "{-isystem |-I|using CUDA_HOME=}/usr/local/cuda:"
#         rank: vague
#         reported: "c++ -I/usr/local/cuda:/opt/cuda/include -c blur.cpp"
#         source:
#           - https://github.com/pytorch/pytorch/blob/70d99e998b4955e0049d13a98d77ae1b14db1f45/torch/utils/cpp_extension.py
#           - https://github.com/lbin/DCNv2/issues/25
#       - match: "{bin/nvcc|bin/nvcc.exe} failed: No such file"
#         reported: "error: command '/usr/local/cuda/bin/nvcc' failed: No such file or directory"
#         source:
#           - https://github.com/MhLiao/DB/issues/215
#           - https://github.com/microsoft/Graphormer/issues/124
#     remedies:
#       - found-here
#       - windows-home
#       - devel-image
#       - module
#       - id: from-nvcc
#         when: {platform: not windows, here: unknown}
#         text: >-
#           If `nvcc --version` works, set `CUDA_HOME` anew, to that nvcc's toolkit. A Makefile may want the same folder
#           under another name, such as `CUDA_PATH` or `CUDA_DIR`: search it for `nvcc`.
#         command: |-
#           export CUDA_HOME=$(nvcc --dryrun -E -x cu /dev/null 2>&1 | sed -n 's|.* _HERE_=\(.*\)/bin$|\1|p')
#       - search
#       - conda-for-torch
#       - conda-fitting
#       - archive
#       - install
#   - id: cuda-home-not-set
#     title: CUDA_HOME environment variable is not set
#     cause: >-
#       The package compiles CUDA code and finds no CUDA Toolkit; PyTorch's own CUDA libraries hold no compiler. A
#       CPU-only PyTorch gives the same message, whatever the variable holds.
#     signatures:
#       - match: "{CUDA_HOME|CUDA_PATH|CUDAHOME|CUDA_ROOT|CUDA_INSTALL_PATH} {environment variable |env variable |variable |}{is not set|not set|is not defined|does not exist|is None|must be set|not found}"
#         reported: "OSError: CUDA_HOME environment variable is not set. Please set it to your CUDA install root."
#         source:
#           - https://github.com/pytorch/pytorch/blob/70d99e998b4955e0049d13a98d77ae1b14db1f45/torch/utils/cpp_extension.py
#           - https://github.com/deepspeedai/DeepSpeed/blob/edaa7221267243c7be7fb49c5d5f5c4fb97b4641/op_builder/builder.py
#       - match: "{Cannot find CUDA_HOME|Could not find CUDA_HOME|CUDA_HOME could not be found|Could not find CUDA installation|Cannot find CUDA installation|assert CUDA_HOME is not None|CUDA was not found on the system, please set}"
#         reported: "RuntimeError: Cannot find CUDA_HOME. CUDA must be available to build the package."
#         source:
#           - https://github.com/thu-ml/SageAttention/issues/179
#           - https://github.com/pytorch/pytorch/blob/70d99e998b4955e0049d13a98d77ae1b14db1f45/torch/utils/cpp_extension.py
#       - match: "{get_cuda_bare_metal_version|check_cuda_torch_binary|CUDA_HOME +|join(CUDA_HOME} ...... {NoneType and str|not NoneType}"
#         reported: "in get_cuda_bare_metal_version\nTypeError: unsupported operand type(s) for +: 'NoneType' and 'str'"
#         source: https://github.com/EleutherAI/gpt-neox/issues/559
#       - match: "{CUDA variable|CUDA_DIR|CUDA_TOOLKIT_PATH|CUDA_INSTALL_DIR|CUDADIR|NVCC} {is not defined|is not set|must be set|is undefined}"
#         rank: vague
#         reported: "runtime.mk:12: *** CUDA variable is not defined, aborting build.  Stop."
#         source: https://github.com/flexflow/flexflow-train/issues/6
#       - match: "{CUDA SDK cannot be found|Could not find CUDA in standard locations|ERROR: Dependency cuda not found}"
#         rank: vague
#         reported: "meson.build:12:0: ERROR: Dependency \"cuda\" not found"
#         source:
#           - https://github.com/Rust-GPU/rust-cuda/blob/946c91f080770f30d42d7c706ac8185969274073/crates/cust_raw/build/cuda_sdk.rs
#           - https://github.com/Narsil/bindgen_cuda/blob/a6b0c891be8ebefb55600d46d8a77a358adc3913/src/lib.rs
#           - https://github.com/mesonbuild/meson/blob/cd1a097e10d3a16062772c985a0dfdd6f5d824bf/mesonbuild/dependencies/detect.py
#       - match: "{No CUDA toolkit found. gsplat will be disabled|No CUDA toolkit found. NerfAcc will be disabled|No CUDA toolkit found. Inference render will be disabled|Not found CUDA runtime, please use export CUDA_HOME}"
#         rank: vague
#         reported: "gsplat: No CUDA toolkit found. gsplat will be disabled."
#         source: ["https://github.com/nerfstudio-project/gsplat/blob/main/gsplat/cuda/_backend.py", "https://github.com/nerfstudio-project/nerfacc/issues/89", "PaddlePaddle 3.3"]
#     remedies:
#       - id: cuda-path
#         when: {platform: not windows, mentions: [CUDA SDK cannot be found, CUDA in standard locations, Dependency cuda not found]}
#         text: >-
#           Meson and Rust's build scripts read `CUDA_PATH`. If a toolkit is installed, name its folder.
#         source: https://github.com/mesonbuild/meson/blob/cd1a097e10d3a16062772c985a0dfdd6f5d824bf/mesonbuild/dependencies/cuda.py
#         command: export CUDA_PATH=${CUDA_HOME:-/usr/local/cuda}
#       - id: no-isolation
#         when: {mentions: pip-build-env}
#         text: >-
#           pip built the package with a PyTorch of its own, which may be CPU-only. Install a CUDA build of PyTorch,
#           then repeat your `pip install` with `--no-build-isolation`.
#         source: https://github.com/facebookresearch/sam2/blob/2b90b9f5ceec907a1c18123530e92e794ad901a4/INSTALL.md
#       - found-here
#       - windows-home
#       - devel-image
#       - module
#       - usual-folder
#       - id: ide-path
#         when: {mentions: [NerfAcc, gsplat]}
#         text: >-
#           If it works in a terminal but not in PyCharm or a service, that has another `PATH`. Copy the terminal's
#           `PATH` into its environment variables.
#         source: https://github.com/nerfstudio-project/nerfacc/issues/208
#       - conda-for-torch
#       - conda-fitting
#       - archive
#       - install
#       - id: cpu-only-torch
#         text: >-
#           If the variable is set, ask PyTorch for its CUDA version. `None` means a CPU-only build: install a CUDA
#           build, and give pip `--no-build-isolation` so that the package is built with it.
#         command: python -c "import torch; print(torch.version.cuda)"
#         source: https://github.com/pytorch/pytorch/blob/70d99e998b4955e0049d13a98d77ae1b14db1f45/torch/utils/cpp_extension.py
#   - id: dll-folder
#     title: dlib cannot find the CUDA Toolkit's folder
#     cause: dlib's `__init__.py` works out the toolkit's `bin` from where cuDNN was at build time, and that folder is not there.
#     signatures:
#       - match: "add_lib_to_dll_path ...... FileNotFoundError: [WinError {2|3}]"
#         reported: "in add_lib_to_dll_path\nFileNotFoundError: [WinError 2] The system cannot find the file specified"
#         source: https://github.com/davisking/dlib/pull/2515
#     remedies:
#       - id: folder-in-code
#         text: In dlib's `__init__.py`, which the traceback names, give `os.add_dll_directory` the toolkit's `bin` folder.
#         source: https://github.com/davisking/dlib/pull/2515
#   - id: lmdeploy
#     title: "LMDeploy: Can not find $env:CUDA_PATH"
#     cause: On Windows, LMDeploy loads CUDA's libraries from the toolkit that `CUDA_PATH` names, and that is not set.
#     signatures:
#       - match: "Can not find $env:CUDA_PATH"
#         reported: "AssertionError: Can not find $env:CUDA_PATH"
#         source: https://github.com/InternLM/lmdeploy/issues/2586
#     remedies:
#       - id: newer-lmdeploy
#         text: Upgrade LMDeploy. Since mid-2026 it takes the libraries that PyTorch brings. It still needs an NVIDIA GPU.
#         command: pip install --upgrade lmdeploy
#         source: https://github.com/InternLM/lmdeploy/pull/4628
#       - id: toolkit-sets-it
#         text: If you must keep that release, install the CUDA Toolkit, which sets `CUDA_PATH`, and open a new terminal.
#         source: https://github.com/InternLM/MindSearch/issues/131
#   - id: stale-cuda-path
#     title: "WinError 2 or 3: the system cannot find the toolkit's folder"
#     cause: The package looks for DLLs under `CUDA_PATH`, which names a toolkit that is not there.
#     signatures:
#       - match: "FileNotFoundError: [WinError {2|3}] ...... : {C|D|E}:/Program Files/NVIDIA GPU Computing Toolkit/CUDA"
#         rank: vague
#         reported: "FileNotFoundError: [WinError 3] The system cannot find the path specified: 'C:/Program Files/NVIDIA GPU Computing Toolkit/CUDA/v11.2/bin'"
#         source: https://github.com/abetlen/llama-cpp-python/issues/1077
#     remedies:
#       - id: mend-cuda-path
#         text: >-
#           In Windows' environment variables, set `CUDA_PATH` to the folder of the toolkit that you have, without `bin`.
#           Then open a new terminal.
#         source: https://github.com/abetlen/llama-cpp-python/blob/main/llama_cpp/_ctypes_extensions.py
#   - id: empty-variable
#     title: "-gencode: not found"
#     cause: >-
#       The script's variable for nvcc is empty, mostly because it searched `PATH` and found none. So the shell takes
#       nvcc's first option for the command.
#     signatures:
#       - "{-gencode|-ccbin|: gencode|: ccbin|-Xcompiler|-Xptxas}: {not found|command not found|No such file or directory}"
#     remedies:
#       - found-here
#       - devel-image
#       - usual-folder
#       - id: set-nvcc
#         text: If `nvcc --version` works, find the Makefile's variable for it, mostly `NVCC`, and run `make NVCC=nvcc`.
#         source: https://github.com/sampepose/flownet2-tf/issues/73
#       - conda-fitting
#       - archive
#       - install
#   - id: helper-not-found
#     title: "{helper|cicc}: not found"
#     cause: >-
#       nvcc starts, but not {helper|cicc}, which it looks for relative to its own path. Either nvcc was linked or
#       copied out of its toolkit, as into `/usr/local/bin`, or the toolkit is incomplete.
#     signatures:
#       - "<helper:cicc|cudafe++|fatbinary|nvlink|ptxas>{: not found| not found|: command not found|: No such file or directory}"
#     remedies:
#       - id: follow-link
#         when: {platform: not windows}
#         text: If the nvcc on `PATH` is a link, use the toolkit that it leads to.
#         command: |-
#           export CUDA_HOME=$(dirname "$(dirname "$(readlink -f "$(command -v nvcc)")")")
#           export PATH=$CUDA_HOME/bin:$PATH
#       - usual-folder
#       - id: reinstall
#         text: >-
#           cicc belongs in the toolkit's `nvvm/bin`, and the other helpers beside nvcc in `bin`. If one is missing
#           there, install the whole toolkit again.
#         source: https://github.com/OE4T/meta-tegra/issues/18
#   - id: libdevice
#     title: "nvcc fatal: Path to libdevice library not specified"
#     cause: >-
#       nvcc finds the rest of its toolkit through `nvcc.profile`, in its own folder. The nvcc that ran is a link or a
#       copy outside the toolkit, as in `/usr/bin` or `/usr/local/bin`.
#     signatures:
#       - match: Path to libdevice library not specified
#         reported: "nvcc fatal   : Path to libdevice library not specified"
#         source:
#           - https://github.com/facebookarchive/caffe2/issues/410
#           - https://github.com/CharlesShang/DCNv2/issues/110
#     remedies:
#       - found-here
#       - usual-folder
#       - follow-link
#   - id: none-here
#     title: The doctor finds no nvcc
#     cause: No CUDA Toolkit is on `PATH` or in the usual folders. You need one to compile CUDA code, but not to run wheels.
#     remedies:
#       - module
#       - conda-fitting
#       - archive
#       - devel-image
#       - id: only-wheels
#         text: If you only run Python packages, name their Python with `casebook doctor --python`. They need no nvcc.
#         source: casebook doctor --help
#   - id: off-path
#     title: The doctor finds nvcc, but not on PATH
#     cause: The toolkit is installed. Its installer leaves it to you to add the `bin` folder to `PATH`.
#     remedies:
#       - id: add-to-path
#         when: {platform: not windows}
#         text: Put it first on `PATH`. Add the line to `~/.bashrc` to keep it.
#         command: export PATH={nvcc_dir}:"$PATH"
#         source: torch/utils/cpp_extension.py, PyTorch 2.11
#       - id: add-to-windows-path
#         when: {platform: windows}
#         text: Put it first on `PATH`, in a Command Prompt.
#         command: set "PATH={nvcc_dir};%PATH%"
#         source: https://github.com/primesearch/mfaktc/pull/73
#   - id: bad-cuda-home
#     title: The doctor finds no toolkit in CUDA_HOME
#     cause: Build scripts trust `CUDA_HOME` before `PATH`. It must be one folder, with no quotes, that holds `bin/nvcc`.
#     remedies:
#       - id: set-home
#         when: {platform: not windows}
#         text: Replace its value by the folder of this machine's toolkit, here and where it is set.
#         command: export CUDA_HOME={cuda_home}
#         source: torch/utils/cpp_extension.py, PyTorch 2.11
#       - id: set-windows-home
#         when: {platform: windows}
#         text: Replace its value by the folder of this machine's toolkit, in a Command Prompt.
#         command: set "CUDA_HOME={cuda_home}"
#         source: torch/utils/cpp_extension.py, PyTorch 2.11
#       - id: unset-home
#         when: {cuda_home: unknown}
#         text: With no toolkit, remove the variable, here and where it is set.
#         command: unset CUDA_HOME
#         source: torch/utils/cpp_extension.py, PyTorch 2.11
#       - conda-fitting
#       - id: remove-home
#         when: {platform: windows}
#         text: Remove `CUDA_HOME` in the system's settings. NVIDIA's installer sets `CUDA_PATH`, which PyTorch reads too.
#         source: torch/utils/cpp_extension.py, PyTorch 2.11
# symptoms:
#   - nvidia-smi works but nvcc does not
#   - nvcc is missing
#   - installed CUDA but the terminal cannot find the compiler
#   - torch.cuda.is_available is True but pip cannot build the extension
#   - where is nvcc and what should CUDA_HOME be
#   - nvcc works for me but not with sudo
#   - no nvcc in my docker image or conda environment
# ---

# %%
from cuda_casebook import Case

case = Case("nvcc-not-found")

# %% [markdown]
# ## Symptom
#
# The folder `tools` stands for `/usr/bin` on a machine where the toolkit is installed somewhere else. It has the
# host compiler and no nvcc.

# %%
case.run("mkdir -p tools && ln -sf $(command -v gcc g++ as ld) tools")
case.reproduce(
    "PATH=$PWD/tools nvcc hello.cu -o hello", expect="nvcc: command not found", symptom="nvcc is not on `PATH`"
)

# %% [markdown]
# A Makefile usually ignores `PATH`. Without `CUDA_HOME` it falls back on the place where its author had CUDA:

# %%
case.show("Makefile")
case.reproduce(
    "env -u CUDA_HOME make",
    expect="nvcc: (No such file or directory|Command not found)",
    symptom="a Makefile's default folder",
)

# %% [markdown]
# A script that searches `PATH` is left with an empty variable, and runs nvcc's first option:

# %%
case.show("compile.sh")
case.reproduce(
    "PATH=$PWD/tools $BASH compile.sh", expect="-gencode: command not found", symptom="an empty variable for nvcc"
)

# %% [markdown]
# `CUDA_HOME` can also be set and still be wrong. It outlives the toolkit that it named.
# `export CUDA_HOME=$CUDA_HOME:/usr/local/cuda` treats it as a list, and leaves a colon in front. Quotes become part of
# the value in Windows' `set` and in Docker's `--env-file`.

# %%
case.reproduce(
    "CUDA_HOME=/opt/lab/cuda-11.8 python build.py 2>&1 | tail -n 1",
    expect="No such file or directory: '/opt/lab",
    symptom="a stale `CUDA_HOME`",
)
case.reproduce(
    "CUDA_HOME=:$CUDA_HOME python build.py 2>&1 | tail -n 1",
    expect="No such file or directory: ':",
    symptom="a colon in `CUDA_HOME`",
)
case.reproduce(
    "CUDA_HOME=\"'$CUDA_HOME'\" python build.py 2>&1 | tail -n 1",
    expect="No such file or directory: \"'.*'/bin/nvcc",
    symptom="quotes in `CUDA_HOME`",
)

# %% [markdown]
# Linking nvcc alone into a folder on `PATH` is no cure. nvcc looks for its headers and helpers beside the name by which
# it was called. So it misses `cuda_runtime.h`, or, if the build names the headers' folder, its first helper:

# %%
case.run("mkdir -p linked && ln -sf $CUDA_HOME/bin/nvcc linked", symptom="a link to nvcc")
case.reproduce(
    "PATH=$PWD/linked:$PWD/tools nvcc -I$CUDA_HOME/include hello.cu -o hello_linked",
    expect=r"(cicc|cudafe\+\+): (command )?not found",
    symptom="a link to nvcc",
)

# %% [markdown]
# ## Cause
#
# Three different things are called "CUDA", and only one of them compiles:
#
# | What you installed | What it gives you | nvcc |
# |---|---|---|
# | The driver | `nvidia-smi`, and the means to run programs | no |
# | PyTorch from pip, conda's `cudatoolkit`, a `runtime` Docker image | libraries | no |
# | The CUDA Toolkit, conda's `cuda-nvcc`, a `devel` Docker image | compiler and headers | yes |
#
# `CUDA_HOME` is right when this works:

# %%
case.run('"$CUDA_HOME/bin/nvcc" --version | grep release', expect=r"release \d+\.\d+")

# %% [markdown]
# ## Fix
#
# ### Name the toolkit
#
# The first line takes the toolkit away, and keeps its folder in `$toolkit`. The second is the fix:

# %%
case.verify(
    "toolkit=$CUDA_HOME; unset CUDA_HOME; PATH=$PWD/tools\n"
    "export CUDA_HOME=$toolkit CUDA_PATH=$toolkit PATH=$toolkit/bin:$PATH\n"
    "nvcc hello.cu -o hello && ./hello",
    expect=r"built by nvcc \d+\.\d+",
    proves="found-here",
    given={"cuda_home": "$toolkit"},
)
case.verify(
    "PATH=$CUDA_HOME/bin:$PWD/tools $BASH compile.sh && ./hello_sh",
    expect=r"built by nvcc \d+\.\d+",
    symptom="an empty variable for nvcc",
)

# %% [markdown]
# make takes the folder as an argument too. Give one folder, without `/bin`, a colon or inner quotes:

# %%
case.verify(
    "env -u CUDA_HOME make CUDA_HOME=$CUDA_HOME && ./hello_make",
    expect=r"built by nvcc \d+\.\d+",
    symptom="a Makefile's default folder",
)

# %% [markdown]
# ### Set a wrong `CUDA_HOME` anew
#
# A working nvcc tells where it is, even from behind a wrapper script. The same line mends a folder that is gone, a colon
# and quotes:

# %%
case.verify(
    "export CUDA_HOME=/opt/lab/cuda-11.8\n"
    "export CUDA_HOME=$(nvcc --dryrun -E -x cu /dev/null 2>&1 | sed -n 's|.* _HERE_=\\(.*\\)/bin$|\\1|p')\n"
    "python build.py && echo compiled",
    expect="^compiled",
    symptom="a stale `CUDA_HOME`",
    proves="from-nvcc",
)
case.verify(
    "export CUDA_HOME=:$CUDA_HOME\n"
    "export CUDA_HOME=$(nvcc --dryrun -E -x cu /dev/null 2>&1 | sed -n 's|.* _HERE_=\\(.*\\)/bin$|\\1|p')\n"
    "python build.py && echo compiled",
    expect="^compiled",
    symptom="a colon in `CUDA_HOME`",
    proves="from-nvcc",
)
case.verify(
    "export CUDA_HOME=\"'$CUDA_HOME'\"\n"
    "export CUDA_HOME=$(nvcc --dryrun -E -x cu /dev/null 2>&1 | sed -n 's|.* _HERE_=\\(.*\\)/bin$|\\1|p')\n"
    "python build.py && echo compiled",
    expect="^compiled",
    symptom="quotes in `CUDA_HOME`",
    proves="from-nvcc",
)

# %% [markdown]
# ### Follow the link

# %%
case.verify(
    "PATH=$PWD/linked:$PWD/tools:/usr/bin\n"
    'export CUDA_HOME=$(dirname "$(dirname "$(readlink -f "$(command -v nvcc)")")")\n'
    "export PATH=$CUDA_HOME/bin:$PATH\n"
    "nvcc -I$CUDA_HOME/include hello.cu -o hello_linked && ./hello_linked",
    expect=r"built by nvcc \d+\.\d+",
    symptom="a link to nvcc",
    proves="follow-link",
)

# %% [markdown]
# ### Install a toolkit
#
# Pick [a release that your driver runs](../reference/compatibility.md), and for an extension
# [the major version that PyTorch was built with](extension-cuda-version-mismatch.md) (not run here).
#
# ## Not your problem?
#
# - CMake says `No CMAKE_CUDA_COMPILER could be found`: [it has its own variables](cmake-cuda-compiler-not-found.md).
# - nvcc starts, and the missing program is `gcc` or `cl.exe`: [the host compiler is not found](host-compiler-not-found.md).
# - An nvcc is found, but not the one you installed: [two toolkits are mixed](mixed-toolkit-installations.md).
# - The path in the message has `pip-build-env`: [pip built with a PyTorch of its own](build-isolation-hides-torch.md).
# - `CUDA_HOME` is set and PyTorch says that it is not: that PyTorch is [a CPU build](cpu-only-build.md).
# - TensorFlow, JAX or Numba misses `libdevice` or `ptxas`: see [XLA's compiler files](libdevice-not-found.md).
#
# ## References
#
# - [apex issue 368](https://github.com/NVIDIA/apex/issues/368): the stray colon, in a real build.
# - [extension-cpp issue 26](https://github.com/pytorch/extension-cpp/issues/26): PyTorch's message, and `CUDA_HOME` as its fix.
