// The shared-memory tiles of `vectorized` and `warp_tiled`, loaded 16 bytes at a time.
#pragma once

#include "quads.cuh"

namespace kernelgate::kernels {

template <int M, int N, int K>
struct alignas(16) QuadTiles {
  // Transposed, so that a thread's rows lie side by side. The padding spreads the transposing
  // stores over the banks.
  float a[K][M + 4];
  float b[K][N];

  template <int Threads>
  __device__ void load(const SgemmArgs& g, Origin origin, Index k0) {
    constexpr int a_quads = M * K / 4 / Threads;
    constexpr int b_quads = K * N / 4 / Threads;
    static_assert(a_quads * 4 * Threads == M * K && b_quads * 4 * Threads == K * N,
                  "the threads share each tile's quads evenly");
    // All loads are in flight before the first store waits for one.
    float4 from_a[a_quads];
    float4 from_b[b_quads];
#pragma unroll
    for (int i = 0; i < a_quads; ++i) {
      const unsigned t = 4 * (i * Threads + threadIdx.x);
      from_a[i] = load_a_quad(g, origin.row + t / K, k0 + t % K);
    }
#pragma unroll
    for (int i = 0; i < b_quads; ++i) {
      const unsigned t = 4 * (i * Threads + threadIdx.x);
      from_b[i] = load_b_quad(g, k0 + t / N, origin.col + t % N);
    }
#pragma unroll
    for (int i = 0; i < a_quads; ++i) {
      const unsigned t = 4 * (i * Threads + threadIdx.x);
      a[t % K][t / K] = from_a[i].x;
      a[t % K + 1][t / K] = from_a[i].y;
      a[t % K + 2][t / K] = from_a[i].z;
      a[t % K + 3][t / K] = from_a[i].w;
    }
#pragma unroll
    for (int i = 0; i < b_quads; ++i) {
      const unsigned t = 4 * (i * Threads + threadIdx.x);
      quad_at(&b[t / N][t % N]) = from_b[i];
    }
  }
};

}  // namespace kernelgate::kernels
