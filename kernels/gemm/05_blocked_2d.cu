// Rung 5: each thread computes an 8 x 8 tile in registers.
//
// 16 values from shared memory now feed 64 multiply-adds, where `blocked_1d` gets 8 from 9. The
// block's tile grows with it, which halves the global loads again.
#include "detail/common.cuh"
#include "detail/outer_product.cuh"

namespace kernelgate::kernels {
namespace {

constexpr int tile_m = 128;
constexpr int tile_n = 128;
constexpr int tile_k = 16;
constexpr int thread_m = 8;
constexpr int thread_n = 8;
constexpr int threads = tile_m * tile_n / (thread_m * thread_n);

__global__ void __launch_bounds__(threads) blocked_2d(SgemmArgs g) {
  __shared__ float a[tile_m][tile_k];
  __shared__ float b[tile_k][tile_n];
  const Origin origin = tile_origin(g, tile_m, tile_n);
  const int row = threadIdx.x / (tile_n / thread_n) * thread_m;
  const int col = threadIdx.x % (tile_n / thread_n) * thread_n;

  float sums[thread_m][thread_n] = {};
  for (Index k0 = 0; k0 < g.k; k0 += tile_k) {
    // Load the block's tiles into shared memory.
#pragma unroll
    for (int first = 0; first < tile_m * tile_k; first += threads) {
      const int t = first + threadIdx.x;
      a[t / tile_k][t % tile_k] = load_a(g, origin.row + t / tile_k, k0 + t % tile_k);
    }
#pragma unroll
    for (int first = 0; first < tile_k * tile_n; first += threads) {
      const int t = first + threadIdx.x;
      b[t / tile_n][t % tile_n] = load_b(g, k0 + t / tile_n, origin.col + t % tile_n);
    }
    __syncthreads();
    // Compute: an outer product into the accumulators, for each k.
#pragma unroll
    for (int k = 0; k < tile_k; ++k) {
      float a_values[thread_m];
      float b_values[thread_n];
#pragma unroll
      for (int i = 0; i < thread_m; ++i) a_values[i] = a[row + i][k];
#pragma unroll
      for (int j = 0; j < thread_n; ++j) b_values[j] = b[k][col + j];
      add_outer_product(sums, a_values, b_values);
    }
    __syncthreads();
  }
  // Epilogue: apply alpha and beta, and write C.
#pragma unroll
  for (int i = 0; i < thread_m; ++i) {
#pragma unroll
    for (int j = 0; j < thread_n; ++j) {
      store_c(g, origin.row + row + i, origin.col + col + j, sums[i][j]);
    }
  }
}

}  // namespace

cudaError_t sgemm_blocked_2d(const SgemmArgs& args, cudaStream_t stream) {
  return launch_tiles(blocked_2d, tile_m, tile_n, threads, args, stream);
}

}  // namespace kernelgate::kernels
