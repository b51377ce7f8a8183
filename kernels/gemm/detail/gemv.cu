// For a C with very few rows or columns: a matrix times a few vectors.
//
// Each element of the matrix is used only that often, so DRAM bandwidth is the limit, and staging
// tiles in shared memory gains nothing. Here the matrix goes straight into registers, with many
// loads in flight.
#include "../../ptx/cache_hints.cuh"
#include "../../ptx/opaque.cuh"
#include "gemv_blocks.hpp"
#include "hardware_info.hpp"
#include "launch.hpp"
#include "quads.cuh"
#include "slices.cuh"

namespace kernelgate::kernels {
namespace {

template <int Width>
__device__ void load(float* values, const float* first) {
  if constexpr (Width == 4) {
    const float4 quad = ptx::load_once(&quad_at(first));
    memcpy(values, &quad, sizeof quad);
  } else {
    *values = ptx::load_with_neighbours<128>(first);
  }
}

// One load takes `Width` values of the matrix.
template <bool AlongK, int Vectors, int Width>
__global__ void __launch_bounds__(gemv_block(AlongK, Vectors).most_threads,
                                  gemv_block(AlongK, Vectors).threads_per_sm /
                                      gemv_block(AlongK, Vectors).most_threads)
    gemv(TransposableArgs g, SlicedGrid grid) {
  constexpr GemvBlock block = gemv_block(AlongK, Vectors);
  // Neighbouring threads read neighbouring addresses: values of k, or else lines.
  constexpr int thread_lines = AlongK ? block.lines : 4;
  constexpr int thread_k = AlongK ? Width : 1;
  constexpr int batch = block.batch * (AlongK ? 4 / Width : 1);  // the same bytes at either width
  constexpr int line_threads = block.lines / thread_lines;
  const int threads = AlongK ? block.most_threads : blockDim.x;
  __shared__ float warp_sums[block.most_threads / 32][Vectors][block.lines];

  grid.begin();
  grid.keep_own_slice<false>(g);
  const Lines matrix = gemv_matrix(g);
  const Lines vectors = gemv_vectors(g);
  const auto groups = static_cast<unsigned>(ceil_div(vectors.count, Vectors));
  const Index first_line = Index{blockIdx.x / groups} * block.lines;
  const Index first_vector = Index{blockIdx.x % groups} * Vectors;
  const int own_line = threadIdx.x % line_threads * thread_lines;

  const int step_k = threads / line_threads * thread_k;
  const int own_k = threadIdx.x / line_threads * thread_k;
  const Index matrix_step = AlongK ? 1 : matrix.k_step;

  // Past an edge it repeats the last line. Lines that are neighbours in memory share a pointer, and
  // are skipped instead.
  const auto start_of = [&](const Lines& lines, Index line) {
    return lines.first + min(line, lines.count - 1) * lines.line_step + own_k * lines.k_step;
  };
  const int lines_left =
      static_cast<int>(min(matrix.count - first_line, Index{block.lines})) - own_line;
  const float* next_values[AlongK ? thread_lines : 1];
  const float* next_factors[Vectors];
#pragma unroll
  for (int i = 0; i < (AlongK ? thread_lines : 1); ++i)
    next_values[i] = start_of(matrix, first_line + own_line + i);
#pragma unroll
  for (int v = 0; v < Vectors; ++v) next_factors[v] = start_of(vectors, first_vector + v);

  float sums[Vectors][thread_lines] = {};
#pragma unroll 1
  for (Index k_left = g.k - own_k; k_left > 0; k_left -= batch * step_k) {
    const int in_batch = static_cast<int>(min(k_left, Index{batch * step_k}));
    float values[batch][thread_lines * thread_k] = {};
    float factors[batch][Vectors][thread_k] = {};
#pragma unroll
    for (int step = 0; step < batch; ++step) {
      const bool exists = step * step_k < in_batch;
      const int own_lines = ptx::opaque(exists ? lines_left : 0);
#pragma unroll
      for (int i = 0; i < thread_lines; i += Width / thread_k) {
        if (AlongK ? exists : i < own_lines)
          load<Width>(&values[step][i * thread_k], AlongK ? next_values[i] : next_values[0] + i);
      }
#pragma unroll
      for (int n = 0; n < Vectors * thread_k; ++n) {
        if (exists)
          factors[step][n / thread_k][n % thread_k] =
              __ldg(next_factors[n / thread_k] + n % thread_k * vectors.k_step);
      }
#pragma unroll
      for (const float*& next : next_values) next += step_k * matrix_step;
#pragma unroll
      for (const float*& next : next_factors) next = ptx::opaque(next + step_k * vectors.k_step);
      if constexpr (!AlongK) next_values[0] = ptx::opaque(next_values[0]);
    }
#pragma unroll
    for (int n = 0; n < batch * thread_lines * thread_k * Vectors; ++n) {
      const int step = n / Vectors / (thread_lines * thread_k);
      const int value = n / Vectors % (thread_lines * thread_k);
      sums[n % Vectors][value / thread_k] +=
          values[step][value] * factors[step][n % Vectors][value % thread_k];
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
#pragma unroll
  for (int round = 0; round < ceil_div(Vectors * block.lines, fewest_gemv_threads); ++round) {
    const int own = round * threads + threadIdx.x;
    if (own >= Vectors * block.lines) return;
    const int vector = own / block.lines;
    const int line = own % block.lines;
    float sum = 0;
#pragma unroll 4
    for (int warp = 0; warp < threads / 32; ++warp) sum += warp_sums[warp][vector][line];
    if (a_is_gemv_matrix(g)) {
      store_c(g, first_line + line, first_vector + vector, sum);
    } else {
      store_c(g, first_vector + vector, first_line + line, sum);
    }
  }
}

template <bool AlongK, int Vectors = 1>
auto* kernel_for(const TransposableArgs& g) {
  if constexpr (Vectors < largest_gemv_group(AlongK)) {
    if (gemv_group(g) > Vectors) return kernel_for<AlongK, Vectors / 2 * 2 + 2>(g);
  }
  const bool in_quads = has_whole_quads(gemv_matrix(g), AlongK, g.k);
  return in_quads ? gemv<AlongK, Vectors, 4> : gemv<AlongK, Vectors, 1>;
}

}  // namespace

cudaError_t launch_gemv(const TransposableArgs& g, Index slice_k, cudaStream_t stream) {
  const bool along_k = gemv_is_along_k(g);
  const int group = gemv_group(g);
  const auto kernel = along_k ? kernel_for<true>(g) : kernel_for<false>(g);
  const GemvBlock block = gemv_block(along_k, group);
  const Index blocks =
      ceil_div(gemv_matrix(g).count, block.lines) * ceil_div(gemv_vectors(g).count, group);
  if (blocks > INT_MAX) return cudaErrorInvalidValue;
  const int multiprocessors = current_hardware().multiprocessors;
  const SlicedGrid grid(blocks, g.k, {slice_k}, multiprocessors);
  const int threads = gemv_threads(block, ceil_div(blocks * grid.slices, multiprocessors));
  return launch_dependent(kernel, {grid.size(), static_cast<unsigned>(threads)}, stream, g, grid);
}

}  // namespace kernelgate::kernels
