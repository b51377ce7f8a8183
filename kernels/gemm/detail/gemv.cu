// For a C with very few rows or columns: a matrix times a few vectors.
//
// Each element of the matrix is used only that often, so DRAM bandwidth is the limit, and staging
// tiles in shared memory gains nothing. Here the matrix goes straight into registers, with many
// loads in flight.
#include "common.cuh"
#include "launchers.hpp"
#include "tiles.hpp"

namespace kernelgate::kernels {
namespace {

template <bool AlongK, int Vectors>
__global__ void __launch_bounds__(gemv_block(AlongK).threads, gemv_block(AlongK).blocks_per_sm)
    gemv(AnyForm g, Index slice_k) {
  constexpr GemvBlock block = gemv_block(AlongK);
  // Neighbouring threads read neighbouring addresses: values of k, or else lines.
  constexpr int line_threads = AlongK ? 1 : block.lines;
  constexpr int thread_lines = block.lines / line_threads;
  constexpr int k_threads = block.threads / line_threads;
  constexpr int warps = block.threads / 32;
  __shared__ float warp_sums[warps][Vectors][block.lines];

  keep_own_slice(g, slice_k);
  const Lines matrix = gemv_matrix(g);
  const Lines vectors = gemv_vectors(g);
  const auto groups = static_cast<unsigned>(ceil_div(vectors.count, Vectors));
  const Index first_line = Index{blockIdx.x / groups} * block.lines;
  const Index first_vector = Index{blockIdx.x % groups} * Vectors;
  const int own_line = threadIdx.x % line_threads;

  // Past an edge it repeats the last line, so that no load waits behind a check.
  const auto start_of = [](const Lines& lines, Index line) {
    return lines.first + min(line, lines.count - 1) * lines.line_step;
  };
  const Index matrix_step = AlongK ? 1 : matrix.k_step;
  float sums[Vectors][thread_lines] = {};
#pragma unroll(AlongK ? 8 : 16)
  for (Index k = threadIdx.x / line_threads; k < g.k; k += k_threads) {
#pragma unroll
    for (int i = 0; i < thread_lines; ++i) {
      const float value = __ldg(start_of(matrix, first_line + own_line + i) + k * matrix_step);
#pragma unroll
      for (int v = 0; v < Vectors; ++v) {
        sums[v][i] += value * __ldg(start_of(vectors, first_vector + v) + k * vectors.k_step);
      }
    }
  }

  // Reduce within each warp, and then across the warps.
#pragma unroll
  for (int n = 0; n < Vectors * thread_lines; ++n) {
    float sum = sums[n / thread_lines][n % thread_lines];
    for (int distance = 16; distance >= line_threads; distance /= 2) {
      sum += __shfl_xor_sync(~0U, sum, distance);
    }
    if (threadIdx.x % 32 < line_threads) {
      warp_sums[threadIdx.x / 32][n / thread_lines][own_line + n % thread_lines] = sum;
    }
  }
  __syncthreads();
  if (threadIdx.x >= Vectors * block.lines) return;
  const int vector = threadIdx.x / block.lines;
  const int line = threadIdx.x % block.lines;
  float sum = 0;
#pragma unroll
  for (int warp = 0; warp < warps; ++warp) sum += warp_sums[warp][vector][line];
  if (a_is_gemv_matrix(g)) {
    store_c(g, first_line + line, first_vector + vector, sum);
  } else {
    store_c(g, first_vector + vector, first_line + line, sum);
  }
}

}  // namespace

cudaError_t launch_gemv(const AnyForm& g, Index slice_k, cudaStream_t stream) {
  const bool along_k = gemv_is_along_k(g);
  const int group = gemv_group(g);
  const auto kernel = group == 1 ? (along_k ? gemv<true, 1> : gemv<false, 1>)
                                 : (along_k ? gemv<true, 4> : gemv<false, 4>);
  const GemvBlock block = gemv_block(along_k);
  const Index blocks =
      ceil_div(gemv_matrix(g).count, block.lines) * ceil_div(gemv_vectors(g).count, group);
  if (blocks > INT_MAX) return cudaErrorInvalidValue;
  kernel<<<sliced_grid(blocks, g.k, slice_k), block.threads, 0, stream>>>(g, slice_k);
  return cudaGetLastError();
}

}  // namespace kernelgate::kernels
