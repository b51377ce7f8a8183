// Split-K without a workspace or a second launch. Teams of warps, and the blocks of a cluster, each
// leave their share of one tile's sums in shared memory.
#pragma once

#include "../../ptx/warpgroup.cuh"
#include "quads.cuh"
#include "tiles.hpp"

namespace kernelgate::kernels {

template <int M, int N, int Teams, int Threads>
struct Shares {
  static_assert(Threads % ptx::warpgroup == 0);
  float sums[Teams][M][N + 4];

  // Adds them in a fixed order, so every run gives the same bits. `alpha` stands for g.alpha.
  __device__ void store(const SgemmArgs& g, Origin origin, float alpha, int thread) {
    // Each block of the cluster finishes some of the rows.
    const int blocks = ptx::cluster_blocks();
    const int all_rows = static_cast<int>(min(g.m - origin.row, Index{M}));
    const int each = blocks == 1 ? all_rows : (all_rows + blocks - 1) / blocks;
    const int first = ptx::rank_in_cluster() * each;
    const int rows = min(each, all_rows - first);
    if (blocks > 1) {
      ptx::sync_cluster();
      gather(first, rows, blocks, thread);
      ptx::arrive_in_cluster();
    }
    ptx::sync_first_warpgroups<Threads / ptx::warpgroup>();
    store_rows(g, origin, first, rows, alpha, thread);
    if (blocks > 1) ptx::wait_for_cluster();  // no block may end while another reads it
  }

 private:
  __device__ void store_rows(const SgemmArgs& g, Origin origin, int first, int rows, float alpha,
                             int thread) const {
    static_assert(Threads % N == 0, "the threads store whole rows");
    const int col = thread % N;
    if (origin.col + col >= g.n) return;
    float* c = g.c + (origin.row + first + thread / N) * g.ldc + origin.col + col;
#pragma unroll 8
    for (int row = first + thread / N; row < first + rows; row += Threads / N) {
      float result = sums[0][row][col];
#pragma unroll
      for (int team = 1; team < Teams; ++team) result += sums[team][row][col];
      result *= alpha;
      *c = g.beta == 0 ? result : result + g.beta * *c;
      c += Threads / N * g.ldc;
    }
  }

  __device__ void gather(int first, int rows, int blocks, int thread) {
    constexpr int row_quads = Teams * N / 4;
    for (int quad = thread; quad < rows * row_quads; quad += Threads) {
      float4& own =
          quad_at(&sums[quad % row_quads / (N / 4)][first + quad / row_quads][quad % (N / 4) * 4]);
      float4 parts[most_cluster_blocks] = {};
#pragma unroll
      for (int rank = 0; rank < most_cluster_blocks; ++rank) {
        if (rank < blocks) parts[rank] = *ptx::in_block(&own, rank);
      }
      float4 sum{};
#pragma unroll
      for (const float4& part : parts)
        sum = {sum.x + part.x, sum.y + part.y, sum.z + part.z, sum.w + part.w};
      own = sum;
    }
  }
};

}  // namespace kernelgate::kernels
