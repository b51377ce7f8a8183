// Rung 12: picks the method and the tile by shape and card (detail/tuning.hpp).
//
// A small or skinny C has too few tiles for the card, so k is cut into slices as well (split-K).
// Their sums go to the workspace and are added in a fixed order: no atomics, and the same bits on
// every run.
#include <algorithm>
#include <bit>

#include "detail/common.cuh"
#include "detail/dependent_launch.cuh"
#include "detail/launchers.hpp"
#include "detail/tiles.hpp"
#include "detail/tuning.hpp"

namespace kernelgate::kernels {
namespace {

constexpr int threads = 256;
constexpr int most_blocks_in_grid_y = 65535;
constexpr int batch = 8;  // loads that a thread has in flight

// blockDim.y threads share one element's slices.
__global__ void __launch_bounds__(threads) add_slices(SgemmArgs g, int slices) {
  __shared__ float shares[threads];
  const Index elements = g.m * g.n;
  const Index element = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  const float* sums = static_cast<const float*>(g.workspace) + element;
  ptx::wait_for_previous_kernel();
  float sum = 0;
#pragma unroll 1
  for (int first = threadIdx.y * batch; first < slices; first += blockDim.y * batch) {
    float values[batch] = {};
#pragma unroll
    for (int i = 0; i < batch; ++i) {
      if (element < elements && first + i < slices) values[i] = sums[(first + i) * elements];
    }
#pragma unroll
    for (const float value : values) sum += value;
  }
  shares[threadIdx.y * blockDim.x + threadIdx.x] = sum;
  __syncthreads();
  if (threadIdx.y != 0) return;
  for (int y = 1; y < blockDim.y; ++y) sum += shares[y * blockDim.x + threadIdx.x];
  store_c(g, element / g.n, element % g.n, sum);
}

bool is_valid(const Plan& plan) {
  return plan.tile >= 0 && plan.tile < static_cast<int>(tiles.size()) && plan.slices >= 1 &&
         plan.slices <= most_blocks_in_grid_y;
}

cudaError_t launch_in_slices(const Plan& plan, const TransposableArgs& g, cudaStream_t stream) {
  const auto launch = [&](const TransposableArgs& part, Index slice_k) {
    return plan.method == Method::gemv ? launch_gemv(part, slice_k, stream)
                                       : launch_pipelined(plan.tile, part, slice_k, stream);
  };
  const Index slice_k = slice_k_of(plan.slices, g.k);
  const int slices = static_cast<int>(ceil_div(g.k, slice_k));
  if (slices <= 1) return launch(g, g.k);
  if (!has_workspace(g, sgemm_planned_workspace(plan, g))) return cudaErrorInvalidValue;

  TransposableArgs partial = g;
  partial.alpha = 1;
  partial.beta = 0;
  partial.c = static_cast<float*>(g.workspace);
  partial.ldc = g.n;
  const cudaError_t status = launch(partial, slice_k);
  if (status != cudaSuccess) return status;
  const unsigned threads_per_element =
      std::min(std::bit_ceil<unsigned>(ceil_div(slices, batch)), 32U);
  const dim3 block(threads / threads_per_element, threads_per_element);
  const dim3 grid(static_cast<unsigned>(ceil_div(g.m * g.n, block.x)));
  return launch_dependent(add_slices, {.gridDim = grid, .blockDim = block, .stream = stream}, g,
                          slices);
}

cudaError_t launch_plan(const Plan& plan, const TransposableArgs& g, cudaStream_t stream) {
  if (plan.method == Method::tensor_split) return launch_tensor_split(g, stream);
  if (plan.method == Method::hopper_split) return launch_hopper_split(g, stream);
  return launch_in_slices(plan, g, stream);
}

}  // namespace

std::vector<std::string> tile_names() {
  std::vector<std::string> names;
  for (const Tile& tile : tiles) {
    names.push_back(std::to_string(tile.m) + "x" + std::to_string(tile.n));
  }
  return names;
}

std::size_t sgemm_planned_workspace(const Plan& plan, const SgemmArgs& g) {
  if (uses_tensor_cores(plan.method)) return sgemm_split_workspace(g);
  if (!is_valid(plan) || g.m <= 0 || g.n <= 0 || g.k <= 0) return 0;
  const Index slices = ceil_div(g.k, slice_k_of(plan.slices, g.k));
  return slices > 1 ? slices * g.m * g.n * sizeof(float) : 0;
}

cudaError_t planned_with_transposes(const Plan& plan, const TransposableArgs& args,
                                    cudaStream_t stream) {
  if (!uses_tensor_cores(plan.method) && !is_valid(plan)) return cudaErrorInvalidValue;
  return checked(args, [&](const TransposableArgs& g) { return launch_plan(plan, g, stream); });
}

cudaError_t sgemm_planned(const Plan& plan, const SgemmArgs& args, cudaStream_t stream) {
  return planned_with_transposes(plan, {args}, stream);
}

Plan sgemm_auto_plan(const SgemmArgs& shape, bool tensor_cores) {
  return plan_for_current_card({shape}, tensor_cores ? PlanFilter::all : PlanFilter::cuda_cores);
}

std::size_t auto_workspace_with_transposes(const TransposableArgs& shape) {
  return sgemm_planned_workspace(plan_for_current_card(shape), shape);
}

cudaError_t auto_with_transposes(const TransposableArgs& args, cudaStream_t stream) {
  return checked(args, [&](const TransposableArgs& g) {
    Plan plan = plan_for_current_card(g);
    // A workspace that was sized before tuning chose tensor cores stays enough.
    if (g.workspace_bytes < sgemm_planned_workspace(plan, g))
      plan = plan_for_current_card(g, PlanFilter::untuned);
    cudaError_t status = launch_plan(plan, g, stream);
    // The card, or the code built for it, may lack sm_90a or even cp.async.
    if (status == cudaErrorNotSupported && plan.method == Method::hopper_split) {
      status = launch_tensor_split(g, stream);
    }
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
