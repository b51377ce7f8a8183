// `tiled` with other tile shapes, and with B stored so that a warp reads down a column.
#include <kernelgate/kernels.hpp>

#include "detail/common.cuh"

namespace kernelgate::kernels {
namespace {

enum class BLayout { by_row, by_column, by_column_padded };

// The tile of k is as long as the block is wide.
template <int Rows, int Cols, BLayout Layout>
__global__ void __launch_bounds__(Rows* Cols) shared_tile(SgemmArgs g) {
  static_assert(Cols % Rows == 0, "the block loads B in whole passes");
  __shared__ float a[Rows][Cols];
  __shared__ float b[Cols][Layout == BLayout::by_column_padded ? Cols + 1 : Cols];
  const Origin origin = tile_origin(g, Rows, Cols);
  const Index row = origin.row + threadIdx.y;
  const Index col = origin.col + threadIdx.x;
  // Volatile keeps each read at 4 bytes, so that the three layouts differ in their banks alone.
  const auto b_at = [&](int k) -> volatile float& {
    return Layout == BLayout::by_row ? b[k][threadIdx.x] : b[threadIdx.x][k];
  };

  float sum = 0;
  for (Index k0 = 0; k0 < g.k; k0 += Cols) {
    a[threadIdx.y][threadIdx.x] = load_a(g, row, k0 + threadIdx.x);
#pragma unroll
    for (int k = 0; k < Cols; k += Rows) {
      b_at(k + threadIdx.y) = load_b(g, k0 + k + threadIdx.y, col);
    }
    __syncthreads();
#pragma unroll
    for (int k = 0; k < Cols; ++k) sum += a[threadIdx.y][k] * b_at(k);
    __syncthreads();
  }
  store_c(g, row, col, sum);
}

template <int Rows, int Cols, BLayout Layout = BLayout::by_row>
cudaError_t launch(const SgemmArgs& args, cudaStream_t stream) {
  return launch_tiles(shared_tile<Rows, Cols, Layout>, Rows, Cols, {Cols, Rows}, args, stream);
}

}  // namespace

cudaError_t sgemm_shared_tile(SharedTile tile, const SgemmArgs& args, cudaStream_t stream) {
  switch (tile) {
    case SharedTile::square_8:
      return launch<8, 8>(args, stream);
    case SharedTile::square_16:
      return launch<16, 16>(args, stream);
    case SharedTile::square_32:
      return launch<32, 32>(args, stream);
    case SharedTile::wide_8x32:
      return launch<8, 32>(args, stream);
    case SharedTile::by_column:
      return launch<32, 32, BLayout::by_column>(args, stream);
    case SharedTile::by_column_padded:
      return launch<32, 32, BLayout::by_column_padded>(args, stream);
  }
  return cudaErrorInvalidValue;
}

}  // namespace kernelgate::kernels
