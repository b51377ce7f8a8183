// What `auto` is made of, for arguments that have been checked.
#pragma once

#include <kernelgate/kernels.hpp>

#include "transposable_args.hpp"

namespace kernelgate::kernels {

// Split-K: each `k` values of k go to blocks of their own. The blocks of a cluster add their sums.
// Otherwise each slice gives a C of its own, the next one m rows after the last.
struct Slicing {
  Index k;
  bool clustered = false;
};

// Given `only_if`, which the kernel before it writes, it does nothing unless that is true.
cudaError_t launch_pipelined(int tile, const TransposableArgs& g, const Slicing& slicing,
                             cudaStream_t stream, const bool* only_if = nullptr);
cudaError_t launch_tf32_split(int tile, const TransposableArgs& g, const Slicing& slicing,
                              cudaStream_t stream);
cudaError_t launch_gemv(const TransposableArgs& g, Index slice_k, cudaStream_t stream);
cudaError_t launch_tensor_split(const TransposableArgs& g, cudaStream_t stream);
cudaError_t launch_hopper_split(const TransposableArgs& g, cudaStream_t stream);
cudaError_t launch_geforce_split(const TransposableArgs& g, cudaStream_t stream);
// They tell what the current device's code was compiled for.
cudaFuncAttributes hopper_split_attributes();

// As sgemm_planned, sgemm_auto and sgemm_auto_workspace, which check their arguments.
cudaError_t planned_with_transposes(const Plan& plan, const TransposableArgs& args,
                                    cudaStream_t stream);
cudaError_t auto_with_transposes(const TransposableArgs& args, cudaStream_t stream);
std::size_t auto_workspace_with_transposes(const TransposableArgs& shape);

}  // namespace kernelgate::kernels
