// Which elements of a block's tile each thread owns, warp by warp.
#pragma once

#include "quads.cuh"

namespace kernelgate::kernels {

// A warp owns WarpM x WarpN elements. Its lanes form a LanesM x (32 / LanesM) grid of 4 x 4 quads,
// which repeats until the warp's tile is full, so each read of shared memory is one unbroken run.
template <int TileM, int TileN, int WarpM, int WarpN, int LanesM>
struct WarpLayout {
  static constexpr int lanes_n = 32 / LanesM;
  static constexpr int thread_m = WarpM / LanesM;
  static constexpr int thread_n = WarpN / lanes_n;
  static constexpr int threads = 32 * (TileM / WarpM) * (TileN / WarpN);
  static_assert(TileM % WarpM == 0 && TileN % WarpN == 0, "warps fill the block's tile");
  static_assert(LanesM % 2 == 0 && WarpM % (4 * LanesM) == 0 && WarpN % (4 * lanes_n) == 0,
                "whole quads fill the warp's tile");

  // Of this thread's first quad, within the block's tile.
  int row;
  int col;

  // Four neighbouring lanes form a 2 x 2 square. Shared memory serves a 16-byte read in half the
  // cycles where such lanes ask for only two addresses.
  __device__ explicit WarpLayout(unsigned warp = threadIdx.x / 32) {
    const unsigned lane = threadIdx.x % 32;
    row = warp / (TileN / WarpN) * WarpM + 4 * (lane / (2 * lanes_n) * 2 + lane % 2);
    col = warp % (TileN / WarpN) * WarpN + 4 * (lane / 2 % lanes_n);
  }

  // Where a thread's sums[i][j] lies in the block's tile.
  __device__ int row_of(int i) const { return row + i / 4 * 4 * LanesM + i % 4; }
  __device__ int col_of(int j) const { return col + j / 4 * 4 * lanes_n + j % 4; }

  // `a` and `b` are the block's values for one k.
  __device__ void read(float (&a_values)[thread_m], float (&b_values)[thread_n], const float* a,
                       const float* b) const {
#pragma unroll
    for (int i = 0; i < thread_m; i += 4) read_quad(&a_values[i], a + row + i * LanesM);
#pragma unroll
    for (int j = 0; j < thread_n; j += 4) read_quad(&b_values[j], b + col + j * lanes_n);
  }

  __device__ void store(const SgemmArgs& g, Origin origin,
                        const float (&sums)[thread_m][thread_n]) const {
#pragma unroll
    for (int i = 0; i < thread_m; ++i) {
#pragma unroll
      for (int j = 0; j < thread_n; j += 4) {
        store_c_quad(g, origin.row + row + i / 4 * 4 * LanesM + i % 4,
                     origin.col + col + j * lanes_n, &sums[i][j]);
      }
    }
  }

  static constexpr int staging_bytes = threads / 32 * 4 * LanesM * WarpN * sizeof(float);

  // Where quads are not aligned, `store` writes each sector four times. This passes the sums
  // through shared memory, so that a warp writes along a row.
  __device__ void store_by_rows(const SgemmArgs& g, Origin origin,
                                const float (&sums)[thread_m][thread_n], char* staging) const {
    constexpr int rows = 4 * LanesM;
    constexpr int row_lanes = WarpN < 32 ? WarpN : 32;
    constexpr int rows_at_once = 32 / row_lanes;
    auto& own = reinterpret_cast<float(*)[rows][WarpN]>(staging)[threadIdx.x / 32];
    const int lane_row = threadIdx.x % 32 / row_lanes;
    const int lane_col = threadIdx.x % row_lanes;
    const int first_row = row / WarpM * WarpM + lane_row;
    const int first_col = col / WarpN * WarpN + lane_col;
    int rows_left = static_cast<int>(min(g.m - origin.row, Index{TileM})) - first_row;
    const int cols_left = static_cast<int>(min(g.n - origin.col, Index{TileN})) - first_col;
    float* c = g.c + (origin.row + first_row) * g.ldc + origin.col + first_col;
#pragma unroll
    for (int first = 0; first < thread_m; first += 4) {
#pragma unroll
      for (int n = 0; n < thread_n; ++n) {
        const int i = n % 4, j = n - i;
        const float* quad = &sums[first + i][j];
        // Alpha comes first: stored as they are, the sums would be tied to banks that conflict.
        quad_at(&own[row % WarpM + i][col % WarpN + j * lanes_n]) = {
            g.alpha * quad[0], g.alpha * quad[1], g.alpha * quad[2], g.alpha * quad[3]};
      }
      __syncwarp();
      // Unrolled, it would leave the main loop of a wide tile too few registers.
#pragma unroll(WarpN < 64 ? 4 : 1)
      for (int i = 0; i < rows; i += rows_at_once) {
#pragma unroll
        for (int j = 0; j < WarpN; j += 32) {
          const bool inside = rows_left > 0 && j < cols_left;
          float result = own[i + lane_row][j + lane_col];
          if (inside && g.beta != 0) result += g.beta * c[j];
          if (inside) c[j] = result;
        }
        rows_left -= rows_at_once;
        c += rows_at_once * g.ldc;
      }
      __syncwarp();
    }
  }
};

}  // namespace kernelgate::kernels
