// Rung 3: the block stages a tile of A and one of B in shared memory.
//
// Each thread loads one element of each tile and then uses 32 that others loaded, so there are 32
// times fewer global loads than in `coalesced`.
#include "detail/common.cuh"

namespace kernelgate::kernels {
namespace {

constexpr int tile = 32;

__global__ void __launch_bounds__(tile* tile) tiled(SgemmArgs g) {
  __shared__ float a[tile][tile];
  __shared__ float b[tile][tile];
  const Origin origin = tile_origin(g, tile, tile);
  const Index row = origin.row + threadIdx.y;
  const Index col = origin.col + threadIdx.x;

  float sum = 0;
  for (Index k0 = 0; k0 < g.k; k0 += tile) {
    // Load one element of each tile, and wait until all have arrived.
    a[threadIdx.y][threadIdx.x] = load_a(g, row, k0 + threadIdx.x);
    b[threadIdx.y][threadIdx.x] = load_b(g, k0 + threadIdx.y, col);
    __syncthreads();
    // Compute, and wait again before the tiles are overwritten.
#pragma unroll
    for (int k = 0; k < tile; ++k) sum += a[threadIdx.y][k] * b[k][threadIdx.x];
    __syncthreads();
  }
  store_c(g, row, col, sum);
}

}  // namespace

cudaError_t sgemm_tiled(const SgemmArgs& args, cudaStream_t stream) {
  return launch_tiles(tiled, tile, tile, {tile, tile}, args, stream);
}

}  // namespace kernelgate::kernels
