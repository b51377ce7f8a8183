// The padded transpose with every access 16 bytes wide: a thread has 64 bytes in flight instead of
// 16, and DRAM sees runs of 256 bytes instead of 128. Each thread turns a 4 x 4 square in its
// registers, and shared memory only moves whole vectors to the threads that write them.
#include <algorithm>

#include "arguments.cuh"

namespace kernelgate::memory {
namespace {

constexpr int wide_edge = 64;
constexpr int vectors = wide_edge / 4;  // in a row of the tile, and threads along each side

struct TileGrid {
  unsigned down;
  unsigned across;
  unsigned band;
};

// Eight threads share one 16-byte access to shared memory. They write to rows 4 apart, which no
// padding of whole vectors would spread over all banks, so the row permutes its vectors instead.
__device__ unsigned swizzled(unsigned row, unsigned vector) { return vector ^ (row / 4 % 8); }

__global__ void __launch_bounds__(vectors* vectors)
    transpose_vectorized_kernel(MatrixArgs m, TileGrid grid) {
  __shared__ float4 turned[wide_edge][vectors];
  const unsigned band_top = blockIdx.x / (grid.band * grid.across) * grid.band;
  const unsigned in_band = blockIdx.x - band_top * grid.across;
  const unsigned height = min(grid.band, grid.down - band_top);
  const Index top = Index{band_top + in_band % height} * wide_edge;
  const Index left = Index{in_band / height} * wide_edge;
  const unsigned x = threadIdx.x;
  const unsigned y = threadIdx.y;

  if (top + 4 * y < m.rows && left + 4 * x < m.cols) {
    const float* square = m.in + (top + 4 * y) * m.ld_in + left + 4 * x;
    float4 r[4];
#pragma unroll
    for (int i = 0; i < 4; ++i) r[i] = __ldg(reinterpret_cast<const float4*>(square + i * m.ld_in));
    const unsigned vector = swizzled(4 * x, y);
    turned[4 * x + 0][vector] = {r[0].x, r[1].x, r[2].x, r[3].x};
    turned[4 * x + 1][vector] = {r[0].y, r[1].y, r[2].y, r[3].y};
    turned[4 * x + 2][vector] = {r[0].z, r[1].z, r[2].z, r[3].z};
    turned[4 * x + 3][vector] = {r[0].w, r[1].w, r[2].w, r[3].w};
  }
  __syncthreads();

  if (top + 4 * x < m.rows && left + 4 * y < m.cols) {
    float* square = m.out + (left + 4 * y) * m.ld_out + top + 4 * x;
    const unsigned vector = swizzled(4 * y, x);
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      *reinterpret_cast<float4*>(square + i * m.ld_out) = turned[4 * y + i][vector];
    }
  }
}

bool fits_vectors(const MatrixArgs& m) {
  return m.rows % 4 == 0 && m.cols % 4 == 0 && m.ld_in % 4 == 0 && m.ld_out % 4 == 0 &&
         past_boundary(m.in, 16) == 0 && past_boundary(m.out, 16) == 0;
}

}  // namespace

cudaError_t transpose_vectorized(const MatrixArgs& args, cudaStream_t stream, int band) {
  if (!is_valid(args, args.rows) || band < 1) return cudaErrorInvalidValue;
  if (is_empty(args)) return cudaSuccess;
  if (!fits_vectors(args)) return transpose_padded(args, stream);
  const Index down = pieces(args.rows, wide_edge);
  const Index across = pieces(args.cols, wide_edge);
  if (down > max_blocks / across) return cudaErrorInvalidValue;
  const TileGrid grid{static_cast<unsigned>(down), static_cast<unsigned>(across),
                      static_cast<unsigned>(std::min<Index>(band, down))};
  transpose_vectorized_kernel<<<grid.down * grid.across, dim3(vectors, vectors), 0, stream>>>(args,
                                                                                              grid);
  return cudaGetLastError();
}

}  // namespace kernelgate::memory
