// Move-only owners of CUDA resources.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <memory>

#include <kernelgate/kernelgate.hpp>

namespace kernelgate::worker {

using Bytes = std::unique_ptr<std::byte, void (*)(std::byte*)>;
using Stream = std::unique_ptr<CUstream_st, cudaError_t (*)(cudaStream_t)>;
using Event = std::unique_ptr<CUevent_st, cudaError_t (*)(cudaEvent_t)>;

// A limit of the machine or of a tool, as opposed to a kernel that declines a case.
struct OverLimit : Unsupported {
  using Unsupported::Unsupported;
};

OverLimit shortage_of(std::size_t bytes);
// Throws that unless the device has the memory.
void require_free(std::size_t bytes);
// For a `catch` block: throws again if a kernel has killed the context, and else forgets the error.
void rethrow_if_crashed();

// 256-byte aligned. Throws OverLimit where the memory is not free.
Bytes allocate(std::size_t bytes, Memory memory = Memory::device);
// A copy in the host's memory.
Bytes download(const void* data, std::size_t bytes);
// Non-blocking, so that work which strays onto the default stream is not ordered with it.
Stream make_stream();
Event make_event();

}  // namespace kernelgate::worker
