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
  __device__ WarpLayout() {
    const unsigned warp = threadIdx.x / 32;
    const unsigned lane = threadIdx.x % 32;
    row = warp / (TileN / WarpN) * WarpM + 4 * (lane / (2 * lanes_n) * 2 + lane % 2);
    col = warp % (TileN / WarpN) * WarpN + 4 * (lane / 2 % lanes_n);
  }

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
};

}  // namespace kernelgate::kernels
