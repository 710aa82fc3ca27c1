# ---
# title: "CUDA out of memory (error 2, cudaErrorMemoryAllocation)"
# stage: run
# reproduction: exact
# cause: >-
#   One request is larger than what is free on the GPU. Either the request is too large, or the memory is held by your
#   earlier allocations, a framework's cache or another process.
# tell: >-
#   An allocation fails, or a library fails to start, while `nvidia-smi` shows too little free memory for it.
# errors: [cudaErrorMemoryAllocation]
# answers:
#   - id: allocation
#     cause: >-
#       One request is larger than what is free on the GPU. Either the request is too large, or the memory is held by
#       earlier allocations, a framework's cache or another process.
#     signatures:
#       - "{CUDA|CUDA:|CUDA ran} out of memory"
#       - match: "{Out of GPU memory trying to allocate|System is out of GPU|Cuda memory space failed to allocate}"
#         reported: System is out of GPU memory
#         source:
#           - https://github.com/JuliaGPU/CUDA.jl/blob/main/CUDACore/src/memory.jl
#           - https://github.com/blender/cycles/blob/main/src/device/device.cpp
#           - https://github.com/kokkos/kokkos/blob/develop/core/src/impl/Kokkos_Error.cpp
#       - match: Out of memory in {CUDA|cuMem|cuLaunch}
#         reported: Out of memory in CUDA queue enqueue (integrator_shade_surface)
#         source:
#           - https://github.com/blender/cycles/blob/main/src/device/cuda/queue.cpp
#           - https://github.com/blender/cycles/blob/main/src/device/cuda/util.h
#           - https://github.com/blender/cycles/blob/main/third_party/cuew/src/cuew.c
#       - match: "{cuMemAlloc|cuCtxCreate|cuDevicePrimaryCtxRetain} returned error 2{:| (}"
#         reported: "call to cuMemAlloc returned error 2: Out of memory"
#         source: https://github.com/MFlowCode/MFC/issues/989
#       - match: "{rmm::out_of_memory|std::bad_alloc: out_of_memory}"
#         reported: "MemoryError: std::bad_alloc: out_of_memory: RMM failure"
#         source: https://github.com/rapidsai/rmm/blob/main/cpp/src/error.cpp
#       - match: Out of memory error on GPU
#         reported: Out of memory error on GPU 0.
#         source: https://github.com/PaddlePaddle/Paddle/issues/42228
#       - match: CUDA OOM<end>
#         reported: CUDA OOM
#         source: https://github.com/ollama/ollama/issues/8984
#       - match: Out of memory [NV_ERR_NO_MEMORY]
#         rank: vague
#         reported: "NVRM: Check failed: Out of memory [NV_ERR_NO_MEMORY] (0x00000051)"
#         source: https://github.com/NVIDIA/open-gpu-kernel-modules/blob/main/src/nvidia/src/libraries/utils/nvassert.c
#       - match: "{CUFFT_ALLOC_FAILED|CURAND_STATUS_ALLOCATION_FAILED|CUDNN_STATUS_INTERNAL_ERROR_DEVICE_ALLOCATION_FAILED}"
#         rank: vague
#         reported: "cuFFT error: CUFFT_ALLOC_FAILED"
#         source:
#           - libtorch_cuda.so, PyTorch 2.11
#           - cudnn_graph.h, cuDNN 9
#           - https://github.com/cupy/cupy/blob/main/cupy_backends/cuda/libs/curand.pyx
#       - match: >-
#           {RESOURCE_EXHAUSTED|Resource exhausted|failed to allocate} ...... {on device ordinal|from device: CUDA}
#         rank: vague
#         reported: "RESOURCE_EXHAUSTED: Failed to allocate request for 2.00GiB on device ordinal 0"
#         source: libtensorflow_cc.so, TensorFlow 2.22
#       - match: >-
#           {ERROR: Out of GPU memory|has insufficient GPU memory|Insufficient memory on accelerator|CudaCustomAllocator
#           out of memory|cannot allocate big buffer for DAG}
#         reported: "ERROR: CudaCustomAllocator out of memory"
#         source:
#           - https://github.com/JuliaGPU/CUDA.jl/issues/1346
#           - https://github.com/ethereum-mining/ethminer/issues/994
#           - https://github.com/lammps/lammps/blob/0f4a27ad8babb4a17109688765dc49d27d88f583/src/GPU/gpu_extra.h
#           - https://github.com/3dem/relion/issues/1084
#           - https://github.com/ethereum/go-ethereum/issues/15317
#       - match: out of memory in ...... (error-code 2)
#         reported: "ERROR: out of memory in custom_allocator.cuh at line 435 (error-code 2)"
#         source: https://github.com/3dem/relion/issues/1058
#       - match: "GPU {#|}<number>: out of memory"
#         reported: "GPU #1: out of memory"
#         source:
#           - https://github.com/xmrig/xmrig-nvidia/issues/28
#           - https://github.com/KlausT/ccminer-cryptonight/issues/74
#         rank: vague
#       - match: >-
#           {[CUDA] Error gpu|failed with error <randomx_|failed with error <cryptonight_|failed with error
#           <DatasetHost} ... out of memory
#         reported: '[CUDA] Error gpu 0: <cryptonight_extra_cpu_init>:193 "out of memory"'
#         source:
#           - https://github.com/xmrig/xmrig-nvidia/issues/40
#           - https://github.com/xmrig/xmrig/issues/1693
#           - https://github.com/xmrig/xmrig-nvidia/issues/318
#       - match: "{Error [CUDA]|[CUDA] Error}: out of memory"
#         reported: "RuntimeError: Triton Error [CUDA]: out of memory"
#         source:
#           - triton/backends/nvidia/driver.c, Triton 3.9
#           - https://github.com/xmrig/xmrig-nvidia/issues/40
#       - match: CUDA initialization failure with error{:|} 2<end>
#         reported: "[TRT] Cuda initialization failure with error 2. Please check cuda installation"
#         source: https://github.com/NVIDIA/TensorRT/issues/149
#       - match: NCudaLib::TOutOfMemoryError
#         reported: "(NCudaLib::TOutOfMemoryError) Error: Out of memory. Requested 900 MB; Free 500 MB"
#         source: https://github.com/catboost/catboost/issues/2750
#       - match: "cudaSuccess (2 vs. 0)"
#         reported: "Check failed: error == cudaSuccess (2 vs. 0)"
#         source: https://github.com/BVLC/caffe/blob/master/include/caffe/util/device_alternate.hpp
#       - match: "PxgCudaDeviceMemoryAllocator {fail|failed} to allocate memory ... Result = 2<end>"
#         reported: "PxgCudaDeviceMemoryAllocator fail to allocate memory 67108864 bytes!! Result = 2"
#         source: https://github.com/Improbable-AI/walk-these-ways/issues/20
#       - match: "Failed to allocate a memory region of <number> bytes. Possibly"
#         rank: vague
#         reported: "Failed to allocate a memory region of 8388608 bytes. Possibly this is due to sharing the GPU."
#         source: https://github.com/kaldi-asr/kaldi/blob/master/src/cudamatrix/cu-allocator.cc
#       - match: "{Memory allocation error on worker|Maximum pool size exceeded (failed to allocate}"
#         rank: vague
#         reported: "XGBoostError: Memory allocation error on worker 0"
#         source: https://github.com/dmlc/xgboost/issues/11457
#       - match: "stack_like_memory_pool.h:<number>: Error: Out of memory"
#         reported: "stack_like_memory_pool.h:303: Error: Out of memory. Requested 900 MB; Free 500 MB"
#         source: https://github.com/catboost/catboost/issues/405
#       - match: "{Out of memory on device. To view more detail|The GPU failed to allocate memory}"
#         reported: "Out of memory on device. To view more detail about available memory on the GPU, use 'gpuDevice()'."
#         source: [https://github.com/vlfeat/matconvnet/issues/1137, https://github.com/vlfeat/matconvnet-fcn/issues/36]
#       - match: "{retain|configure} CUDA context (Out of memory"
#         reported: "Failed to retain CUDA context (Out of memory)"
#         source: https://github.com/blender/cycles/blob/97dbe6f57cdf4ede2d2b75ebdda507c8712edb7a/src/device/cuda/device_impl.cpp
#     remedies:
#       - id: vllm
#         when: {mentions: vllm}
#         text: >-
#           Give vLLM a lower `--max-model-len` and `--max-num-seqs`, and `--enforce-eager`. If the weights alone do not
#           fit, take a quantized model, or spread it with `--tensor-parallel-size`.
#         source: https://github.com/vllm-project/vllm/blob/main/docs/configuration/conserving_memory.md
#       - id: comfyui
#         when: {mentions: [ComfyUI, KSampler, ran out of memory on your GPU]}
#         text: Start ComfyUI with `--lowvram`, and lower the resolution, the batch size or the number of frames.
#         source: https://github.com/Comfy-Org/ComfyUI/blob/master/comfy/cli_args.py
#       - id: tensorflow-growth
#         when: {framework: tensorflow}
#         text: >-
#           TensorFlow takes nearly all GPU memory at its start, and leaves too little for libraries and other
#           processes. Let it take only what it needs.
#         command: export TF_FORCE_GPU_ALLOW_GROWTH=true
#         source: https://github.com/tensorflow/docs/blob/master/site/en/guide/gpu.ipynb
#       - id: jax-preallocation
#         when: {framework: jax}
#         text: >-
#           JAX takes 75% of the GPU's memory at its start, which can leave too little for libraries and other
#           processes. Let it allocate as it goes.
#         command: export XLA_PYTHON_CLIENT_PREALLOCATE=false
#         source: https://github.com/jax-ml/jax/blob/main/docs/gpu_memory_allocation.rst
#       - id: amrex
#         when: {mentions: [AMReX_Arena, Arena out of memory]}
#         text: >-
#           AMReX takes three quarters of the GPU's memory at its start, in each MPI rank. Add
#           `amrex.the_arena_init_size=0` to the command line, and run one rank for each GPU.
#         source: https://github.com/AMReX-Codes/amrex/issues/3189
#       - id: darknet
#         when: {mentions: [darknet]}
#         text: In Darknet, raise `subdivisions` in the `.cfg` file, up to the value of `batch`.
#         source: https://github.com/AlexeyAB/darknet/issues/6836
#       - id: miner-dag
#         when: {mentions: [ethminer, CUDAMiner, ethash, Generating DAG, buffer for DAG]}
#         text: >-
#           The whole DAG must fit into each GPU, and it grows with every epoch. If the card is large enough, enlarge
#           Windows' page file, or run one miner for each card.
#         source: https://github.com/ethereum-mining/ethminer/issues/1817
#       - id: miner-threads
#         when: {mentions: [xmrig, ccminer, cryptonight, randomx, _cpu_init]}
#         text: Lower this GPU's threads and blocks, or its intensity, in the miner's configuration. Start with half.
#         source: https://github.com/xmrig/xmrig-nvidia/issues/47
#       - id: splatting
#         when: {mentions: [distCUDA2, rasterize_gaussians]}
#         text: >-
#           At `distCUDA2`, or with an absurd size, the extensions were built for another GPU. Delete `build` in
#           `simple-knn` and `diff-gaussian-rasterization`, and reinstall both with yours in `TORCH_CUDA_ARCH_LIST`.
#         source: https://github.com/graphdeco-inria/gaussian-splatting/issues/99
#       - id: smaller
#         text: >-
#           Work on less at once: lower the batch size, the sequence length or the resolution, or take a smaller model
#           or scene.
#       - id: other-processes
#         text: >-
#           See how much is free, and who holds the rest. End a forgotten notebook or server of yours, or choose another
#           GPU with `CUDA_VISIBLE_DEVICES`.
#         command: nvidia-smi
#         source: https://github.com/tensorflow/tensorflow/issues/11812
#       - id: absurd-size
#         text: >-
#           In code of your own, print the size next to what `cudaMemGetInfo` says is free. An absurd size is a bug,
#           such as a negative `int` that became a `size_t`.
#   - id: pytorch
#     title: "torch.OutOfMemoryError: CUDA out of memory"
#     cause: >-
#       PyTorch found no room for a new tensor. The GPU's memory is taken by the model and its batch, by tensors that
#       are kept from earlier steps, or by other processes, which `nvidia-smi` lists.
#     when: {mentions: [not HIP out of memory, not XPU out of memory, not NPU out of memory]}
#     signatures:
#       - CUDA out of memory. Tried to allocate
#       - match: is reserved by PyTorch but unallocated
#         rank: vague
#       - match: >-
#           {OutOfMemoryError: CUDA out of memory|OutOfMemoryError: Allocation on device|would exceed allowed memory.
#           (out of memory)}
#         reported: "torch.OutOfMemoryError: Allocation on device"
#         source: libc10_cuda.so, PyTorch 2.11
#       - match: OutOfMemoryError Traceback (most recent call last)
#         rank: vague
#         reported: OutOfMemoryError    Traceback (most recent call last)
#         source: IPython/core/ultratb.py, IPython 9.19
#       - match: "{This error means you ran out of memory on your GPU|Exception Message: Allocation on device}"
#         reported: Allocation on device. This error means you ran out of memory on your GPU.
#         source:
#           - https://github.com/Comfy-Org/ComfyUI/issues/9715
#           - https://github.com/Comfy-Org/ComfyUI/issues/6616
#     remedies:
#       - vllm
#       - comfyui
#       - splatting
#       - smaller
#       - id: split-size
#         when: {mentions: reserved in total by PyTorch}
#         text: >-
#           If "reserved" is far above "already allocated", the cache is in pieces. Keep PyTorch from splitting its
#           large blocks.
#         command: export PYTORCH_CUDA_ALLOC_CONF=max_split_size_mb:512
#         source: https://github.com/pytorch/pytorch/issues/16417
#       - id: lighter-model
#         text: >-
#           Load the model in `bfloat16` or quantized (`load_in_4bit`), or offload it: `device_map="auto"`, in Diffusers
#           `enable_model_cpu_offload()`. To train, turn on gradient checkpointing.
#         source: the docstrings of Transformers 5.27 and Diffusers 0.43
#       - other-processes
#       - id: expandable-segments
#         when: {mentions: reserved by PyTorch but unallocated, platform: not windows}
#         text: >-
#           If what is "reserved but unallocated" is about as much as was missing, let the allocator join its pieces. Set
#           this before Python starts.
#         command: export PYTORCH_CUDA_ALLOC_CONF=${PYTORCH_CUDA_ALLOC_CONF:+$PYTORCH_CUDA_ALLOC_CONF,}expandable_segments:True
#       - id: let-go
#         text: >-
#           If memory grows with every step, keep `loss.item()` and not the tensor. Evaluate under `torch.no_grad()`.
#   - id: much-is-free
#     title: CUDA out of memory, although the message says that more than enough is free
#     cause: >-
#       The request is smaller than what is free on the GPU. Then it is often the computer's own memory that ran out, above
#       all on Windows.
#     when: {free_gib: ">=2", mentions: [not GiB allowed, not MiB allowed, not HIP out of memory]}
#     signatures:
#       - match: "CUDA out of memory. Tried to allocate <asked_mib:version> MiB ... of which <free_gib:version> GiB is free"
#         reported: "CUDA out of memory. Tried to allocate 64.00 MiB. GPU 0 has a total capacity of 12.00 GiB of which 9.10 GiB is free."
#         source: https://github.com/turboderp-org/exllamav2/issues/583
#       - match: "CUDA out of memory. Tried to allocate <asked_mib:version> MiB ... total capacity; ... allocated; <free_gib:version> GiB free"
#         reported: "CUDA out of memory. Tried to allocate 64.00 MiB (GPU 0; 8.00 GiB total capacity; 1.10 GiB already allocated; 5.20 GiB free;"
#         source: https://github.com/pytorch/pytorch/issues/40002
#     remedies:
#       - id: page-file
#         when: {platform: not linux}
#         text: On Windows, enlarge the page file (virtual memory), and close programs that hold much RAM.
#         source: https://github.com/ollama/ollama/issues/8825
#       - id: fewer-workers
#         text: Watch the system RAM while it runs. If that fills up, give the `DataLoader` fewer workers, down to `num_workers=0`.
#         source: https://github.com/pytorch/pytorch/issues/54388
#       - smaller
#       - other-processes
#   - id: own-words
#     title: A program says that it has not enough GPU memory
#     cause: The work does not fit into what is free on the GPU. A program may also say this of an allocation that failed for another reason.
#     when:
#       mentions: [cuda, gpu, nvidia, vram, ArrayFire, bytes of device memory, hashcat, "Device #", not rocm, not hipError, not Radeon, not vulkan, not directml, not Could not allocate tensor with, not WebGPU,
#         not D3D1, not OpenGL, not macOS, not Skipping tactic, not dynamic GPU memory]
#     signatures:
#       - match: "{Not enough|Insufficient} {free|available|allocatable|} {GPU memory|device memory|VRAM}"
#         rank: vague
#         reported: "Not enough GPU memory to match the features."
#         source:
#           - https://github.com/colmap/colmap/blob/main/src/colmap/feature/sift.cc
#           - https://github.com/hashcat/hashcat/blob/master/src/backend.c
#           - https://github.com/turboderp-org/exui/issues/11
#       - match: "{Failed to|Unable to|Cannot|Could not} allocate {enough|} {GPU memory|device memory|CUDA memory|memory on GPU|memory on the GPU|memory on device}"
#         rank: vague
#         reported: "Cannot allocate GPU memory with size = 1048576"
#         source:
#           - https://github.com/NVIDIA/TensorRT/blob/main/samples/common/safeCudaAllocator.h
#           - https://github.com/tpruvot/ccminer/blob/windows/crypto/wildkeccak.cu
#       - match: "{Failed to allocate|Error allocating} <amount:version> {bytes|MB|MiB|GB|GiB} {of|on|} {GPU|device memory|device cuda}"
#         rank: vague
#         reported: "RuntimeError: Failed to allocate 4096 bytes on device 'cuda:0'"
#         source:
#           - https://github.com/NVIDIA/warp/blob/main/warp/_src/context.py
#           - https://github.com/Theano/Theano/issues/851
#           - https://github.com/godweiyang/GrabGPU/issues/5
#       - match: "{GPU memory allocation failed|Device out of memory:101|CUDA ERROR: INSUFFICIENT MEMORY|insufficient memory for DAG}"
#         rank: vague
#         reported: "GPU memory allocation failed"
#         source:
#           - https://github.com/MiguelMonteiro/CRFasRNNLayer/issues/18
#           - https://github.com/arrayfire/arrayfire/issues/3094
#           - https://github.com/Lolliedieb/lolMiner-releases/issues/77
#       - match: "GPU {#|}<number>: {not enough|insufficient} {free|} memory"
#         rank: vague
#         reported: "GPU #0: not enough free memory"
#         source: https://github.com/trexminer/T-Rex/issues/1464
#       - match: Some modules are dispatched on the CPU or the disk
#         reported: "ValueError: Some modules are dispatched on the CPU or the disk. Make sure you have enough GPU RAM"
#         source: https://github.com/unslothai/unsloth/issues/1629
#       - match: Ran out of GPU memory
#         rank: vague
#         reported: Ran out of GPU memory when allocating 0 bytes
#         source: https://github.com/mesunhlf/UPC-tf/issues/4
#       - match: "No enough gpu memory for"
#         rank: vague
#         reported: "AssertionError: No enough gpu memory for kv cache."
#         source: "https://github.com/InternLM/lmdeploy/blob/main/lmdeploy/pytorch/engine/executor/base.py"
#       - match: "Critical error in pipeline: ...... CUDA allocation failed"
#         reported: "RuntimeError: Critical error in pipeline: CUDA allocation failed"
#         source: https://github.com/NVIDIA/DALI/issues/2084
#     remedies:
#       - id: colmap-matches
#         when: {mentions: [Feature matching failed, maximum number of matches]}
#         text: >-
#           COLMAP's matcher is short of GPU memory. Lower `--FeatureMatching.max_num_matches`, for instance to 10000. In
#           older releases it is `--SiftMatching.max_num_matches`.
#         source: https://github.com/colmap/colmap/blob/main/doc/faq.rst
#       - smaller
#       - other-processes
#   - id: faiss
#     title: Faiss cannot allocate GPU memory
#     cause: >-
#       Each `StandardGpuResources` takes scratch memory on the GPU, up to 1.5 GB, beside the index. That or the index did
#       not fit into what is free.
#     signatures:
#       - match: "StandardGpuResources: {alloc fail type|Faiss device allocator fail type}"
#         reported: "StandardGpuResources: alloc fail type TemporaryMemoryBuffer dev 0"
#         source: [https://github.com/facebookresearch/faiss/issues/2155, https://github.com/facebookresearch/faiss/pull/3060]
#       - match: "err == cudaSuccess failed in ... StackDeviceMemory::Stack::{Stack|getAlloc}("
#         rank: vague
#         reported: "Faiss assertion 'err == cudaSuccess' failed in char* faiss::gpu::StackDeviceMemory::Stack::getAlloc(size_t)"
#         source: [https://github.com/facebookresearch/faiss/issues/835, https://github.com/facebookresearch/faiss/issues/66]
#     remedies:
#       - id: faiss-scratch
#         text: >-
#           Make one `StandardGpuResources` for all indexes of a thread, and shrink its scratch memory before its first use:
#           `res.setTempMemory(256 * 2**20)`. Add and search in smaller batches.
#         source: https://github.com/facebookresearch/faiss/issues/736
#       - other-processes
#   - id: vllm-cache
#     title: vLLM has too little GPU memory for its KV cache
#     cause: >-
#       vLLM takes a fixed share of the GPU. After the weights, too little of it is left for the cache of even one
#       request of the full context length.
#     signatures:
#       - match: >-
#           {No available memory for the cache blocks|is larger than the available KV cache memory|tokens that can be
#           stored in KV cache}
#         reported: "ValueError: No available memory for the cache blocks."
#         source:
#           - vllm/v1/core/kv_cache_planning.py, vLLM 0.35
#           - https://github.com/sherdencooper/gptfuzz/issues/27
#     remedies:
#       - id: vllm-context
#         text: >-
#           Lower `--max-model-len`, to the length that the message estimates if it gives one. If the GPU is yours
#           alone, also raise `--gpu-memory-utilization`, for example to 0.95.
#         source: https://github.com/vllm-project/vllm/issues/19407
#       - id: vllm-weights
#         text: >-
#           If the weights leave no room at all, take a quantized model, or spread it over several GPUs with
#           `--tensor-parallel-size`.
#         source: https://github.com/vllm-project/vllm/blob/main/docs/configuration/conserving_memory.md
#   - id: llama-cpp
#     title: "llama.cpp or Ollama: out of memory, unable to allocate CUDA buffer"
#     cause: >-
#       The layers that are put on the GPU, the cache for the context and the compute buffers do not fit into its free
#       memory together.
#     when:
#       {mentions: [ggml, llama.cpp, llama_model_load, llama runner, ollama, CUDA0 buffer, CUDA1 buffer, CUDA2 buffer,
#        CUDA3 buffer, not torch]}
#     may_cause: [cudaErrorMemoryAllocation]
#     signatures:
#       - match: "{unable to allocate|failed to allocate} CUDA<number> buffer"
#         reported: "llama_model_load: error loading model: unable to allocate CUDA0 buffer"
#         source:
#           - https://github.com/ollama/ollama/issues/8447
#           - https://github.com/ggml-org/ggml/blob/master/src/ggml-alloc.c
#     remedies:
#       - id: ollama
#         when: {mentions: [ollama, llama runner]}
#         text: >-
#           Shorten the context: `/set parameter num_ctx 4096`, or `OLLAMA_CONTEXT_LENGTH` for the server. Keep
#           `OLLAMA_NUM_PARALLEL` at 1. If it still fails, take a smaller model.
#         source: https://github.com/ollama/ollama/blob/main/docs/faq.mdx
#       - id: llama-cpp
#         text: >-
#           Put fewer layers on the GPU with `-ngl`, and shorten the context with `-c` (`n_gpu_layers` and `n_ctx` in
#           Python). With several GPUs, shift the load with `--tensor-split`.
#         source: https://github.com/ggml-org/llama.cpp/blob/master/tools/server/README.md
#       - other-processes
#   - id: tensorflow
#     title: "ResourceExhaustedError: OOM when allocating tensor"
#     cause: >-
#       A tensor does not fit into what is left of TensorFlow's pool. The batch or the model is too large, or another
#       process held much of the GPU when TensorFlow started.
#     when: {framework: not jax, mentions: not by allocator cpu}
#     signatures:
#       - match: OOM when allocating tensor ...... {device:GPU|GPU_0_bfc|task:0/gpu}
#         reported: >-
#           OOM when allocating tensor with shape[64,512] and type float on /job:localhost/replica:0/task:0/device:GPU:0
#         source: libtensorflow_cc.so, TensorFlow 2.22
#       - match: Allocator (GPU_<number>_bfc) ran out of memory
#         reported: Allocator (GPU_0_bfc) ran out of memory trying to allocate 1.50GiB
#         source: libtensorflow_cc.so, TensorFlow 2.22
#       - match: "{OOM when allocating tensor with shape|Dst tensor is not initialized}"
#         rank: vague
#         reported: "InternalError: Dst tensor is not initialized."
#         source: libtensorflow_cc.so, TensorFlow 2.22
#       - match: "ResourceExhaustedError: ...... failed to allocate memory"
#         reported: "ResourceExhaustedError: failed to allocate memory [Op:AddV2]"
#         source: libtensorflow_cc.so, TensorFlow 2.22
#         rank: vague
#     remedies:
#       - smaller
#       - other-processes
#       - id: tensorflow-neighbours
#         text: >-
#           If several TensorFlow processes share the GPU, set this for each. Otherwise the first takes nearly all of
#           its memory.
#         command: export TF_FORCE_GPU_ALLOW_GROWTH=true
#         source: https://github.com/tensorflow/docs/blob/master/site/en/guide/gpu.ipynb
#   - id: jax
#     title: "RESOURCE_EXHAUSTED: Out of memory while trying to allocate"
#     cause: >-
#       An array or a compiled function does not fit into XLA's pool. JAX limits that to 75% of the GPU's memory, and
#       takes it all at its start.
#     signatures:
#       - match: "{RESOURCE_EXHAUSTED|Resource exhausted}: Out of memory while trying to allocate"
#         rank: vague
#         reported: "XlaRuntimeError: RESOURCE_EXHAUSTED: Out of memory while trying to allocate 4294967296 bytes."
#         source: the CUDA plugin of JAX 0.12
#       - match: Allocator (GPU_<number>_bfc) ran out of memory
#         reported: "jax: Allocator (GPU_0_bfc) ran out of memory trying to allocate 1.50GiB"
#         source: the CUDA plugin of JAX 0.12
#     remedies:
#       - smaller
#       - id: jax-fraction
#         text: If the GPU is yours alone and little is missing, let JAX take more of it.
#         command: export XLA_PYTHON_CLIENT_MEM_FRACTION=.95
#         source: https://github.com/jax-ml/jax/blob/main/docs/gpu_memory_allocation.rst
#       - id: jax-neighbours
#         text: If it shares the GPU with TensorFlow, a display or another JAX process, let it allocate as it goes.
#         command: export XLA_PYTHON_CLIENT_PREALLOCATE=false
#         source: https://github.com/jax-ml/jax/blob/main/docs/gpu_memory_allocation.rst
#   - id: onnx-runtime
#     title: "ONNX Runtime: Failed to allocate memory for requested buffer"
#     cause: >-
#       ONNX Runtime's arena could not grow. It doubles each time, and every session has its own. The CPU's arena gives
#       the same message.
#     signatures:
#       - match: "{Failed to allocate memory for requested buffer of size|is smaller than requested bytes of}"
#         rank: vague
#         reported: Failed to allocate memory for requested buffer of size 134217728
#         source: libonnxruntime.so, ONNX Runtime 1.32
#     remedies:
#       - smaller
#       - id: onnx-arena
#         text: >-
#           In the options of the CUDA provider, set `arena_extend_strategy` to `kSameAsRequested`. If you have set
#           `gpu_mem_limit`, raise it.
#         source: https://onnxruntime.ai/docs/api/c/struct_ort_c_u_d_a_provider_options.html
#       - other-processes
#   - id: cupy
#     title: "cupy.cuda.memory.OutOfMemoryError: Out of memory allocating"
#     cause: >-
#       CuPy found no room for a new array. Each operation makes one, so an expression needs several times the size of
#       its operands.
#     signatures:
#       - Out of memory allocating ... bytes (allocated so far
#       - cupy.cuda.memory.OutOfMemoryError
#     remedies:
#       - id: in-place
#         text: Work in place (`x *= 2`, or `out=`), and delete the arrays that you no longer need.
#       - smaller
#       - other-processes
#   - id: library-start
#     title: "{library|CUBLAS}_STATUS_{status|NOT_INITIALIZED}: the library could not start"
#     cause: >-
#       The library could not create its handle. Most often the GPU's memory is full. It also happens after an earlier
#       kernel failed, as on a token id out of range, and with libraries of mixed versions.
#     signatures:
#       - match: <library:CUBLAS|CUSPARSE|CUSOLVER>_STATUS_<status:ALLOC_FAILED|NOT_INITIALIZED>
#         rank: vague
#         reported: "CUDA error: CUBLAS_STATUS_ALLOC_FAILED when calling `cublasCreate(handle)`"
#         source:
#           - https://github.com/QwenLM/Qwen/issues/120
#           - https://github.com/tensorflow/tensorflow/issues/9489
#       - match: failed to create cublas handle
#         rank: vague
#         reported: "failed to create cublas handle: the resource allocation failed"
#         source: libtensorflow_cc.so, TensorFlow 2.22
#       - match: "CUDA error: the {resource allocation failed|library was not initialized}"
#         rank: vague
#         reported: "CUDA error: the resource allocation failed"
#         source: libcublasLt.so, cuBLAS 13.1
#       - match: "cublas runtime error : {library not initialized|resource allocation failed}"
#         reported: "RuntimeError: cublas runtime error : library not initialized at THCGeneral.cpp:250"
#         source:
#           - https://github.com/pytorch/pytorch/issues/3996
#           - https://github.com/hoanglocla9/bert-jointly-relation-entity-extraction/issues/3
#         rank: vague
#       - match: "{CUBLAS_STATUS_SUCCESS (1 vs. 0)|CUBLAS_STATUS_SUCCESS (3 vs. 0)|CUBLAS error(1)|CUBLAS error(3)|Cannot create Cublas handle}"
#         rank: vague
#         reported: "Cannot create Cublas handle. Cublas won't be available."
#         source: [https://github.com/BVLC/caffe/blob/master/src/caffe/common.cpp, https://github.com/PaddlePaddle/Paddle/issues/47749]
#       - match: "reason: CUDA {Runtime API initialization failed|Resources could not be allocated}"
#         rank: vague
#         reported: "code: 1, reason: CUDA Runtime API initialization failed."
#         source: https://github.com/davisking/dlib/blob/master/dlib/cuda/cublas_dlibapi.cpp
#       - match: Could not initialize cublas, please check
#         rank: vague
#         reported: "cuBLAS Error in initializeCommonContext: 3 (Could not initialize cublas, please check cuda installation.)"
#         source: https://github.com/tensorflow/tensorrt/issues/119
#       - match: "cuBLAS error{:|} {1|3}<end>"
#         rank: vague
#         reported: "Error: Cublas Error: 3"
#         source: https://github.com/marian-nmt/marian/issues/383
#     remedies:
#       - ollama
#       - tensorflow-growth
#       - jax-preallocation
#       - id: nearly-full
#         text: >-
#           See whether the GPU is nearly full. If so, lower the batch size, or end another process of yours that holds
#           it.
#         command: nvidia-smi
#         source: https://github.com/EleutherAI/lm-evaluation-harness/issues/1689
#       - id: earlier-fault
#         text: >-
#           If memory is free, run again with this variable set. An index past the end of an embedding then fails where
#           it happens.
#         command: export CUDA_LAUNCH_BLOCKING=1
#         source: https://github.com/huggingface/transformers/blob/main/docs/source/en/troubleshooting.md
#       - id: own-libraries
#         when: {platform: not windows}
#         text: >-
#           Packages from pip bring their own cuBLAS and cuDNN, and a copy on `LD_LIBRARY_PATH` gets mixed in with them.
#           Try in a shell without that variable.
#         command: unset LD_LIBRARY_PATH
#         source: https://github.com/jax-ml/jax/blob/main/docs/installation.md
#   - id: cudnn-start
#     title: "CUDNN_STATUS_NOT_INITIALIZED: cuDNN could not start"
#     cause: >-
#       cuDNN could not create its handle. Either the GPU's memory is full, or this cuDNN is the wrong version for the
#       framework, its CUDA or the driver. The free memory tells them apart.
#     signatures:
#       - match: CUDNN_STATUS_{ALLOC_FAILED|NOT_INITIALIZED}
#         rank: vague
#         reported: "RuntimeError: cuDNN error: CUDNN_STATUS_NOT_INITIALIZED"
#         source: https://github.com/pytorch/pytorch/issues/53896
#       - match: Could not create cudnn handle
#         rank: vague
#         reported: "Could not create cudnn handle: CUDNN_STATUS_INTERNAL_ERROR"
#         source: https://github.com/jax-ml/jax/issues/22626
#       - match: "{Failed to get convolution algorithm|DNN library initialization failed}"
#         rank: vague
#         reported: "FAILED_PRECONDITION: DNN library initialization failed."
#         source:
#           - https://github.com/tensorflow/tensorflow/issues/38929
#           - https://github.com/jax-ml/jax/issues/15361
#       - match: "{Fail to find the dnn implementation|CUDNN_STATUS_SUCCESS (1 vs. 0)|CUDNN_STATUS_SUCCESS (2 vs. 0)}"
#         rank: vague
#         reported: "UnknownError: Fail to find the dnn implementation."
#         source: [https://github.com/keras-team/keras/issues/10634, https://github.com/BVLC/caffe/issues/5544]
#     remedies:
#       - id: tensorflow-cudnn
#         text: >-
#           TensorFlow takes nearly all GPU memory at its start, and leaves too little for libraries and other
#           processes. Let it take only what it needs.
#         command: export TF_FORCE_GPU_ALLOW_GROWTH=true
#         source: https://github.com/tensorflow/docs/blob/master/site/en/guide/gpu.ipynb
#         when:
#           {mentions: [Failed to get convolution algorithm, Could not create cudnn handle, No algorithm worked,
#              find the dnn implementation],
#            framework: [unknown, tensorflow]}
#       - tensorflow-growth
#       - jax-preallocation
#       - nearly-full
#       - id: cudnn-version
#         text: >-
#           If memory is free, suspect a version mismatch: cuDNN must fit the CUDA that the framework was built for, and
#           the driver must be new enough. Install the framework afresh in a new environment.
#         source: https://github.com/microsoft/onnxruntime/issues/17337
#       - own-libraries
#   - id: driver-start
#     title: Out of memory in cuInit or cudaGetDeviceCount, before anything is allocated
#     cause: >-
#       CUDA itself could not start, so the size of your model or data plays no part. One known case is WSL 2 on a machine
#       with several GPUs.
#     when: {mentions: [cuInit results in, cudaGetDeviceCount()]}
#     signatures:
#       - match: Call to cuInit results in CUDA_ERROR_OUT_OF_MEMORY
#         reported: "CudaSupportError: Call to cuInit results in CUDA_ERROR_OUT_OF_MEMORY (2)"
#         source: https://github.com/NVIDIA/cudf/issues/14699
#       - match: "might have already set an error? Error 2: out of memory"
#         reported: "Unexpected error from cudaGetDeviceCount(). ... might have already set an error? Error 2: out of memory"
#         source: libc10_cuda.so, PyTorch 2.11
#     remedies:
#       - id: wsl-one-gpu
#         when: {scheduler: unknown, place: not cluster, platform: not windows}
#         text: Under WSL 2 with several GPUs, show the program one of them. If that works, add the others one by one.
#         command: export CUDA_VISIBLE_DEVICES=0
#         source: https://github.com/microsoft/WSL/issues/10269
#       - other-processes
# symptoms:
#   - not enough VRAM for my model or batch size
#   - GPU memory grows with every iteration until it crashes
#   - cudaMalloc fails although nvidia-smi shows free memory
#   - memory is not released after deleting a tensor
#   - GPU memory leak
#   - the program uses too much memory, or runs out of it after some epochs
#   - the GPU's memory fills up, or is full (OOM)
#   - a larger batch size, image or context makes training crash
#   - the model is too big and does not fit on the card
# ---

