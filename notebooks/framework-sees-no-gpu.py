# ---
# title: torch.cuda.is_available() is False, or a program says only that it found no GPU
# stage: setup
# reproduction: analogue
# environment: torch-2.11
# cause: >-
#   The program finds no GPU and does not say why. Its framework is a CPU build, the NVIDIA driver is missing or too old
#   for it, or the GPU is hidden from this process.
# tell: The message names no CUDA error. The program asked whether there is a GPU, and passes on only the "no".
# answers:
#   - id: pytorch
#     title: The program finds no GPU
#     when: {mentions: [not +rocm, not /opt/rocm, not Radeon, not amdgpu, not vulkan, not opencl, not wgpu]}
#     signatures:
#       - match: 0 active drivers ([]). There should only be one
#         rank: vague
#       - match: "{ProcessGroupNCCL is only supported with GPUs|FSDP needs a non-CPU accelerator device|Cannot access accelerator device when none is available}"
#         rank: vague
#         reported: "ValueError: ProcessGroupNCCL is only supported with GPUs, no GPUs found!"
#         source: PyTorch 2.11
#       - match: "{RuntimeError|AssertionError|ValueError|NotImplementedError|OSError|SystemError|Exception}: {CUDA is not avail|CUDA not avail|CUDA unavailable|CUDA is unavailable|CUDA is required|No GPU found|No GPUs found|No GPU available|No GPUs available|No GPU detected|GPU is not available|GPU not available|GPU is required}"
#         rank: vague
#         reported: "AssertionError: CUDA unavailable, invalid device 0 requested"
#         source:
#           - https://github.com/WongKinYiu/yolov7/issues/1248
#           - https://github.com/yihong-chen/neural-collaborative-filtering/issues/1
#           - transformers 5.27
#       - match: "assert{ |(}torch.cuda.is_available() ...... AssertionError"
#         rank: vague
#         reported: "    assert torch.cuda.is_available()\nAssertionError"
#         source: https://github.com/bitsandbytes-foundation/bitsandbytes/blob/main/examples/xpu/benchmark_paged_memory.py
#       - match: "{A GPU is needed for quantization|GPU is required to quantize|quantization requires a CUDA GPU|torch.cuda.is_available() should be True but is False}"
#         rank: vague
#         reported: "RuntimeError: No GPU found. A GPU is needed for quantization."
#         source: [transformers 5.27, diffusers 0.43]
#       - match: "{No supported gpu backend found|CUDAAccelerator can not run on your system}"
#         rank: vague
#         reported: "MisconfigurationException: No supported gpu backend found!"
#         source: https://github.com/Lightning-AI/pytorch-lightning/blob/master/src/lightning/fabric/connector.py
#       - match: "You requested {gpu|GPUs}: ... But your machine only has: []"
#         rank: vague
#         reported: "MisconfigurationException: You requested gpu: [0] But your machine only has: []"
#         source: https://github.com/Lightning-AI/pytorch-lightning/blob/master/src/lightning/fabric/utilities/device_parser.py
#       - match: "Invalid CUDA ...... torch.cuda.is_available(): False"
#         rank: vague
#         reported: "ValueError: Invalid CUDA 'device=0' requested. torch.cuda.is_available(): False"
#         source: Ultralytics 8.4
#       - match: Torch is not able to use GPU
#         rank: vague
#         reported: "RuntimeError: Torch is not able to use GPU; add --skip-torch-cuda-test"
#         source: https://github.com/AUTOMATIC1111/stable-diffusion-webui/issues/3157
#       - match: "{Unsloth cannot find any torch accelerator|Unsloth: No NVIDIA GPU found}"
#         rank: vague
#         reported: "NotImplementedError: Unsloth cannot find any torch accelerator? You need a GPU."
#         source: [unsloth_zoo 2026.10, Unsloth 2025.3]
#       - match: "{CUDA is not avail|CUDA not avail|CUDA is unavailable|CUDA isn't available|CUDA is not detected|CUDA not detected|CUDA was requested but is not available}"
#         rank: warning
#       - match: "{torch.cuda.is_available()|torch.cuda.is_available|CUDA available|CUDA is available|GPU available}{:| is| returns| return| returned| ->|} False"
#         rank: warning
#         reported: "GPU available: False, used: False"
#         source: https://github.com/Lightning-AI/pytorch-lightning/blob/master/src/lightning/pytorch/trainer/setup.py
#       - match: "{Neither CUDA nor MPS are available|Can't initialize NVML|No CUDA runtime is found, using CUDA_HOME|is set as true but no accelerator is found}"
#         rank: warning
#         reported: Neither CUDA nor MPS are available - defaulting to CPU.
#         source: [EasyOCR 1.7, PyTorch 2.11]
#       - match: "{No GPU|No GPUs|No NVIDIA GPU|No NVIDIA GPUs|No visible GPU} {found|detected|available|is found|was found|is available|was detected}"
#         rank: warning
#         reported: "WARNING: No visible GPU is found, setting device to CPU."
#         source: [https://github.com/dmlc/xgboost/blob/master/src/context.cc, Ultralytics 8.4]
#       - match: your CUDA device is not set properly
#         rank: warning
#         reported: You are using GPU version Paddle, but your CUDA device is not set properly.
#         source: https://github.com/PaddlePaddle/Paddle/issues/46492
#       - match: "{AssertionError: CPU training is not allowed|Torch device type CUDA did not initialise}"
#         rank: vague
#         reported: "AssertionError: CPU training is not allowed."
#         source: [https://github.com/effusiveperiscope/so-vits-svc/issues/5, https://github.com/dotnet/TorchSharp/blob/main/src/TorchSharp/Torch.cs]
#       - match: "uses TorchSharp but doesn't contain a reference to libtorch-cuda"
#         rank: vague
#         reported: "This application or script uses TorchSharp but doesn't contain a reference to libtorch-cuda-12.1-win-x64"
#         source: https://github.com/dotnet/TorchSharp/blob/c20b6a1cc574d690707638a488d2583f3b8b983f/src/TorchSharp/Torch.cs
#       - match: "{Your device does not support the current version of Torch/CUDA|Unsloth currently only works on NVIDIA|Unable to proceed, no GPU resources available|Could not find an active GPU backend|No GPU or XPU found|No available GPU device found|No accelerator (CUDA,}"
#         rank: vague
#         reported: "RuntimeError: Could not find an active GPU backend"
#         source: ["https://github.com/lllyasviel/stable-diffusion-webui-forge/blob/main/modules/launch_utils.py", "https://github.com/unslothai/unsloth/blob/main/unsloth/device_type.py", "https://github.com/deepspeedai/DeepSpeed/blob/master/deepspeed/launcher/runner.py", "PyTorch 2.14, transformers 5.27, SGLang 1.0"]
#       - match: "Invalid CUDA {--device|device} 0 requested"
#         rank: vague
#         reported: "Invalid CUDA '--device 0' requested"
#         source: "https://github.com/ultralytics/yolov5/blob/master/utils/torch_utils.py"
#       - match: "mixed precision requires {a GPU|a device in} ...... (not cpu)"
#         rank: vague
#         reported: "fp16 mixed precision requires a device in ('cuda',) (not 'cpu')."
#         source: "https://github.com/huggingface/accelerate/blob/main/src/accelerate/accelerator.py"
#       - match: "{RuntimeError|AssertionError|ValueError|NotImplementedError|ImportError|Exception}: ... {Megatron requires CUDA|requires CUDA, got cpu|requires CUDA available|requires a CUDA-capable NVIDIA GPU.|is only supported on GPU.|is only supported on CUDA GPUs.|is only supported on CUDA GPUs but}"
#         rank: vague
#         reported: "RuntimeError: Bitsandbytes is only supported on CUDA GPUs."
#         source: ["https://github.com/huggingface/accelerate/blob/main/src/accelerate/utils/megatron_lm.py", "https://github.com/Lightning-AI/pytorch-lightning/blob/master/src/lightning/fabric/connector.py"]
#       - match: "Setting accelerator to CPU. If you have GPU"
#         rank: warning
#         reported: "Setting accelerator to CPU. If you have GPU or other accelerator"
#         source: "https://github.com/deepspeedai/DeepSpeed/blob/master/accelerator/real_accelerator.py"
#     remedies:
#       - id: paddle-check
#         when: {mentions: GPU version Paddle}
#         text: Paddle sees no GPU. See that `nvidia-smi` works there, and that `CUDA_VISIBLE_DEVICES` hides none. Then run its check.
#         command: python -c "import paddle; paddle.utils.run_check()"
#         source: https://github.com/PaddlePaddle/PaddleOCR/issues/9241
#       - id: unset
#         when: {hidden_by: known, scheduler: unknown, place: not cluster}
#         text: The setting `{hidden_by}` is the cause. Unset it and start again. Then take it out of the file that sets it.
#         command: unset CUDA_VISIBLE_DEVICES
#       - id: misfit-here
#         when: {framework: [pytorch, unknown], replaced: unknown}
#         text: "{torch_misfit} Install {torch_fit_name}. {torch_fit_needs}"
#         command: "pip install {torch_fit}"
#         source: https://pytorch.org/get-started/previous-versions
#       - id: replace-misfit
#         when: {framework: [pytorch, unknown]}
#         text: "{torch_misfit} Replace it with {torch_fit_name}. {torch_fit_needs}"
#         command: "pip uninstall -y {replaced} && pip install {torch_fit}"
#         source: https://pytorch.org/get-started/previous-versions
#       - id: cpu-version
#         when: {mentions: +cpu, framework: pytorch}
#         text: The `+cpu` in the log marks a CPU build. Replace it with {torch_fit_name}. {torch_fit_needs}
#         command: "pip install {torch_fit}"
#         source: https://pytorch.org/get-started/previous-versions
#       - id: torchsharp
#         when: {mentions: [TorchSharp, Torch device type CUDA]}
#         text: In .NET, reference `TorchSharp-cuda-windows` or `TorchSharp-cuda-linux` in place of `TorchSharp-cpu`.
#         source: https://github.com/dotnet/TorchSharp/blob/main/README.md
#       - id: cluster
#         when: {place: cluster}
#         text: >-
#           Run in a job that asked for a GPU (`--gres=gpu:1` in Slurm), not on the login node. Leave
#           `CUDA_VISIBLE_DEVICES` as the scheduler sets it.
#         source: https://github.com/SchedMD/slurm/blob/master/doc/html/gres.shtml
#       - id: colab
#         when: {place: notebook, platform: not windows, gpu_target: unknown}
#         text: On Colab, choose a GPU under Runtime > Change runtime type, and run the cells again.
#         source: https://github.com/googlecolab/colabtools/issues/4425
#       - id: container
#         when: {place: container, gpu_target: unknown}
#         text: >-
#           If `nvidia-smi` fails in the container, give it the GPU: `docker run --gpus all`, with the NVIDIA Container
#           Toolkit on the host. During `docker build` there is no GPU.
#         source: https://github.com/NVIDIA/cloud-native-docs/blob/main/container-toolkit/docker-specialized.md
#       - id: ask-pytorch
#         when: {framework: [pytorch, unknown]}
#         text: >-
#           If the program uses PyTorch, run this with its own Python. `None` means a CPU build. Otherwise the error names
#           the cause: no driver, a driver that is too old, or no GPU visible. Check those with `nvidia-smi`.
#         command: python -c "import torch; print(torch.version.cuda); torch.cuda.init()"
#       - id: cuda-build
#         when: {framework: [pytorch, unknown]}
#         text: If it prints `None` or says that the driver is too old, install {torch_fit_name}. {torch_fit_needs}
#         command: "pip install {torch_fit}"
#         source: https://pytorch.org/get-started/previous-versions
#       - id: no-cuda-build
#         when: {framework: [pytorch, unknown]}
#         text: "{torch_no_fit}"
#         source: https://pytorch.org/get-started/previous-versions
#       - id: doctor
#         when: {here: unknown}
#         text: >-
#           In the program's environment, this checks the build, the driver and `CUDA_VISIBLE_DEVICES`, and names the one
#           at fault. For another Python, add `--python` and its path.
#         command: casebook doctor
#         source: casebook doctor --help
#       - id: older-gpu
#         when: {gpu_target: unknown, here: unknown, framework: pytorch}
#         text: For a GTX 10 card or a V100, the build to install is {torch_old_fit_name}. {torch_old_fit_needs}
#         command: "pip install {torch_old_fit}"
#         source: https://pytorch.org/get-started/previous-versions
#       - id: ask-driver
#         text: >-
#           Run this where the program runs. If it is missing or lists no GPU, install the NVIDIA driver, or give the
#           container or job a GPU. Without an NVIDIA GPU, use the program's CPU option.
#         command: nvidia-smi
#   - id: tensorflow
#     title: TensorFlow finds no GPU
#     cause: >-
#       TensorFlow lists only the CPU. Its CUDA libraries are not installed, it is a release for Windows after 2.10, or the
#       driver gives this process no GPU.
#     signatures:
#       - match: explicitly assigned to /device:GPU:0 but available devices are
#         rank: vague
#         reported: "Operation was explicitly assigned to /device:GPU:0 but available devices are [ /job:localhost/replica:0/task:0/device:CPU:0 ]"
#         source: https://github.com/tensorflow/tensorflow/issues/55930
#       - match: Could not find any TF GPUs
#         rank: vague
#         reported: convert_graph.cc:102] Could not find any TF GPUs
#         source: https://github.com/tensorflow/tensorflow/issues/38460
#       - match: "{Num GPUs Available|Num GPUs}{:|} 0<end>"
#         rank: warning
#         reported: "Num GPUs Available:  0"
#         source: https://github.com/tensorflow/docs/blob/master/site/en/guide/gpu.ipynb
#       - match: "No OpKernel was registered to support Op Cudnn ...... Registered devices: {[CPU]|[CPU, XLA_CPU]|[CPU, XLA_CPU, XLA_GPU]}"
#         rank: vague
#         reported: "No OpKernel was registered to support Op 'CudnnRNN' with these attrs. Registered devices: [CPU]"
#         source: [https://github.com/xl-sr/CAL/issues/4, https://github.com/mozilla/DeepSpeech/issues/3494]
#       - match: "Registered devices: {[CPU]|[CPU, XLA_CPU]|[CPU, XLA_CPU, XLA_GPU]}{,|} Registered kernels: device=GPU"
#         rank: vague
#         reported: "Registered devices: [CPU], Registered kernels: device='GPU'; T in [DT_HALF]"
#         source: https://github.com/tensorflow/tensorflow/issues/20468
#       - match: "{only supports the NHWC tensor format on the CPU|Generic conv implementation only supports NHWC|Conv2DCustomBackpropInputOp only supports NHWC|Conv2DCustomBackpropFilterOp only supports NHWC}"
#         rank: vague
#         reported: The Conv2D op currently only supports the NHWC tensor format on the CPU.
#         source: [https://github.com/SummitKwan/transparent_latent_gan/issues/18, https://github.com/tensorflow/tensorflow/issues/20405]
#       - match: "_get_cuda_gpu_arch_string ...... No GPU devices found"
#         rank: vague
#         reported: "in _get_cuda_gpu_arch_string\nRuntimeError: No GPU devices found"
#         source: https://github.com/mit-han-lab/data-efficient-gans/issues/41
#       - match: "TensorFlow GPU support is not available on native Windows"
#         rank: warning
#         reported: "TensorFlow GPU support is not available on native Windows"
#         source: "TensorFlow 2.22"
#     remedies:
#       - unset
#       - cluster
#       - colab
#       - container
#       - id: tensorflow-1
#         when: {mentions: [tensorflow_core, dnnlib, with these attrs. Registered, see above for traceback, XLA_GPU]}
#         text: >-
#           For TensorFlow 1, the GPU build is `tensorflow-gpu`, and it needs the CUDA of its time. Uninstall `tensorflow`,
#           and install that with conda, as in `conda install tensorflow-gpu=1.15`.
#         source: https://github.com/mit-han-lab/data-efficient-gans/issues/41
#       - id: tensorflow-extra
#         when: {platform: not windows, mentions: not on native Windows}
#         text: On Linux or WSL 2, install the CUDA libraries that TensorFlow needs. A plain `pip install` leaves them out.
#         command: 'pip install "tensorflow[and-cuda]"'
#         source: https://github.com/tensorflow/docs/blob/master/site/en/install/pip.md
#       - id: tensorflow-windows
#         when: {platform: not linux}
#         text: On Windows itself, TensorFlow 2.10 is the last release that uses a GPU. Run a later one in WSL 2.
#         source: https://github.com/tensorflow/docs/blob/master/site/en/install/pip.md
#       - id: tensorflow-on-cpu
#         when: {mentions: [CudnnRNN, NHWC]}
#         text: >-
#           This layer runs only on a GPU. Without one, use `LSTM` or `GRU` in place of the `CuDNN` layers, and the data
#           format `NHWC` in place of `NCHW`.
#         source: https://github.com/ningshixian/Keras-Tutorial/issues/1
#       - ask-driver
#   - id: jax
#     title: JAX finds no GPU
#     cause: JAX could not start its CUDA backend. Its CUDA packages are missing, or the driver gives this process no GPU.
#     signatures:
#       - match: "{Unable to initialize backend cuda|Backend cuda failed to initialize|CUDA backend failed to initialize} ... No visible GPU devices"
#         rank: vague
#         reported: "RuntimeError: Unable to initialize backend 'cuda': FAILED_PRECONDITION: No visible GPU devices."
#         source: https://github.com/jax-ml/jax/blob/main/jax/_src/xla_bridge.py
#       - match: "{No GPU/TPU found, falling back to CPU|CUDA backend failed to initialize}"
#         rank: warning
#         reported: No GPU/TPU found, falling back to CPU. (Set TF_CPP_MIN_LOG_LEVEL=0 and rerun for more info.)
#         source: [https://github.com/jax-ml/jax/blob/main/jax/_src/xla_bridge.py, JAX 0.4.16]
#     remedies:
#       - unset
#       - cluster
#       - colab
#       - container
#       - ask-driver
#       - id: jax-cuda
#         text: If `nvidia-smi` lists the GPU and `CUDA_VISIBLE_DEVICES` does not hide it, install {jax_fit_name}.
#         command: "pip install {jax_fit}"
#         source: https://github.com/jax-ml/jax/blob/main/docs/installation.md
#       - id: no-jax-cuda
#         text: "{jax_no_fit}"
#         source: https://github.com/jax-ml/jax/blob/main/docs/installation.md
#       - doctor
#   - id: vllm
#     title: "vLLM: Failed to infer device type"
#     cause: vLLM found no device that this build of it supports. With an NVIDIA GPU, the driver did not show it one.
#     when: {mentions: [not +rocm, not /opt/rocm, not ascend, not gaudi, not neuronx]}
#     signatures:
#       - match: Failed to infer device type
#         rank: vague
#         reported: "RuntimeError: Failed to infer device type"
#         source: https://github.com/vllm-project/vllm/issues/12847
#       - match: vLLM is running on UnspecifiedPlatform
#         rank: warning
#         reported: No platform detected, vLLM is running on UnspecifiedPlatform
#         source: https://github.com/sasha0552/pascal-pkgs-ci/issues/35
#     remedies:
#       - cluster
#       - colab
#       - container
#       - ask-driver
#       - id: vllm-debug
#         text: Set this and start again. vLLM then logs why it passed over CUDA.
#         command: export VLLM_LOGGING_LEVEL=DEBUG
#         source: https://github.com/vllm-project/vllm/pull/14195
#       - doctor
#   - id: ollama
#     title: Ollama finds no GPU, and runs on the CPU
#     cause: >-
#       Ollama looks for GPUs when it starts, and found none that it can use. The driver is missing, stuck or too old, or
#       its container was given no GPU.
#     when: {mentions: [not Radeon, not ollama-rocm, "not ollama:rocm", not gfx1, not gfx9]}
#     signatures:
#       - match: "{no compatible GPUs were discovered|no nvidia devices detected|inference compute id=cpu library=cpu|inference compute id=0 library=cpu}"
#         rank: warning
#         reported: level=INFO source=gpu.go:377 msg="no compatible GPUs were discovered"
#         source: [https://github.com/ollama/ollama/issues/6840, https://github.com/ollama/ollama/blob/main/discover/types.go]
#     remedies:
#       - container
#       - id: ollama-driver
#         text: >-
#           Run this where Ollama runs; in Docker it needs `--gpus all`. Ollama needs driver 550 or newer, and 570 for a
#           GTX 900 or GTX 10 card. After an update, restart Ollama.
#         command: nvidia-smi
#         source: https://github.com/ollama/ollama/blob/main/docs/gpu.mdx
#       - id: ollama-uvm
#         when: {platform: not windows}
#         text: If the driver is fine, stop Ollama, reload this module on the Linux host, and start Ollama again.
#         command: sudo rmmod nvidia_uvm; sudo modprobe nvidia_uvm
#         source: https://github.com/ollama/ollama/blob/main/docs/troubleshooting.mdx
#       - id: ollama-debug
#         text: >-
#           Start the server with `OLLAMA_DEBUG=1` for a fuller log. Its "server config" line shows whether
#           `CUDA_VISIBLE_DEVICES` is set for it.
#         source: https://github.com/ollama/ollama/issues/13726
#   - id: any-program
#     title: The program says that it has no GPU to use
#     when:
#       mentions: [cuda, nvidia, geforce, torch, tensorflow, mxnet, catboost, Traceback, not +rocm, not /opt/rocm, not Radeon, not amdgpu,
#         not vulkan, not opencl, not wgpu, not opengl, not directml, not ollama, not to run this container, not --gpu-layers]
#     signatures:
#       - match: "{Error:|Error]|Error]:|Exception:|fatal:|what():} {no GPU|no NVIDIA GPU|no usable GPU|no valid GPU|no valid NVIDIA GPU|no compatible GPU|no compatible NVIDIA GPU|no supported GPU|no suitable GPU}{s| device| devices|} {was|were|is|are|} {found|detected|available|present}"
#         rank: vague
#         reported: "ValueError: No GPU devices detected"
#         source: [https://github.com/explosion/thinc/blob/main/thinc/util.py, https://github.com/dreamnettech/dreamtime/issues/208]
#       - match: "{Error:|Error]|Error]:|Exception:|fatal:|what():} {GPU|GPUs|GPU device|CUDA device|NVIDIA GPU|CUDA GPU} {is|are|was|} {not available|not found|not detected|unavailable|not accessible}"
#         rank: vague
#         reported: "Training service error: GPU not available. Please check your CUDA configuration"
#         source: https://github.com/microsoft/nni/issues/1919
#       - match: "{Error:|Error]|Error]:|Exception:|fatal:|what():} ... {requires|needs|requires at least|need at least} {a|an|one|1} {GPU|NVIDIA GPU|CUDA GPU|CUDA device|CUDA-enabled GPU|CUDA-capable GPU}{.| to | for | device|, but| but }"
#         rank: vague
#         reported: "MXNetError: GPU usage requires at least 1 GPU."
#         source: [https://github.com/apache/mxnet/blob/master/src/engine/threaded_engine.cc, https://github.com/glotzerlab/hoomd-blue/blob/trunk-patch/hoomd/md/FIREEnergyMinimizerGPU.cc]
#       - match: "{GPU usage requires at least 1 GPU|No supported GPUs are present|unable to initialize any GPUs|This program needs a CUDA-Enabled GPU|This program requires CUDA available}"
#         rank: vague
#         reported: This program needs a CUDA-Enabled GPU (with at least compute capability 2.0).
#         source: [https://github.com/alicevision/Meshroom/issues/197, https://github.com/rbbrdckybk/dream-factory/issues/15]
#       - match: "{no GPU|no NVIDIA GPU|no usable GPU|no valid GPU|no valid NVIDIA GPU|no compatible GPU|no compatible NVIDIA GPU|no supported GPU|no suitable GPU}{s| device| devices|} {was|were|is|are|} {found|detected|available|present}"
#         rank: warning
#         reported: No valid NVIDIA GPU found.
#         source: [https://github.com/dreamnettech/dreamtime/issues/208, https://github.com/deepjavalibrary/djl/blob/master/api/src/main/java/ai/djl/util/cuda/CudaUtils.java]
#       - match: "{CUDA|GPU|CUDA device|CUDA devices} {is|are|was|requested but|} {not available|not found|not detected|unavailable} ... {falling back to|fall back to|fallback to|using|running on|switching to|defaulting to} {the|} CPU"
#         rank: warning
#         reported: GPU not available, fall back to CPU
#         source: [https://github.com/jina-ai/clip-as-service/issues/413, https://github.com/idrl-lab/idrlnet/issues/14]
#       - match: No matching cuda flavor for
#         rank: warning
#         reported: "No matching cuda flavor for linux-x86_64 found: cu110."
#         source: https://github.com/deepjavalibrary/djl/blob/master/engines/pytorch/pytorch-engine/src/main/java/ai/djl/pytorch/jni/LibUtils.java
#       - match: "{GPU:|CUDA:} {not available|not found|not detected|unavailable}"
#         rank: warning
#         reported: "GPU: Not Available"
#         source: https://github.com/jamiepine/voicebox/issues/8
#       - match: "{Error:|-ERROR-} ...... {GPU isn't available|GPU device not found|no GPU is available}"
#         rank: vague
#         reported: "Error: train_model.cpp:738: GPU Device not found."
#         source: [https://github.com/catboost/catboost/issues/230, https://github.com/Deci-AI/infery-examples/issues/25]
#       - match: "No {GPU|NVIDIA} driver was found"
#         rank: warning
#         reported: "No GPU driver was found on your computer."
#         source: https://github.com/wladradchenko/wunjo.wladradchenko.ru/issues/23
#     remedies:
#       - unset
#       - misfit-here
#       - replace-misfit
#       - cpu-version
#       - cluster
#       - colab
#       - container
#       - id: djl
#         when: {mentions: No matching cuda flavor}
#         text: This release of DJL has no library for your CUDA, and takes its CPU one. Use a release and a CUDA that fit each other.
#         source: https://github.com/deepjavalibrary/djl/blob/master/engines/pytorch/pytorch-engine/src/main/java/ai/djl/pytorch/jni/LibUtils.java
#       - id: python-program
#         when: {framework: [pytorch, unknown], mentions: [torch, Traceback]}
#         text: >-
#           If the program uses PyTorch, run this with its own Python. `None` means a CPU build. Otherwise the error names
#           the cause.
#         command: python -c "import torch; print(torch.version.cuda); torch.cuda.init()"
#         source: torch/cuda/__init__.py, PyTorch 2.11
#       - id: then-cuda-build
#         when: {framework: pytorch}
#         text: If it prints `None` or says that the driver is too old, install {torch_fit_name}. {torch_fit_needs}
#         command: "pip install {torch_fit}"
#         source: https://pytorch.org/get-started/previous-versions
#       - id: then-tensorflow
#         when: {framework: tensorflow, platform: not windows}
#         text: If `nvidia-smi` lists the GPU, install the CUDA libraries that TensorFlow needs.
#         command: 'pip install "tensorflow[and-cuda]"'
#         source: https://github.com/tensorflow/docs/blob/master/site/en/install/pip.md
#       - ask-driver
#       - id: newer-driver
#         text: If `nvidia-smi` lists the GPU, update the driver. Many programs take a driver that is too old for no GPU at all.
#         source: https://github.com/alicevision/Meshroom/issues/197
#       - doctor
#   - id: needs-cupy
#     title: spaCy or Chainer cannot use the GPU
#     cause: They reach the GPU through CuPy, which is not installed or does not load.
#     signatures:
#       - match: "{Cannot use GPU, CuPy is not installed|CUDA environment is not correctly set up}"
#         rank: vague
#         reported: "ValueError: Cannot use GPU, CuPy is not installed"
#         source: [https://github.com/explosion/thinc/blob/main/thinc/util.py, https://github.com/chainer/chainer/blob/master/chainer/backends/cuda.py]
#     remedies:
#       - id: import-cupy
#         text: If this finds no module, install the CuPy for your CUDA, such as `cupy-cuda12x`. Any other error names the cause.
#         command: python -c "import cupy; print(cupy.cuda.runtime.getDeviceCount())"
#         source: https://github.com/cupy/cupy/blob/main/docs/source/install.rst
#       - ask-driver
#   - id: julia
#     title: CUDA.jl could not find a CUDA runtime
#     cause: CUDA.jl chooses its CUDA when it is precompiled. Mostly there was no driver then, as on a login node.
#     signatures:
#       - match: "{CUDA.jl could not find an appropriate CUDA runtime|JLLs were precompiled without an NVIDIA driver|Error: No CUDA Runtime library found}"
#         reported: "Error: CUDA.jl could not find an appropriate CUDA runtime to use."
#         source: [https://github.com/JuliaGPU/CUDA.jl/blob/main/CUDACore/src/initialization.jl, https://github.com/JuliaGPU/CUDA.jl/issues/1808]
#     remedies:
#       - id: julia-runtime
#         text: >-
#           In Julia, name a CUDA that your driver runs, as in `CUDA.set_runtime_version!(v"12.6")`. Then restart Julia on
#           the machine with the GPU.
#         source: https://github.com/JuliaGPU/CUDA.jl/blob/main/CUDACore/src/initialization.jl
#       - ask-driver
#   - id: does-not-start
#     title: The doctor finds that a framework crashes, hangs or fails as it starts
#     cause: >-
#       The build suits this machine, and no library is missing or shadowed. What is left is a damaged install, or a fault
#       that the message itself names.
#     remedies:
#       - id: same-again
#         text: Install this very build again. Nothing else in the environment changes.
#         command: "pip install --force-reinstall --no-deps {reinstall}"
#         source: pip install --help
#       - id: report-it
#         text: >-
#           Try the framework in a new virtual environment. If it fails there too, send its authors the message and what
#           this prints.
#         command: casebook doctor --report
#         source: casebook doctor --help
# symptoms:
#   - PyTorch, TensorFlow or Keras is not using my GPU
#   - the GPU is not being used or utilized at all
#   - the model runs on the CPU instead of the GPU
#   - torch.cuda.is_available() returns False
#   - PyTorch cannot see or does not detect my GPU although nvidia-smi shows it
#   - CUDA is installed but Python says no GPU found
#   - TensorFlow or JAX cannot find the GPU
#   - no GPU is found in a Jupyter notebook
#   - the graphics card is not used by torch and training runs on the CPU
#   - TensorFlow list_physical_devices returns an empty list and no GPU is detected
#   - jax.devices() shows only the CPU
#   - Ollama does not find the NVIDIA card and falls back to the CPU
#   - Stable Diffusion or ComfyUI is not able to use the GPU
#   - GPU no longer detected after an upgrade
#   - GPU works in the terminal but not in Jupyter or another environment
# ---

