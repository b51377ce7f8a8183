// For a C with very few rows or columns: a matrix times a few vectors.
//
// Each element of the matrix is used only that often, so DRAM bandwidth is the limit, and staging
// tiles in shared memory gains nothing. Here the matrix goes straight into registers, with many
// loads in flight.
#include "../../ptx/cache_hints.cuh"
#include "hardware_info.hpp"
#include "launch.hpp"
#include "launchers.hpp"
#include "quads.cuh"
#include "tiles.hpp"

namespace kernelgate::kernels {
namespace {

template <int Width>
__device__ void load(float* values, const float* first) {
  if constexpr (Width == 4) {
    const float4 quad = ptx::load_once(&quad_at(first));
    memcpy(values, &quad, sizeof quad);
  } else {
    *values = __ldg(first);
  }
}

// One load takes `Width` values of the matrix.
template <bool AlongK, int Vectors, int Width>
__global__ void __launch_bounds__(gemv_block(AlongK, Vectors).most_threads,
                                  gemv_block(AlongK, Vectors).threads_per_sm /
                                      gemv_block(AlongK, Vectors).most_threads)
    gemv(TransposableArgs g, Index slice_k) {
  constexpr GemvBlock block = gemv_block(AlongK, Vectors);
  // Neighbouring threads read neighbouring addresses: values of k, or else lines.
  constexpr int thread_lines = AlongK ? block.lines : 4;
  constexpr int thread_k = AlongK ? Width : 1;
  constexpr int line_threads = block.lines / thread_lines;
  const int threads = AlongK ? block.most_threads : blockDim.x;
  __shared__ float warp_sums[block.most_threads / 32][Vectors][block.lines];

  begin_dependent_kernel();
  keep_own_slice<false>(g, slice_k);
  const Lines matrix = gemv_matrix(g);
  const Lines vectors = gemv_vectors(g);
  const auto groups = static_cast<unsigned>(ceil_div(vectors.count, Vectors));
  const Index first_line = Index{blockIdx.x / groups} * block.lines;
  const Index first_vector = Index{blockIdx.x % groups} * Vectors;
  const int own_line = threadIdx.x % line_threads * thread_lines;

  // Past an edge it repeats the last line, so that no load waits behind a check.
  const auto start_of = [](const Lines& lines, Index line, int taken) {
    return lines.first + min(line, lines.count - taken) * lines.line_step;
  };
  const Index matrix_step = AlongK ? 1 : matrix.k_step;
  constexpr int loaded_lines = Width / thread_k;
  const int step_k = threads / line_threads * thread_k;
  float sums[Vectors][thread_lines] = {};
#pragma unroll 1
  for (Index first_k = threadIdx.x / line_threads * thread_k; first_k < g.k;
       first_k += block.batch * step_k) {
    float values[block.batch][thread_lines * thread_k] = {};
    float factors[block.batch][Vectors][thread_k] = {};
#pragma unroll
    for (int step = 0; step < block.batch; ++step) {
      const Index k = first_k + step * step_k;
      if (k >= g.k) continue;
#pragma unroll
      for (int i = 0; i < thread_lines; i += loaded_lines) {
        const float* line = start_of(matrix, first_line + own_line + i, loaded_lines);
        load<Width>(&values[step][i * thread_k], line + k * matrix_step);
      }
#pragma unroll
      for (int n = 0; n < Vectors * thread_k; ++n) {
        const float* vector = start_of(vectors, first_vector + n / thread_k, 1);
        factors[step][n / thread_k][n % thread_k] =
            __ldg(vector + (k + n % thread_k) * vectors.k_step);
      }
    }
#pragma unroll
    for (int n = 0; n < block.batch * thread_lines * thread_k * Vectors; ++n) {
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
  if (threadIdx.x >= Vectors * block.lines) return;
  const int vector = threadIdx.x / block.lines;
  const int line = threadIdx.x % block.lines;
  float sum = 0;
#pragma unroll 4
  for (int warp = 0; warp < threads / 32; ++warp) sum += warp_sums[warp][vector][line];
  if (a_is_gemv_matrix(g)) {
    store_c(g, first_line + line, first_vector + vector, sum);
  } else {
    store_c(g, first_vector + vector, first_line + line, sum);
  }
}

template <bool AlongK>
auto* kernel_for(const TransposableArgs& g) {
  const Lines matrix = gemv_matrix(g);
  const bool in_quads =
      has_aligned_quads(matrix.first, AlongK ? matrix.line_step : matrix.k_step) &&
      (AlongK ? g.k : matrix.count) % 4 == 0;
  if (gemv_group(g) == 4) return in_quads ? gemv<AlongK, 4, 4> : gemv<AlongK, 4, 1>;
  return in_quads ? gemv<AlongK, 1, 4> : gemv<AlongK, 1, 1>;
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
  const dim3 grid = sliced_grid(blocks, g.k, slice_k);
  const int threads =
      gemv_threads(block, ceil_div(blocks * grid.y, current_hardware().multiprocessors));
  return launch_dependent(kernel, {grid, static_cast<unsigned>(threads)}, stream, g, slice_k);
}

}  // namespace kernelgate::kernels