# %%
from cuda_casebook import Case

case = Case("out-of-memory")

# %% [markdown]
# ## Symptom
#
# A program sums the distances between 262,144 points, and stores the whole matrix on the way. That is 512 GiB.

# %%
case.show("distances.cu", start="int main")
case.run("nvcc -arch=native distances.cu -o distances")
case.reproduce(
    "./distances", expect=r"cudaMalloc.*CUDA error 2 \(cudaErrorMemoryAllocation\)", needs="gpu", symptom="in CUDA C++"
)

# %% [markdown]
# ## Cause
#
# `cudaMalloc` needs all the memory at once. Print the request next to what `cudaMemGetInfo` says is free. An absurd
# request is a bug in the size, such as a negative `int` that became a `size_t`. The last line shows that this error
# does no lasting harm: a smaller request then succeeds.

# %%
case.show("request.cu", start="void request")
case.run("nvcc -arch=native request.cu -o request")
case.run(
    "./request",
    expect=[
        "whole matrix: 524288 MiB.*cudaErrorMemoryAllocation",
        r"overflowed count: \d{14} MiB.*cudaError",
        "one row: .*cudaSuccess",
    ],
    needs="gpu",
    proves="absurd-size",
)

# %% [markdown]
# If a modest request fails, find who holds the rest. `nvidia-smi` lists the processes, such as a forgotten notebook.
# If it is your own and it grows, look for a missing `cudaFree`. The program above has one:

