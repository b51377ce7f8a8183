// What `auto` is made of, for arguments that have been checked.
#pragma once

#include <kernelgate/kernels.hpp>

#include "transposable_args.hpp"

namespace kernelgate::kernels {

// Split-K: each `slice_k` values of k give a C of their own, the next one m rows after the last.
// Given `only_if`, which the kernel before it writes, it does nothing unless that is true.
cudaError_t launch_pipelined(int tile, const TransposableArgs& g, Index slice_k,
                             cudaStream_t stream, const bool* only_if = nullptr);
cudaError_t launch_gemv(const TransposableArgs& g, Index slice_k, cudaStream_t stream);

cudaError_t launch_tensor_split(const TransposableArgs& g, cudaStream_t stream);
cudaError_t launch_hopper_split(const TransposableArgs& g, cudaStream_t stream);

// As sgemm_planned, sgemm_auto and sgemm_auto_workspace, which check their arguments.
cudaError_t planned_with_transposes(const Plan& plan, const TransposableArgs& args,
                                    cudaStream_t stream);
cudaError_t auto_with_transposes(const TransposableArgs& args, cudaStream_t stream);
std::size_t auto_workspace_with_transposes(const TransposableArgs& shape);

}  // namespace kernelgate::kernels
