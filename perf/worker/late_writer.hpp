// Stands in for the kernel ahead of a programmatic dependent launch.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <span>
#include <vector>

namespace kernelgate::worker {

// Queues a kernel that turns the start of each range into zeros, lets a dependent launch begin, and
// puts the bytes back some microseconds later. A kernel that waits for it sees no difference.
void write_late(const std::vector<std::span<std::byte>>& ranges, cudaStream_t stream);

}  // namespace kernelgate::worker