# %%
case.run(
    "compute-sanitizer --leak-check full --report-api-errors no --show-backtrace no ./request | grep -i leak",
    expect=r"Leaked 2,?097,?152 bytes",
)

# %% [markdown]
# ## Fix
#
# ### Work in batches

# %%
case.diff("distances.cu", "batched.cu")
case.run("nvcc -arch=native batched.cu -o batched")
case.verify("./batched", expect="OK: 262144 of 262144", needs="gpu", proves="smaller")

# %% [markdown]
# ### In PyTorch: let go of the graph
#
# If memory grows with every step, something keeps tensors alive. A loss is one number, but until `backward` it holds
# the activations that led to it. This script limits itself to 1 GiB, so that it fails on any card:

# %%
case.show("history.py", start="total =")
case.reproduce(
    "python history.py 2>&1 | tail -n 1",
    expect="CUDA out of memory. Tried to allocate",
    needs="torch",
    symptom="in PyTorch",
)

# %% [markdown]
# Keep the number and not the tensor. For evaluation, `torch.no_grad()` avoids the graph altogether.

# %%
case.diff("history.py", "history_fixed.py")
case.verify(
    "python history_fixed.py",
    expect=r"40 steps, mean loss 0\.762",
    needs="torch",
    symptom="in PyTorch",
    proves="let-go",
)

