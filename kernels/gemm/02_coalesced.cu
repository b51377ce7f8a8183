// Rung 2: threadIdx.x picks the column instead of the row.
//
// A warp now reads one element of A, broadcast to all its threads, and 32 neighbouring elements of
// B. That is 5 sectors for each step of k where `naive` fetches 33.
#include "detail/common.cuh"

namespace kernelgate::kernels {
namespace {

constexpr int tile = 32;

__global__ void __launch_bounds__(tile* tile) coalesced(SgemmArgs g) {
  const Origin origin = tile_origin(g, tile, tile);
  const Index row = origin.row + threadIdx.y;
  const Index col = origin.col + threadIdx.x;
  if (row >= g.m || col >= g.n) return;

  // The dot product of a row of A and a column of B, straight from global memory.
  float sum = 0;
  for (Index k = 0; k < g.k; ++k) sum += g.a[row * g.lda + k] * g.b[k * g.ldb + col];
  store_c(g, row, col, sum);
}

}  // namespace

cudaError_t sgemm_coalesced(const SgemmArgs& args, cudaStream_t stream) {
  return launch_tiles(coalesced, tile, tile, {tile, tile}, args, stream);
}

}  // namespace kernelgate::kernels
