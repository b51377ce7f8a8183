// Split-K without a workspace or a second launch. Teams of warps, and the blocks of a cluster, each
// leave their share of one tile's sums in shared memory.
#pragma once

#include "../../ptx/cluster.cuh"
#include "../../ptx/warpgroup.cuh"
#include "quads.cuh"
#include "tiles.hpp"

namespace kernelgate::kernels {

template <int M, int N, int Teams, int Threads>
struct Shares {
  static_assert(Threads % ptx::warpgroup == 0);
  float sums[Teams][M][N + 4];

  // Adds them in a fixed order, so every run gives the same bits. `alpha` stands for g.alpha.
  __device__ void store(const SgemmArgs& g, Origin origin, float alpha, int thread, int blocks) {
    int first = 0;
    int end = static_cast<int>(min(g.m - origin.row, Index{M}));
    if (blocks > 1) {
      // Each block of the cluster finishes some of the rows.
      const int each = (end + blocks - 1) / blocks;
      first = blockIdx.y * each;
      end = min(first + each, end);
      ptx::sync_cluster();
      gather(first, end - first, blocks, thread);
      ptx::arrive_in_cluster();
    }
    ptx::sync_first_warpgroups<Threads / ptx::warpgroup>();
    store_rows(g, origin, first, end, alpha, thread);
    if (blocks > 1) ptx::wait_for_cluster();  // no block may end while another reads it
  }

 private:
  __device__ void store_rows(const SgemmArgs& g, Origin origin, int first, int end, float alpha,
                             int thread) const {
    constexpr int step = Threads / N;
    constexpr int most_rows = Teams > 1 ? 4 : 8;  // that a thread holds at once
    constexpr int batch = M / step < most_rows ? M / step : most_rows;
    static_assert(Threads % N == 0, "the threads store whole rows");
    const int col = thread % N;
    if (origin.col + col >= g.n) return;
    float* c = g.c + (origin.row + first + thread / N) * g.ldc + origin.col + col;
    const Index c_step = step * g.ldc;
#pragma unroll 1
    for (int row = first + thread / N; row < end; row += batch * step, c += batch * c_step) {
      const auto is_own = [&](int i) { return i * step < end - row; };
      float results[batch] = {};
#pragma unroll
      for (int i = 0; i < batch; ++i) {
        // Several reads would get a branch, and then each row would wait for the one before.
        if constexpr (Teams > 1) {
          results[i] = alpha * sum_at(min(row + i * step, M - 1), col);
        } else if (is_own(i)) {
          results[i] = alpha * sum_at(row + i * step, col);
        }
      }
      store_column(c, c_step, g.beta, results, is_own);
    }
  }

  __device__ float sum_at(int row, int col) const {
    float sum = sums[0][row][col];
#pragma unroll
    for (int team = 1; team < Teams; ++team) sum += sums[team][row][col];
    return sum;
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
