// Rung 1: one thread for each element of C.
//
// The 32 threads of a warp differ in threadIdx.x, which here picks the row. Their loads of A lie a
// whole row apart, so one load fetches 32 sectors of 32 bytes and uses 4 bytes of each.
#include "detail/common.cuh"

namespace kernelgate::kernels {
namespace {

constexpr int tile = 32;

__global__ void __launch_bounds__(tile* tile) naive(SgemmArgs g) {
  const Origin origin = tile_origin(g, tile, tile);
  const Index row = origin.row + threadIdx.x;
  const Index col = origin.col + threadIdx.y;
  if (row >= g.m || col >= g.n) return;

  // The dot product of a row of A and a column of B, straight from global memory.
  float sum = 0;
  for (Index k = 0; k < g.k; ++k) sum += g.a[row * g.lda + k] * g.b[k * g.ldb + col];
  store_c(g, row, col, sum);
}

}  // namespace

cudaError_t sgemm_naive(const SgemmArgs& args, cudaStream_t stream) {
  return launch_tiles(naive, tile, tile, {tile, tile}, args, stream);
}

}  // namespace kernelgate::kernels