# %%
from cuda_casebook import Case

case = Case("framework-sees-no-gpu")

# %% [markdown]
# ## Symptom
#
# The machine has a GPU, yet the program runs on the CPU, with a warning at most. Here an empty
# `CUDA_VISIBLE_DEVICES` is the cause, but nothing in the output says so.

# %%
case.show("train.py")
case.reproduce(
    "CUDA_VISIBLE_DEVICES= python train.py",
    expect=["CUDA is not available", "sum: 6 on cpu"],
    fails=False,
    needs="gpu",
    symptom="PyTorch falls back to the CPU",
)

# %% [markdown]
# A package that cannot do without a GPU stops, each in its own words. These are Triton's:

# %%
case.reproduce(
    'CUDA_VISIBLE_DEVICES= python -c "import triton; triton.runtime.driver.active" 2>&1 | tail -n 1',
    expect="0 active drivers",
    needs="gpu",
    symptom="Triton stops",
)

# %% [markdown]
# ## Cause
#
# `torch.cuda.is_available()` gives `False` for every fault. `casebook doctor` finds out which it is. By hand it takes
# two commands. Run them where the program runs: in the same container or job, and with the same Python.
#
# ### 1. Does the driver see the GPU?

# %%
case.run(
    "nvidia-smi --query-gpu=name,driver_version --format=csv",
    expect=r", \d+\.\d+",
    symptom="PyTorch falls back to the CPU",
    proves="ask-driver",
)

