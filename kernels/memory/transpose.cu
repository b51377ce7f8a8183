// A transpose reads rows and writes columns, so one side is strided. `naive` pays for that in
// sectors. `tiled` turns the tile in shared memory and pays in bank conflicts. `padded` pays
// neither.
#include "arguments.cuh"

namespace kernelgate::memory {
namespace {

constexpr int edge = 32;
constexpr int warps = 8;
constexpr int per_thread = edge / warps;

struct Corner {
  Index row;
  Index col;
};

// The grid is flat because grid.y stops at 65,535.
__device__ Corner corner_of_block(unsigned tiles_across) {
  return {Index{blockIdx.x / tiles_across} * edge, Index{blockIdx.x % tiles_across} * edge};
}

// A warp reads 32 neighbours of one row; values[i] is of the tile's row threadIdx.y + i * warps.
__device__ void read_tile(const MatrixArgs& m, Corner corner, float (&values)[per_thread]) {
  const Index col = corner.col + threadIdx.x;
#pragma unroll
  for (int i = 0; i < per_thread; ++i) {
    const Index row = corner.row + threadIdx.y + i * warps;
    values[i] = row < m.rows && col < m.cols ? m.in[row * m.ld_in + col] : 0.0f;
  }
}

__device__ void write_transposed(const MatrixArgs& m, Index row, Index col, float value) {
  if (row < m.rows && col < m.cols) m.out[col * m.ld_out + row] = value;
}

__global__ void __launch_bounds__(edge* warps)
    transpose_naive_kernel(MatrixArgs m, unsigned tiles_across) {
  const Corner corner = corner_of_block(tiles_across);
  float values[per_thread];
  read_tile(m, corner, values);
#pragma unroll
  for (int i = 0; i < per_thread; ++i) {
    write_transposed(m, corner.row + threadIdx.y + i * warps, corner.col + threadIdx.x, values[i]);
  }
}

// With rows of 32 floats a column lies in one bank. One float of padding spreads it over all 32.
template <int Padding>
__global__ void __launch_bounds__(edge* warps)
    transpose_tiled_kernel(MatrixArgs m, unsigned tiles_across) {
  __shared__ float tile[edge][edge + Padding];
  const Corner corner = corner_of_block(tiles_across);
  float values[per_thread];
  read_tile(m, corner, values);
#pragma unroll
  for (int i = 0; i < per_thread; ++i) tile[threadIdx.y + i * warps][threadIdx.x] = values[i];
  __syncthreads();
#pragma unroll
  for (int i = 0; i < per_thread; ++i) {
    const unsigned col = threadIdx.y + i * warps;
    write_transposed(m, corner.row + threadIdx.x, corner.col + col, tile[threadIdx.x][col]);
  }
}

cudaError_t launch_on_tiles(void (*kernel)(MatrixArgs, unsigned), const MatrixArgs& m,
                            cudaStream_t stream) {
  if (!is_valid(m, m.rows)) return cudaErrorInvalidValue;
  if (is_empty(m)) return cudaSuccess;
  const Index down = pieces(m.rows, edge);
  const Index across = pieces(m.cols, edge);
  if (down > max_blocks / across) return cudaErrorInvalidValue;
  const auto blocks = static_cast<unsigned>(down * across);
  kernel<<<blocks, dim3(edge, warps), 0, stream>>>(m, static_cast<unsigned>(across));
  return cudaGetLastError();
}

}  // namespace

cudaError_t transpose_naive(const MatrixArgs& args, cudaStream_t stream) {
  return launch_on_tiles(transpose_naive_kernel, args, stream);
}

cudaError_t transpose_tiled(const MatrixArgs& args, cudaStream_t stream) {
  return launch_on_tiles(transpose_tiled_kernel<0>, args, stream);
}

cudaError_t transpose_padded(const MatrixArgs& args, cudaStream_t stream) {
  return launch_on_tiles(transpose_tiled_kernel<1>, args, stream);
}

}  // namespace kernelgate::memory
