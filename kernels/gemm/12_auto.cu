// Rung 12: picks the method and the tile by shape and card (detail/tuning.hpp).
//
// A small or skinny C has too few tiles for the card, so k is cut into slices as well (split-K).
// Their sums meet in a cluster's shared memory, or else in the workspace. They are added in a fixed
// order: no atomics, and the same bits on every run.
#include <algorithm>
#include <bit>

#include "../ptx/grid_dependency.cuh"
#include "../ptx/opaque.cuh"
#include "detail/common.cuh"
#include "detail/launch.hpp"
#include "detail/launchers.hpp"
#include "detail/tuning.hpp"

namespace kernelgate::kernels {
namespace {

constexpr int threads = 256;

// blockDim.y threads share one element's slices, and each has `Batch` loads in flight. Instructions
// limit it more than the L2 does. So it divides before the wait, and steps one pointer after it.
template <int Batch>
__global__ void __launch_bounds__(threads) add_slices(SgemmArgs g, int slices) {
  __shared__ float shares[threads];
  const Index elements = g.m * g.n;
  const Index element = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  const Index row = element / g.n;
  const int first = threadIdx.y * Batch;
  const float* next = static_cast<const float*>(g.workspace) + first * elements + element;
  ptx::wait_for_previous_kernel();
  float sum = 0;
#pragma unroll 1
  for (int left = element < elements ? slices - first : 0; left > 0; left -= blockDim.y * Batch) {
    float values[Batch] = {};
#pragma unroll
    for (int i = 0; i < Batch; ++i, next = ptx::opaque(next + elements)) {
      if (i < left) values[i] = __ldcg(next);
    }
    next += (blockDim.y - 1) * Batch * elements;
#pragma unroll
    for (const float value : values) sum += value;
  }
  if (blockDim.y > 1) {
    shares[threadIdx.y * blockDim.x + threadIdx.x] = sum;
    __syncthreads();
    if (threadIdx.y != 0) return;
#pragma unroll 4
    for (int y = 1; y < blockDim.y; ++y) sum += shares[y * blockDim.x + threadIdx.x];
  }
  store_c(g, row, element - row * g.n, sum);
}

cudaError_t launch_add_slices(const SgemmArgs& g, int slices, cudaStream_t stream) {
  const unsigned threads_per_element = std::min(std::bit_ceil<unsigned>(ceil_div(slices, 8)), 32U);
  const dim3 block(threads / threads_per_element, threads_per_element);
  const dim3 grid(static_cast<unsigned>(ceil_div(g.m * g.n, block.x)));
  return launch_dependent(slices <= 4 ? add_slices<4> : add_slices<8>, {grid, block}, stream, g,
                          slices);
}

cudaError_t launch_one_kernel(const Plan& plan, const TransposableArgs& g, const Slicing& slicing,
                              cudaStream_t stream) {
  if (plan.method == Method::gemv) return launch_gemv(g, slicing.k, stream);
  if (plan.method == Method::tf32_split) return launch_tf32_split(plan.tile, g, slicing, stream);
  return launch_pipelined(plan.tile, g, slicing, stream);
}

cudaError_t launch_in_slices(const Plan& plan, const TransposableArgs& g, cudaStream_t stream) {
  const int slices = slices_of(plan, g.k);
  const Slicing slicing{slice_k_of(plan, g.k), plan.clustered && slices > 1};
  if (plan.clustered && !current_hardware().is_hopper) return cudaErrorNotSupported;
  if (slices == 1 || plan.clustered) return launch_one_kernel(plan, g, slicing, stream);
  if (!has_workspace(g, sgemm_planned_workspace(plan, g))) return cudaErrorInvalidValue;

  TransposableArgs partial = g;
  partial.alpha = 1;
  partial.beta = 0;
  partial.c = static_cast<float*>(g.workspace);
  partial.ldc = g.n;
  const cudaError_t status = launch_one_kernel(plan, partial, slicing, stream);
  return status == cudaSuccess ? launch_add_slices(g, slices, stream) : status;
}

cudaError_t launch_plan(const Plan& plan, const TransposableArgs& g, cudaStream_t stream) {
  if (plan.method == Method::tensor_split) return launch_tensor_split(g, stream);
  if (plan.method == Method::hopper_split) return launch_hopper_split(g, stream);
  if (plan.method == Method::geforce_split) return launch_geforce_split(g, stream);
  return launch_in_slices(plan, g, stream);
}

}  // namespace

std::size_t sgemm_planned_workspace(const Plan& plan, const SgemmArgs& g) {
  if (packs(plan.method)) return sgemm_split_workspace(g);
  if (!is_valid(plan) || g.m <= 0 || g.n <= 0 || launches_of(plan, g.k) == 1) return 0;
  return slices_of(plan, g.k) * g.m * g.n * sizeof(float);
}

cudaError_t planned_with_transposes(const Plan& plan, const TransposableArgs& args,
                                    cudaStream_t stream) {
  if (!is_valid(plan)) return cudaErrorInvalidValue;
  return checked(args, [&](const TransposableArgs& g) { return launch_plan(plan, g, stream); });
}

cudaError_t sgemm_planned(const Plan& plan, const SgemmArgs& args, cudaStream_t stream) {
  return planned_with_transposes(plan, {args}, stream);
}

Plan sgemm_auto_plan(const SgemmArgs& shape, bool tensor_cores) {
  return plan_for_current_card({shape}, {.tensor_cores = tensor_cores});
}

std::size_t auto_workspace_with_transposes(const TransposableArgs& shape) {
  return sgemm_planned_workspace(plan_for_current_card(shape), shape);
}

cudaError_t auto_with_transposes(const TransposableArgs& args, cudaStream_t stream) {
  return checked(args, [&](const TransposableArgs& g) {
    Plan plan = plan_for_current_card(g);
    if (!has_workspace(g, sgemm_planned_workspace(plan, g)))
      plan = plan_for_current_card(
          g, {.workspace_bytes = has_workspace(g, 1) ? g.workspace_bytes : 0});
    const cudaError_t status = launch_plan(plan, g, stream);
    // The card, or the code built for it, may lack cp.async.
    return status == cudaErrorNotSupported && is_untransposed(g) ? sgemm_warp_tiled(g, stream)
                                                                 : status;
  });
}

std::size_t sgemm_auto_workspace(const SgemmArgs& shape) {
  return auto_workspace_with_transposes({shape});
}

cudaError_t sgemm_auto(const SgemmArgs& args, cudaStream_t stream) {
  return auto_with_transposes({args}, stream);
}

}  // namespace kernelgate::kernels
