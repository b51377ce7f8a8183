// A flush does not evict what a launcher has asked the L2 to keep.
#pragma once

#include <cuda_runtime_api.h>

namespace kernelgate::worker {

// Releases those lines if the stream has an access policy window, or the case has changed the
// L2's persisting share. Not always: that makes a graph of 256 launches 25% slower on an H100.
void release_persisting_lines(cudaStream_t stream);

// Before each case: takes back the share that an earlier one has set.
void restore_persisting_share();

}  // namespace kernelgate::worker