# %% [markdown]
# The message tells *allocated* memory, which live tensors hold, from *reserved* memory, which PyTorch has taken from
# the driver. A deleted tensor stays reserved for the next one, and `nvidia-smi` counts it as used:

# %%
case.show("cache.py", start="tensor =")
case.run(
    "python cache.py",
    expect=["deleted: allocated 0 MiB, reserved 256 MiB", "cache emptied: allocated 0 MiB, reserved 0 MiB"],
    needs="torch",
)

# %% [markdown]
# ### In PyTorch: let the cache's segments grow
#
# Much that is "reserved but unallocated" means that [the cache is in pieces](memory-fragmentation.md). Here 320 MiB lie
# between four tensors, so 880 MiB do not fit into 1 GiB:

# %%
case.show("pieces.py", start="def mebibytes")
case.reproduce(
    "python pieces.py 2>&1 | tail -n 1",
    expect="is reserved by PyTorch but unallocated",
    needs="torch",
    symptom="in PyTorch, with much reserved",
)
case.verify(
    "export PYTORCH_CUDA_ALLOC_CONF=${PYTORCH_CUDA_ALLOC_CONF:+$PYTORCH_CUDA_ALLOC_CONF,}expandable_segments:True\n"
    "python pieces.py",
    expect=r"^\d+ MiB in use",
    needs="torch",
    proves="expandable-segments",
)

