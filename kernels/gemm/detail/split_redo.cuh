// What the split rungs do with data that the split cannot hold.
//
// A sample of the packed lines predicts most such data. In a large problem the split kernel then
// hands all of it over to a stand-in: `pipelined`, which is always launched behind it, and else
// exits at once. For any other tile that needs it, a warpgroup runs that loop itself, more slowly.
#pragma once

#include "../../ptx/warpgroup.cuh"
#include "../09_pipelined.cuh"
#include "launchers.hpp"
#include "split_format.cuh"
#include "tuning.hpp"

namespace kernelgate::kernels::split {

constexpr int redo_tile = 3;
using RedoShape = Shape<64, 128, redo_tile>;
static_assert(tiles[redo_tile].m == RedoShape::m && tiles[redo_tile].n == RedoShape::n);
constexpr int redo_bytes = RedoShape::stages * sizeof(RedoShape::AnyFetcher::Stage);
static_assert(RedoShape::Layout::threads == ptx::warpgroup);

// Whether most tiles would be redone anyway, by a sample of 128 sums. Every thread of the block
// calls it, and all blocks agree. A wrong guess costs only time.
__device__ inline bool is_hopeless(const SgemmArgs& g, const Operands& packed) {
  // One line of NaN spoils 64 others, so a few are enough.
  constexpr int most_doubtful = 3;
  constexpr int lossy_one_in = 32;
  // One line of each 128th, at a place that follows no period of the data.
  const auto sampled = [](Index lines, unsigned part) {
    return lines * (part * 256 + part * 157 % 256) / (256 * ptx::warpgroup);
  };
  const Line a = packed.a.lines[sampled(g.m, threadIdx.x)];
  const Line b = packed.b.lines[sampled(g.n, threadIdx.x * 37 % ptx::warpgroup)];
  const float lossy = (a.least_trusted_sum + b.least_trusted_sum) / trusted_sum_per_loss;
  // Against a flat line, the other's largest value makes a large sum.
  const bool doubtful = isnan(lossy) || (!a.is_flat && !b.is_flat && lossy * lossy_one_in > g.k);
  return __syncthreads_count(doubtful && threadIdx.y == 0) > most_doubtful;
}

// Returns whether a stand-in takes over.
__device__ inline bool hand_over(const Operands& packed) {
  if (blockIdx.x == 0 && threadIdx.x == 0 && threadIdx.y == 0) packed.a.lines->handed_over = true;
  return packed.has_stand_in;
}

inline cudaError_t launch_stand_in(const AnyForm& g, const Operands& packed, cudaStream_t stream) {
  if (!packed.has_stand_in) return cudaSuccess;
  const Card& card = current_card();
  return launch_pipelined(fastest_whole_tile(g, card, tuning_for(card)), g, g.k, stream,
                          &packed.a.lines->handed_over);
}

// `shared` is `redo_bytes` that only this warpgroup uses.
__device__ __forceinline__ void redo(const AnyForm& g, Origin origin, char* shared) {
  if (origin.row >= g.m) return;
  const auto sync = [] { ptx::sync_warpgroup(); };
  multiply_tile<RedoShape, RedoShape::AnyFetcher>(g, origin, shared, sync);
  sync();
}

}  // namespace kernelgate::kernels::split
