// What the tensor-core rungs do with data that does not fit FP16's range.
//
// `should_fall_back` predicts most such data. A large problem then goes whole to the fallback
// kernel: `pipelined`, which is always queued behind the tensor-core kernel, and exits at once
// unless it is requested. In a small problem, or where the prediction missed, a warpgroup
// recomputes its own tile with the loop of `pipelined`, which is slower.
#pragma once

#include "../../../ptx/warpgroup.cuh"
#include "../../09_pipelined.cuh"
#include "../launchers.hpp"
#include "../tuning.hpp"
#include "range_check.cuh"

namespace kernelgate::kernels::emulation {

constexpr int redo_tile = 3;
using RedoShape = Shape<64, 128, redo_tile>;
static_assert(tiles[redo_tile].m == RedoShape::m && tiles[redo_tile].n == RedoShape::n);
constexpr int redo_bytes = RedoShape::stages * sizeof(RedoShape::FetcherWithTransposes::Stage);
static_assert(RedoShape::Layout::threads == ptx::warpgroup);

// Returns whether a stand-in takes over.
__device__ inline bool hand_over(const Operands& packed) {
  if (blockIdx.x == 0 && threadIdx.x == 0 && threadIdx.y == 0) packed.a.lines->handed_over = true;
  return packed.has_stand_in;
}

inline cudaError_t launch_stand_in(const TransposableArgs& g, const Operands& packed,
                                   cudaStream_t stream) {
  if (!packed.has_stand_in) return cudaSuccess;
  return launch_pipelined(plan_here(g, Among::whole_tiles).tile, g, g.k, stream,
                          &packed.a.lines->handed_over);
}

// `shared` is `redo_bytes` that only this warpgroup uses.
__device__ __forceinline__ void redo(const TransposableArgs& g, Origin origin, char* shared) {
  if (origin.row >= g.m) return;
  const auto sync = [] { ptx::sync_warpgroup(); };
  multiply_tile<RedoShape, RedoShape::FetcherWithTransposes>(g, origin, shared, sync);
  sync();
}

}  // namespace kernelgate::kernels::emulation