# %% [markdown]
# ### In CuPy: avoid temporaries
#
# Each operation makes a new array. Here three of them meet a pool that is limited to 1 GiB:

# %%
case.show("temporaries.py")
case.reproduce(
    "CUPY_GPU_MEMORY_LIMIT=1073741824 python temporaries.py 2>&1 | tail -n 1",
    expect="Out of memory allocating 400,000,000 bytes",
    needs="cupy",
    symptom="in CuPy",
)
case.diff("temporaries.py", "in_place.py")
case.verify(
    "CUPY_GPU_MEMORY_LIMIT=1073741824 python in_place.py",
    expect="smallest 3.0 largest 3.0",
    needs="cupy",
    proves="in-place",
)

# %% [markdown]
# ## What does not work
#
# **Calling `torch.cuda.empty_cache()` in the loop.** It hands unused blocks back to the driver, which helps other
# processes. It cannot free a tensor that is still referred to:

# %%
case.refute(
    "python history.py --empty-cache 2>&1 | tail -n 1 | cut -d. -f1-2",
    expect="CUDA out of memory",
    needs="torch",
    symptom="in PyTorch",
)

# %% [markdown]
# ## Not your problem?
#
# - A library fails to start although memory is free: suspect [an earlier kernel's error](error-from-earlier-call.md)
#   or [mixed library versions](cuda-library-version-mismatch.md).
# - The GPU is nearly full right after the start of JAX, TensorFlow or vLLM: [they take a share at
#   once](framework-reserves-gpu-memory.md).
# - PyTorch stops once `PYTORCH_CUDA_ALLOC_CONF` is set, or asserts about NVML: see [the allocator's
#   settings](allocator-setting-rejected.md).
# - No cuDNN algorithm or engine is found although memory is free: [cuDNN has no code for the call](cudnn-not-supported.md).
# - It says "too many resources requested for launch": that is about [registers](too-many-resources-for-launch.md).
# - Memory vanishes when you raise the stack limit: see [what a larger stack costs](device-stack-overflow.md).
#
# ## References
#
# - [TensorFlow: CUBLAS_STATUS_NOT_INITIALIZED when memory is
#   short](https://github.com/tensorflow/tensorflow/issues/9489)
