// A flush does not evict what a launcher has asked the L2 to keep.
#pragma once

#include <cuda_runtime_api.h>

namespace kernelgate::worker {

// The next launch pays for it on the host: 80 us for a graph of 256 kernels on an H100.
void release_persisting_lines(cudaStream_t stream);

// Whether the stream has an access policy window, or the case has changed the L2's persisting
// share. A hint inside a kernel, such as evict_last, leaves no such sign.
bool asks_to_persist(cudaStream_t stream);

// Before each case: takes back the share that an earlier one has set.
void restore_persisting_share();

}  // namespace kernelgate::worker
