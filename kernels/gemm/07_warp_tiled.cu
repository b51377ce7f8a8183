// Rung 7: each warp owns a compact 32 x 64 tile, and its threads interleave within it.
//
// In `vectorized` a warp spans the block's whole width and its threads read B 32 bytes apart, so
// they collide on shared memory's banks. Here a warp's read is one unbroken run, free of conflicts.
#include "detail/outer_product.cuh"
#include "detail/quad_tiles.cuh"
#include "detail/warp_layout.cuh"

namespace kernelgate::kernels {
namespace {

constexpr int tile_m = 128;
constexpr int tile_n = 128;
constexpr int tile_k = 16;
constexpr int warp_m = 32;
constexpr int warp_n = 64;
using Layout = WarpLayout<tile_m, tile_n, warp_m, warp_n, 4>;
constexpr int threads = Layout::threads;

__global__ void __launch_bounds__(threads, 2) warp_tiled(SgemmArgs g) {
  __shared__ QuadTiles<tile_m, tile_n, tile_k> tiles;
  const Origin origin = tile_origin(g, tile_m, tile_n);
  const Layout layout;

  float sums[Layout::thread_m][Layout::thread_n] = {};
  for (Index k0 = 0; k0 < g.k; k0 += tile_k) {
    // Load the block's tiles as float4, with A transposed.
    tiles.load<threads>(g, origin, k0);
    __syncthreads();
    // Compute: an outer product into the accumulators, for each k.
#pragma unroll
    for (int k = 0; k < tile_k; ++k) {
      float a_values[Layout::thread_m];
      float b_values[Layout::thread_n];
      layout.read(a_values, b_values, tiles.a[k], tiles.b[k]);
      add_outer_product(sums, a_values, b_values);
    }
    __syncthreads();
  }
  // Epilogue: apply alpha and beta, and write C.
  layout.store(g, origin, sums);
}

}  // namespace

cudaError_t sgemm_warp_tiled(const SgemmArgs& args, cudaStream_t stream) {
  return launch_tiles(warp_tiled, tile_m, tile_n, threads, args, stream);
}

}  // namespace kernelgate::kernels
