// Split-K within a block. A small tile has work for few warps, so several teams of them each cover
// the whole tile, for their own part of k.
#pragma once

#include "shares.cuh"
#include "warp_layout.cuh"

namespace kernelgate::kernels {

// `Warps` is the WarpLayout of one team.
template <class Warps, int TileM, int TileN, int Teams>
struct TeamLayout : Warps {
  static constexpr int threads = Teams * Warps::threads;
  using Staging = Shares<TileM, TileN, Teams, threads>;
  static constexpr int staging_bytes = sizeof(Staging);

  __device__ TeamLayout() : Warps(threadIdx.x % Warps::threads / 32) {}

  __device__ void store_by_rows(const SgemmArgs& g, Origin origin,
                                const float (&sums)[Warps::thread_m][Warps::thread_n],
                                char* staging, int cluster_blocks) const {
    auto& shares = *reinterpret_cast<Staging*>(staging);
    auto& own = shares.sums[threadIdx.x / Warps::threads];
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
    shares.store(g, origin, fabsf(g.alpha), threadIdx.x, cluster_blocks);
  }
};

}  // namespace kernelgate::kernels
