#pragma once

namespace kernelgate::kernels {

// One step of k on a thread's register tile: M x N multiply-adds from M + N values.
template <int M, int N>
__device__ inline void add_outer_product(float (&sums)[M][N], const float (&a)[M],
                                         const float (&b)[N]) {
#pragma unroll
  for (int j = 0; j < N; ++j) {
    // Back and forth, so that each multiply-add shares an operand with the one before. The register
    // file delivers only two new ones a cycle.
#pragma unroll
    for (int step = 0; step < M; ++step) {
      const int i = j % 2 == 0 ? step : M - 1 - step;
      sums[i][j] += a[i] * b[j];
    }
  }
}

}  // namespace kernelgate::kernels
