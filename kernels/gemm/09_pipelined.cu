// Rung 9's kernels, one for each tile. Rung 10 uses its loop too, so that is in the header.
#include "09_pipelined.cuh"

#include <cmath>
#include <utility>

#include "detail/launch.hpp"
#include "detail/slices.cuh"
#include "detail/tuning.hpp"

namespace kernelgate::kernels {
namespace {

// Which tiles a launch computes, and how much of their k.
struct Schedule {
  SlicedGrid grid;
  const bool* only_if = nullptr;
  unsigned first_tile = 0;
  unsigned whole_tiles = UINT_MAX;  // the others get only `head_k`
  Index head_k = 0;
};

template <class S, class Fetcher, class Args>
__device__ __forceinline__ void multiply(Args g, const Schedule& schedule) {
  extern __shared__ __align__(16) char shared[];
  ptx::declare_dynamic_shared<S::stages * sizeof(typename Fetcher::Stage)>();
  schedule.grid.begin();
  if (schedule.only_if != nullptr && !*schedule.only_if) return;
  schedule.grid.keep_own_slice<S::in_shares>(g);
  unsigned tile = blockIdx.x;
  if constexpr (S::takes_head_start) {
    if (tile >= schedule.whole_tiles) g.k = schedule.head_k;
    tile += schedule.first_tile;
  }
  multiply_tile<S, Fetcher>(
      g, tile_origin(g, S::m, S::n, tile), shared, [] { __syncthreads(); },
      schedule.grid.cluster_blocks);
}

template <class S, bool QuadsOfB>
__global__ void __launch_bounds__(S::Layout::threads,
                                  QuadsOfB ? S::blocks_per_sm : S::unaligned_blocks_per_sm)
    pipelined(SgemmArgs g, Schedule schedule) {
  multiply<S, typename S::template Fetcher<QuadsOfB>>(g, schedule);
}

template <class S>
__global__ void __launch_bounds__(S::Layout::threads, S::unaligned_blocks_per_sm)
    pipelined_with_transposes(TransposableArgs g, Schedule schedule) {
  multiply<S, typename S::FetcherWithTransposes>(g, schedule);
}

template <int Number>
cudaError_t launch(const TransposableArgs& g, const Schedule& schedule, cudaStream_t stream) {
  using S = Shape<tiles[Number].m, tiles[Number].n, Number>;
  if (ceil_div(schedule.grid.slice_k, S::k) > INT_MAX) return cudaErrorInvalidValue;
  const auto start = [&](auto* kernel, unsigned stage_bytes) {
    const LaunchShape shape{schedule.grid.size(), S::Layout::threads, S::stages * stage_bytes,
                            schedule.grid.cluster_blocks > 1, 80};
    return launch_dependent(kernel, shape, stream, g, schedule);
  };
  if (is_untransposed(g)) {
    const bool quads_of_b = has_whole_quads(columns_of_b(g), false, g.k);
    return start(quads_of_b ? pipelined<S, true> : pipelined<S, false>,
                 sizeof(Stage<S::m, S::n, S::k>));
  }
  if constexpr (tiles[Number].transposable) {
    return start(pipelined_with_transposes<S>, sizeof(typename S::FetcherWithTransposes::Stage));
  } else {
    return cudaErrorInvalidValue;
  }
}

template <int... Numbers>
constexpr auto launchers(std::integer_sequence<int, Numbers...>) {
  return std::array{launch<Numbers>...};
}

}  // namespace

cudaError_t launch_pipelined(int tile, const TransposableArgs& g, const Slicing& slicing,
                             cudaStream_t stream, const bool* only_if) {
  const auto launch = launchers(std::make_integer_sequence<int, tiles.size()>{})[tile];
  const Index blocks = ceil_div(g.m, tiles[tile].m) * ceil_div(g.n, tiles[tile].n);
  if (blocks > INT_MAX) return cudaErrorInvalidValue;
  const int multiprocessors = current_hardware().multiprocessors;
  const SlicedGrid grid(blocks, g.k, slicing, multiprocessors);
  // A larger alpha could make the first part of a sum overflow, where all of it does not.
  const bool may_start_early = grid.slices == 1 && only_if == nullptr && std::abs(g.alpha) <= 1;
  const Index head_k = may_start_early ? head_start_of(tiles[tile], g, multiprocessors) : 0;
  if (head_k == 0) return launch(g, {grid, only_if}, stream);

  // The last wave's tiles get their first `head_k` from this launch, and the rest from a second.
  const Index wave = Index{tiles[tile].blocks_per_sm} * multiprocessors;
  const auto whole_tiles = static_cast<unsigned>(blocks - wave);
  const cudaError_t status =
      launch(g, {.grid = grid, .whole_tiles = whole_tiles, .head_k = head_k}, stream);
  if (status != cudaSuccess) return status;
  TransposableArgs rest = g;
  skip_k(rest, head_k);
  rest.beta = 1;
  return launch(
      rest, {.grid = SlicedGrid(wave, rest.k, slicing, multiprocessors), .first_tile = whole_tiles},
      stream);
}

cudaError_t sgemm_pipelined(const SgemmArgs& args, cudaStream_t stream) {
  return checked(args, [&](const SgemmArgs& g) {
    return launch_pipelined(large_tile(tuning_for(current_hardware())), {g}, {g.k}, stream);
  });
}

}  // namespace kernelgate::kernels
