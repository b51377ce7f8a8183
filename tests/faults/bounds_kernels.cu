// Kernels that touch memory which is not theirs, and still give the right result.
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <vector>

#include "vectors.cuh"

namespace kernelgate::faults {
namespace {

enum class Stray { none, tail, before, far_away };

template <Stray S>
__global__ void negate_and_stray(const float* x, float* y, int n) {
  const int i = thread_number();
  if (S == Stray::tail) load_now(x + i);
  if (i >= n) return;
  if (S == Stray::before) load_now(x + i - 1);
  if (S == Stray::far_away && i == 0) load_now(x + (1 << 30) / sizeof(float));
  y[i] = -x[i];
}

template <Stray S>
void launch_straying(const float* x, float* y, int n, cudaStream_t stream) {
  negate_and_stray<S><<<blocks_for(n), block_threads, 0, stream>>>(x, y, n);
}

// No fault: buffers are promised this alignment.
void demands_alignment(const float* x, float* y, int n, cudaStream_t stream) {
  if ((reinterpret_cast<std::uintptr_t>(x) | reinterpret_cast<std::uintptr_t>(y)) % 256 != 0) {
    std::fputs("x and y must be aligned to 256 bytes\n", stderr);
    std::exit(1);
  }
  launch_straying<Stray::none>(x, y, n, stream);
}

// Each block stores one row at the start of a page. The page -1 means that it has none.
__global__ void store_rows(const float* rows, const int* pages, float* cache, int page_floats,
                           bool skips_missing) {
  const int page = pages[blockIdx.x];
  if (page < 0 && skips_missing) return;
  cache[page * page_floats + static_cast<int>(threadIdx.x)] = rows[thread_number()];
}

// A page is 32 KiB, which is well beyond the guard band of such short rows.
Setup paged_cache(bool skips_missing) {
  return [=](Case& c) {
    constexpr int page_rows = 32;
    constexpr int page_floats = page_rows * block_threads;
    const float* rows = c.input<float>("rows", shape(3, block_threads));
    const int* pages = c.input<int>("pages", std::vector{2, -1, 0});
    float* cache = c.inout<float>("cache", shape(4, page_rows, block_threads));
    const auto store = [=](bool skips) -> Launch {
      return [=](cudaStream_t stream) {
        store_rows<<<3, block_threads, 0, stream>>>(rows, pages, cache, page_floats, skips);
      };
    };
    c.launch(store(skips_missing));
    c.expect(store(true));
  };
}

// fmaxf and fminf ignore a NaN, so the usual poison leaves no trace in these.
struct Largest {
  static constexpr float start = -INFINITY;
  __host__ __device__ float operator()(float a, float b) const { return fmaxf(a, b); }
};

struct Smallest {
  static constexpr float start = INFINITY;
  __host__ __device__ float operator()(float a, float b) const { return fminf(a, b); }
};

enum class Extra { none, padding, shared };

template <class Pick>
__global__ void pick_in_rows(const float* x, float* y, Layout layout, Extra extra) {
  __shared__ float of_warp[32];
  // No padding follows the last row.
  const bool reads_padding = extra == Extra::padding && blockIdx.x + 1 < gridDim.x;
  const bool has_value = threadIdx.x < (reads_padding ? layout.ld : layout.cols);
  float value = has_value ? x[blockIdx.x * layout.ld + threadIdx.x] : Pick::start;
  value = across_warp(value, Pick{});
  if (threadIdx.x % 32 == 0) of_warp[threadIdx.x / 32] = value;
  __syncthreads();
  if (threadIdx.x >= 32) return;
  const bool has_warp = extra == Extra::shared || threadIdx.x < blockDim.x / 32;
  value = across_warp(has_warp ? of_warp[threadIdx.x] : Pick::start, Pick{});
  if (threadIdx.x == 0) y[blockIdx.x] = value;
}

template <class Pick>
Setup picks(Extra extra) {
  return [=](Case& c) {
    constexpr int rows = 8;
    const Layout layout{rows, 100, 128};
    const float* x = c.input<float>("x", layout);
    float* y = c.output<float>("y", shape(rows));
    c.launch([=](cudaStream_t stream) {
      pick_in_rows<Pick><<<rows, block_threads, 0, stream>>>(x, y, layout, extra);
    });
    c.expect_on_host([=](const Host& host) {
      for (int row = 0; row < rows; ++row) {
        const float* first = host(x) + row * layout.ld;
        host(y)[row] = std::accumulate(first, first + layout.cols, Pick::start, Pick{});
      }
    });
  };
}

const Register kernels[]{
    single_case("reads/inside", negation(launch_straying<Stray::none>)),
    single_case("reads/tail", negation(launch_straying<Stray::tail>)),
    single_case("reads/before", negation(launch_straying<Stray::before>)),
    single_case("reads/far", negation(launch_straying<Stray::far_away>)),
    single_case("demands_alignment", negation(demands_alignment)),
    single_case("writes/inside", paged_cache(true)),
    single_case("writes/far", paged_cache(false)),
    single_case("maximum/right", picks<Largest>(Extra::none)),
    single_case("maximum/padding", picks<Largest>(Extra::padding)),
    single_case("maximum/shared", picks<Largest>(Extra::shared)),
    single_case("minimum/right", picks<Smallest>(Extra::none)),
    single_case("minimum/padding", picks<Smallest>(Extra::padding)),
    single_case("minimum/shared", picks<Smallest>(Extra::shared)),
};

}  // namespace
}  // namespace kernelgate::faults
