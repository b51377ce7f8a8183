// Rung 9's kernels, one for each tile. Rungs 10 and 11 use its loop too, so that is in the header.
#include "09_pipelined.cuh"

#include <utility>

#include "detail/launch.hpp"
#include "detail/launchers.hpp"
#include "detail/tuning.hpp"

namespace kernelgate::kernels {
namespace {

template <class S, class Fetcher, class Args>
__device__ __forceinline__ void multiply(Args g, Index slice_k, const bool* only_if) {
  extern __shared__ __align__(16) char shared[];
  ptx::declare_dynamic_shared<S::stages * sizeof(typename Fetcher::Stage)>();
  begin_dependent_kernel();
  if (only_if != nullptr && !*only_if) return;
  keep_own_slice<S::in_shares>(g, slice_k);
  multiply_tile<S, Fetcher>(g, tile_origin(g, S::m, S::n), shared, [] { __syncthreads(); });
}

template <class S, bool QuadsOfB>
__global__ void __launch_bounds__(S::Layout::threads,
                                  QuadsOfB ? S::blocks_per_sm : S::unaligned_blocks_per_sm)
    pipelined(SgemmArgs g, Index slice_k, const bool* only_if) {
  multiply<S, typename S::template Fetcher<QuadsOfB>>(g, slice_k, only_if);
}

template <class S>
__global__ void __launch_bounds__(S::Layout::threads, S::unaligned_blocks_per_sm)
    pipelined_with_transposes(TransposableArgs g, Index slice_k, const bool* only_if) {
  multiply<S, typename S::FetcherWithTransposes>(g, slice_k, only_if);
}

template <int Number>
cudaError_t launch(const TransposableArgs& g, const Slicing& slicing, cudaStream_t stream,
                   const bool* only_if) {
  using S = Shape<tiles[Number].m, tiles[Number].n, Number>;
  const Index blocks = ceil_div(g.m, S::m) * ceil_div(g.n, S::n);
  if (blocks > INT_MAX || ceil_div(slicing.k, S::k) > INT_MAX) return cudaErrorInvalidValue;
  const auto start = [&](auto* kernel, unsigned stage_bytes) {
    const LaunchShape shape{sliced_grid(blocks, g.k, slicing.k), S::Layout::threads,
                            S::stages * stage_bytes, slicing.clustered, 80};
    return launch_dependent(kernel, shape, stream, g, slicing.k, only_if);
  };
  if (is_untransposed(g)) {
    const bool quads_of_b = has_aligned_quads(g.b, g.ldb) && g.n % 4 == 0;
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
  return launchers(std::make_integer_sequence<int, tiles.size()>{})[tile](g, slicing, stream,
                                                                          only_if);
}

cudaError_t sgemm_pipelined(const SgemmArgs& args, cudaStream_t stream) {
  return checked(args, [&](const SgemmArgs& g) {
    return launch_pipelined(large_tile(tuning_for(current_hardware())), {g}, {g.k}, stream);
  });
}

}  // namespace kernelgate::kernels
