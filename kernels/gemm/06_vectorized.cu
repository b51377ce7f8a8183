// Rung 6: every access to global and shared memory moves a float4, here called a quad.
//
// That takes a quarter of the load instructions and bounds checks of `blocked_2d`, and the
// registers this frees let two blocks share an SM, so one computes while the other loads.
#include "detail/outer_product.cuh"
#include "detail/quad_tiles.cuh"

namespace kernelgate::kernels {
namespace {

constexpr int tile_m = 128;
constexpr int tile_n = 128;
constexpr int tile_k = 16;
constexpr int thread_m = 8;
constexpr int thread_n = 8;
constexpr int threads = tile_m * tile_n / (thread_m * thread_n);

__global__ void __launch_bounds__(threads, 2) vectorized(SgemmArgs g) {
  __shared__ QuadTiles<tile_m, tile_n, tile_k> tiles;
  const Origin origin = tile_origin(g, tile_m, tile_n);
  const int row = threadIdx.x / (tile_n / thread_n) * thread_m;
  const int col = threadIdx.x % (tile_n / thread_n) * thread_n;

  float sums[thread_m][thread_n] = {};
  for (Index k0 = 0; k0 < g.k; k0 += tile_k) {
    // Load the block's tiles as float4, with A transposed.
    tiles.load<threads>(g, origin, k0);
    __syncthreads();
    // Compute: an outer product into the accumulators, for each k.
#pragma unroll
    for (int k = 0; k < tile_k; ++k) {
      float a_values[thread_m];
      float b_values[thread_n];
#pragma unroll
      for (int i = 0; i < thread_m; i += 4) read_quad(&a_values[i], &tiles.a[k][row + i]);
#pragma unroll
      for (int j = 0; j < thread_n; j += 4) read_quad(&b_values[j], &tiles.b[k][col + j]);
      add_outer_product(sums, a_values, b_values);
    }
    __syncthreads();
  }
  // Epilogue: apply alpha and beta, and write C.
#pragma unroll
  for (int i = 0; i < thread_m; ++i) {
#pragma unroll
    for (int j = 0; j < thread_n; j += 4) {
      store_c_quad(g, origin.row + row + i, origin.col + col + j, &sums[i][j]);
    }
  }
}

}  // namespace

cudaError_t sgemm_vectorized(const SgemmArgs& args, cudaStream_t stream) {
  return launch_tiles(vectorized, tile_m, tile_n, threads, args, stream);
}

}  // namespace kernelgate::kernels
