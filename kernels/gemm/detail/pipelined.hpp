#pragma once

#include <kernelgate/sgemm_args.hpp>

namespace kernelgate::kernels {

// `pipelined` with any of the tiles, for arguments that have been checked. Each `slice_k` values of
// k give a C of their own, the next one m rows after the last.
cudaError_t launch_pipelined(int tile, const SgemmArgs& g, std::int64_t slice_k,
                             cudaStream_t stream);

}  // namespace kernelgate::kernels
