// For data that the split cannot hold, a warpgroup runs `pipelined` on its own part of a tile.
#pragma once

#include "../../ptx/warpgroup.cuh"
#include "../09_pipelined.cuh"
#include "split_format.cuh"

namespace kernelgate::kernels::split {

using RedoShape = Shape<64, 128, 3>;
constexpr int redo_bytes = RedoShape::stages * sizeof(RedoShape::AnyFetcher::Stage);
static_assert(RedoShape::Layout::threads == ptx::warpgroup);

// Whether most tiles would be redone anyway, by a sample of 128 sums. Every thread of the block
// calls it, and all blocks agree. A wrong guess costs only time.
__device__ inline bool is_hopeless(const SgemmArgs& g, const Operands& packed) {
  // One line of NaN spoils 64 others, so a few are enough.
  constexpr int most_doubtful = 3;
  constexpr int lossy_one_in = 32;
  const unsigned shuffled = threadIdx.x * 37 % ptx::warpgroup;
  const Line a = packed.a.lines[g.m * threadIdx.x / ptx::warpgroup];
  const Line b = packed.b.lines[g.n * shuffled / ptx::warpgroup];
  const float lossy = (a.least_trusted_sum + b.least_trusted_sum) / trusted_sum_per_loss;
  // Against an even line, the other's largest value makes a large sum.
  const bool doubtful = isnan(lossy) || (!a.is_even && !b.is_even && lossy * lossy_one_in > g.k);
  return __syncthreads_count(doubtful && threadIdx.y == 0) > most_doubtful;
}

// Goes between `pack` and the split kernel. It launches nothing for a small problem.
cudaError_t redo_all_if_hopeless(const AnyForm& g, Operands& packed, cudaStream_t stream);

// `shared` is `redo_bytes` that only this warpgroup uses.
__device__ __forceinline__ void redo(const AnyForm& g, Origin origin, char* shared) {
  if (origin.row >= g.m) return;
  const auto sync = [] { ptx::sync_warpgroup(); };
  multiply_tile<RedoShape, RedoShape::AnyFetcher>(g, origin, shared, sync);
  sync();
}

}  // namespace kernelgate::kernels::split
