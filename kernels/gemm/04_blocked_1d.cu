// Rung 4: each thread computes a column of 8 elements.
//
// `tiled` reads two values from shared memory for each multiply-add, and waits for them. Here one
// value of B stays in a register for 8 multiply-adds.
#include "detail/common.cuh"

namespace kernelgate::kernels {
namespace {

constexpr int tile_m = 64;
constexpr int tile_n = 64;
constexpr int tile_k = 8;
constexpr int thread_m = 8;
constexpr int threads = tile_m * tile_n / thread_m;
static_assert(threads == tile_m * tile_k && threads == tile_k * tile_n,
              "each thread loads one element of each tile");

__global__ void __launch_bounds__(threads) blocked_1d(SgemmArgs g) {
  __shared__ float a[tile_m][tile_k];
  __shared__ float b[tile_k][tile_n];
  const Origin origin = tile_origin(g, tile_m, tile_n);
  const int t = threadIdx.x;
  const int row = t / tile_n * thread_m;
  const int col = t % tile_n;

  float sums[thread_m] = {};
  for (Index k0 = 0; k0 < g.k; k0 += tile_k) {
    // Load the block's tiles into shared memory.
    a[t / tile_k][t % tile_k] = load_a(g, origin.row + t / tile_k, k0 + t % tile_k);
    b[t / tile_n][t % tile_n] = load_b(g, k0 + t / tile_n, origin.col + t % tile_n);
    __syncthreads();
    // Compute: each value of B serves all 8 accumulators.
#pragma unroll
    for (int k = 0; k < tile_k; ++k) {
      const float b_value = b[k][col];
#pragma unroll
      for (int i = 0; i < thread_m; ++i) sums[i] += a[row + i][k] * b_value;
    }
    __syncthreads();
  }
  // Epilogue: apply alpha and beta, and write C.
#pragma unroll
  for (int i = 0; i < thread_m; ++i) store_c(g, origin.row + row + i, origin.col + col, sums[i]);
}

}  // namespace

cudaError_t sgemm_blocked_1d(const SgemmArgs& args, cudaStream_t stream) {
  return launch_tiles(blocked_1d, tile_m, tile_n, threads, args, stream);
}

}  // namespace kernelgate::kernels
