// Rung 8: the next tiles are loaded while these are multiplied.
//
// In `warp_tiled` a block waits for global memory before each tile. Here its shared memory is two
// buffers of half the depth, so the loads for one are in flight while the other is multiplied.
#include "detail/outer_product.cuh"
#include "detail/quad_tiles.cuh"
#include "detail/warp_layout.cuh"

namespace kernelgate::kernels {
namespace {

constexpr int tile_m = 128;
constexpr int tile_n = 128;
constexpr int tile_k = 8;
constexpr int warp_m = 32;
constexpr int warp_n = 64;
using Layout = WarpLayout<tile_m, tile_n, warp_m, warp_n, 4>;
constexpr int threads = Layout::threads;

__global__ void __launch_bounds__(threads, 2) double_buffered(SgemmArgs g) {
  using Tiles = QuadTiles<tile_m, tile_n, tile_k>;
  __shared__ Tiles buffers[2];
  const Origin origin = tile_origin(g, tile_m, tile_n);
  const Layout layout;

  // Prologue: fill the first buffer.
  buffers[0].load<threads>(g, origin, 0);
  __syncthreads();

  float sums[Layout::thread_m][Layout::thread_n] = {};
  int current = 0;
  for (Index k0 = 0; k0 < g.k; k0 += tile_k, current ^= 1) {
    // Prefetch into registers. A load stalls its warp only when its value is used.
    const auto next = Tiles::fetch<threads>(g, origin, k0 + tile_k);
    // Compute: an outer product into the accumulators, for each k.
#pragma unroll
    for (int k = 0; k < tile_k; ++k) {
      float a_values[Layout::thread_m];
      float b_values[Layout::thread_n];
      layout.read(a_values, b_values, buffers[current].a[k], buffers[current].b[k]);
      add_outer_product(sums, a_values, b_values);
    }
    // Nobody has read the other buffer since the last barrier.
    buffers[current ^ 1].store(next);
    __syncthreads();
  }
  // Epilogue: apply alpha and beta, and write C.
  layout.store(g, origin, sums);
}

}  // namespace

cudaError_t sgemm_double_buffered(const SgemmArgs& args, cudaStream_t stream) {
  return launch_tiles(double_buffered, tile_m, tile_n, threads, args, stream);
}

}  // namespace kernelgate::kernels
