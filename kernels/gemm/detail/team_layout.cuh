// Split-K within a block. A small tile has work for few warps, so several teams of them each cover
// the whole tile, for their own part of k. Their sums meet in shared memory, which needs neither a
// workspace nor a second launch.
#pragma once

#include "warp_layout.cuh"

namespace kernelgate::kernels {

// `Warps` is the WarpLayout of one team.
template <class Warps, int TileM, int TileN, int Teams>
struct TeamLayout : Warps {
  static constexpr int threads = Teams * Warps::threads;
  static constexpr int staging_bytes = Teams * TileM * TileN * sizeof(float);
  static_assert(threads % TileN == 0 && TileM * TileN % threads == 0,
                "the threads store C in whole passes");

  __device__ TeamLayout() : Warps(threadIdx.x % Warps::threads / 32) {}

  // The teams add in a fixed order, so every run gives the same bits.
  __device__ void store_by_rows(const SgemmArgs& g, Origin origin,
                                const float (&sums)[Warps::thread_m][Warps::thread_n],
                                char* staging) const {
    auto* shares = reinterpret_cast<float(*)[TileM][TileN]>(staging);
    auto& own = shares[threadIdx.x / Warps::threads];
    // A product comes first for the same reason as in WarpLayout. All of alpha could make a share
    // overflow, where their sum does not.
    const float sign = copysignf(1, g.alpha);
#pragma unroll
    for (int i = 0; i < Warps::thread_m; ++i) {
#pragma unroll
      for (int j = 0; j < Warps::thread_n; j += 4) {
        const float* quad = &sums[i][j];
        quad_at(&own[this->row_of(i)][this->col_of(j)]) = {sign * quad[0], sign * quad[1],
                                                           sign * quad[2], sign * quad[3]};
      }
    }
    __syncthreads();
    constexpr int rows_at_once = threads / TileN;
    const int col = threadIdx.x % TileN;
    if (origin.col + col >= g.n) return;
    const int rows = static_cast<int>(min(g.m - origin.row, Index{TileM}));
    float* c = g.c + (origin.row + threadIdx.x / TileN) * g.ldc + origin.col + col;
#pragma unroll 4
    for (int row = threadIdx.x / TileN; row < rows; row += rows_at_once) {
      float result = shares[0][row][col];
#pragma unroll
      for (int team = 1; team < Teams; ++team) result += shares[team][row][col];
      result *= fabsf(g.alpha);
      *c = g.beta == 0 ? result : result + g.beta * *c;
      c += rows_at_once * g.ldc;
    }
  }
};

}  // namespace kernelgate::kernels