# %% [markdown]
# If this fails, no Python package helps. Either [the driver is not loaded](driver-not-loaded.md), or
# [this machine or container has none](insufficient-driver.md).
#
# ### 2. What does PyTorch say when it must use the GPU?
#
# `torch.cuda.init()` raises the error that `is_available()` keeps to itself. With the GPU hidden:

# %%
case.run(
    "export CUDA_VISIBLE_DEVICES=\n"
    'python -c "import torch; print(torch.version.cuda); torch.cuda.init()" 2>&1 | grep -E "^([0-9]|RuntimeError)"',
    expect=[r"^\d+\.\d", "No CUDA GPUs are available"],
    fails=True,
    needs="gpu",
    proves="ask-pytorch",
)

# %% [markdown]
# This page cannot remove or downgrade a driver. So it puts a stand-in before the real `libcuda.so.1`: an empty file,
# and then a library that claims CUDA 11.4. PyTorch and its messages are the real ones.

# %%
case.run(
    "mkdir -p none old && touch none/libcuda.so.1 && gcc -shared -fPIC -DVERSION=11040 stand_in.c -o old/libcuda.so.1"
)
case.run(
    'LD_LIBRARY_PATH=none python -c "import torch; torch.cuda.init()" 2>&1 | grep -o "RuntimeError: [^.]*"',
    expect="Found no NVIDIA driver",
    fails=True,
)
case.run(
    'LD_LIBRARY_PATH=old python -c "import torch; torch.cuda.init()" 2>&1 | grep -o "RuntimeError: [^.]*"',
    expect="driver on your system is too old",
    fails=True,
)

