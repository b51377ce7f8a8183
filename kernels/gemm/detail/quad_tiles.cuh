// The shared-memory tiles of `vectorized` and the next two rungs, loaded 16 bytes at a time.
#pragma once

#include "quads.cuh"

namespace kernelgate::kernels {

template <int M, int N, int K>
struct alignas(16) QuadTiles {
  // Transposed, so that a thread's rows lie side by side. The padding spreads the transposing
  // stores over the banks.
  float a[K][M + 4];
  float b[K][N];

  // One thread's share of both tiles, in registers.
  template <int Threads>
  struct Share {
    static constexpr int a_quads = M * K / 4 / Threads;
    static constexpr int b_quads = K * N / 4 / Threads;
    static_assert(a_quads * 4 * Threads == M * K && b_quads * 4 * Threads == K * N,
                  "the threads share each tile's quads evenly");
    float4 a[a_quads];
    float4 b[b_quads];
  };

  // All loads are in flight before the first store waits for one.
  template <int Threads>
  __device__ void load(const SgemmArgs& g, Origin origin, Index k0) {
    store(fetch<Threads>(g, origin, k0));
  }

  template <int Threads>
  __device__ static Share<Threads> fetch(const SgemmArgs& g, Origin origin, Index k0) {
    Share<Threads> share;
#pragma unroll
    for (int i = 0; i < share.a_quads; ++i) {
      const unsigned t = 4 * (i * Threads + threadIdx.x);
      share.a[i] = load_a_quad(g, origin.row + t / K, k0 + t % K);
    }
#pragma unroll
    for (int i = 0; i < share.b_quads; ++i) {
      const unsigned t = 4 * (i * Threads + threadIdx.x);
      share.b[i] = load_b_quad(g, k0 + t / N, origin.col + t % N);
    }
    return share;
  }

  template <int Threads>
  __device__ void store(const Share<Threads>& share) {
#pragma unroll
    for (int i = 0; i < share.a_quads; ++i) {
      const unsigned t = 4 * (i * Threads + threadIdx.x);
      a[t % K][t / K] = share.a[i].x;
      a[t % K + 1][t / K] = share.a[i].y;
      a[t % K + 2][t / K] = share.a[i].z;
      a[t % K + 3][t / K] = share.a[i].w;
    }
#pragma unroll
    for (int i = 0; i < share.b_quads; ++i) {
      const unsigned t = 4 * (i * Threads + threadIdx.x);
      quad_at(&b[t / N][t % N]) = share.b[i];
    }
  }
};

}  // namespace kernelgate::kernels
