// What `tensor_split` does with data that does not fit FP16's range.
//
// `should_fall_back` predicts most such data. A large problem then goes whole to the fallback
// kernel, `pipelined`. That is always queued behind, and exits at once unless it is requested. In a
// small problem, or where the prediction missed, a warpgroup recomputes its own tile with the loop
// of `pipelined`, which is slower.
#pragma once

#include "../../../ptx/warpgroup.cuh"
#include "../../09_pipelined.cuh"
#include "../launchers.hpp"
#include "../tuning.hpp"
#include "range_check.cuh"

namespace kernelgate::kernels::emulation {

constexpr int recompute_tile_index = 3;
using RecomputeShape = Shape<64, 128, recompute_tile_index>;
static_assert(tiles[recompute_tile_index].m == RecomputeShape::m &&
              tiles[recompute_tile_index].n == RecomputeShape::n);
constexpr int recompute_bytes =
    RecomputeShape::stages * sizeof(RecomputeShape::FetcherWithTransposes::Stage);
static_assert(RecomputeShape::Layout::threads == ptx::warpgroup);

// Good data pays for that launch too, which only a large problem hides.
inline bool deserves_fallback_kernel(const SgemmArgs& g) {
  constexpr Index least_products_per_sm = Index{1} << 24;
  return g.m * g.n >=
         least_products_per_sm * current_hardware().multiprocessors / std::max<Index>(g.k, 1);
}

// Returns whether there is one to take over.
__device__ inline bool request_fallback_kernel(const Operands& packed) {
  if (blockIdx.x == 0 && threadIdx.x == 0 && threadIdx.y == 0)
    packed.a.scales->fallback_requested = true;
  return packed.has_fallback_kernel;
}

inline cudaError_t launch_fallback_kernel(const TransposableArgs& g, const Operands& packed,
                                          cudaStream_t stream) {
  if (!packed.has_fallback_kernel) return cudaSuccess;
  const Plan plan = plan_for_current_card(g, fallback_limits);
  return launch_pipelined(plan.tile, g, {g.k}, stream, &packed.a.scales->fallback_requested);
}

// `shared` is `recompute_bytes` that only this warpgroup uses.
__device__ __forceinline__ void recompute_tile(const TransposableArgs& g, Origin origin,
                                               char* shared) {
  if (origin.row >= g.m) return;
  const auto sync = [] { ptx::sync_warpgroup(); };
  multiply_tile<RecomputeShape, RecomputeShape::FetcherWithTransposes>(g, origin, shared, sync);
  sync();
}

}  // namespace kernelgate::kernels::emulation