# %% [markdown]
# ## Fix
#
# | The second command prints | Cause | What to do |
# |---|---|---|
# | `None`, and "Torch not compiled with CUDA enabled" | [A CPU build](cpu-only-build.md) | Install [the build that fits](../reference/builds.md) |
# | "The NVIDIA driver on your system is too old" | [A build too new for the driver](insufficient-driver.md) | Install [the build that fits](../reference/builds.md), or update the driver |
# | "Found no NVIDIA driver" | [No driver here](insufficient-driver.md) | Install it, or start the container with `--gpus all` |
# | "No CUDA GPUs are available" | [The GPU is hidden](no-cuda-device.md) | See below |
# | "Error 803" or "Error 804" | [The driver's parts differ](driver-library-mismatch.md) | Paste the line into `casebook explain` |
# | "CUDA unknown error" | [The driver is stuck](unknown-error.md) | The same |
# | A version and no error | The program has another Python, or hides the GPU itself | Print `sys.executable` in it, and search it for `CUDA_VISIBLE_DEVICES` |
#
# ### Stop hiding the GPU
#
# Do this on your own machine. In a cluster's job the variable is the scheduler's: ask for a GPU there instead.

# %%
case.verify(
    "export CUDA_VISIBLE_DEVICES=\nunset CUDA_VISIBLE_DEVICES\npython train.py",
    expect="sum: 6 on cuda:0",
    needs="gpu",
    symptom="PyTorch falls back to the CPU",
    proves="unset",
    given={"hidden_by": "CUDA_VISIBLE_DEVICES="},
)

# %% [markdown]
# ## What does not work
#
# **Installing the CUDA Toolkit.** PyTorch's wheels bring their own CUDA, and the run above used no toolkit. A working
# `nvcc --version` says nothing about any of these causes.
#
# ## Not your problem?
#
# - The GPU is found, and the first operation fails with "no kernel image":
#   [the build has no code for it](wheel-lacks-gpu-architecture.md).
# - "Attempting to deserialize object on a CUDA device", and you want no GPU:
#   [load the checkpoint on the CPU](checkpoint-needs-gpu.md).
# - TensorFlow prints errors at the start, but lists the GPU: [they are harmless](harmless-cuda-warnings.md).
#
# ## References
#
# - TensorFlow, [Install with pip](https://github.com/tensorflow/docs/blob/master/site/en/install/pip.md)
# - Ollama, [Troubleshooting](https://github.com/ollama/ollama/blob/main/docs/troubleshooting.mdx)
