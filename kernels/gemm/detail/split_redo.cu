// Where the split can hold little of a large problem, `pipelined`'s fastest tile computes all of
// it. That takes a kernel of its own: inside a split kernel, ptxas gives it far more register
// conflicts.
#include "split_redo.cuh"

#include "card.hpp"
#include "chained_launch.cuh"

namespace kernelgate::kernels::split {
namespace {

using Wide = Shape<64, 256, 0>;
using WideFetcher = Wide::Fetcher<false>;
constexpr int wide_bytes = Wide::stages * sizeof(WideFetcher::Stage);
static_assert(Wide::Layout::threads == ptx::warpgroup, "as is_hopeless needs");

__global__ void __launch_bounds__(Wide::Layout::threads, Wide::blocks_per_sm)
    redo_all(SgemmArgs g, Operands packed) {
  extern __shared__ __align__(16) char shared[];
  ptx::declare_dynamic_shared<wide_bytes>();
  ptx::let_next_kernel_start();
  ptx::wait_for_last_kernel();
  if (!is_hopeless(g, packed)) return;
  multiply_tile<Wide, WideFetcher>(g, tile_origin(g, Wide::m, Wide::n), shared,
                                   [] { __syncthreads(); });
}

}  // namespace

cudaError_t redo_all_if_hopeless(const AnyForm& g, Operands& packed, cudaStream_t stream) {
  // Good data pays for the launch too, which only a long sum hides.
  constexpr Index least_k = 2048;
  const auto tiles = [&](int tile_n) { return ceil_div(g.m, Wide::m) * ceil_div(g.n, tile_n); };
  const Index at_once = Index{Wide::blocks_per_sm} * current_card().multiprocessors;
  // A wide tile takes 1.6 times as long as one of `redo`.
  const bool pays =
      16 * ceil_div(tiles(Wide::n), at_once) < 10 * ceil_div(tiles(RedoShape::n), at_once);
  packed.has_redo_all = is_plain(g) && g.k >= least_k && pays;
  if (!packed.has_redo_all) return cudaSuccess;
  const auto blocks = static_cast<unsigned>(tiles(Wide::n));
  return launch_chained(redo_all, {blocks, Wide::Layout::threads, wide_bytes, stream}, 1,
                        SgemmArgs{g}, packed);
}

}  // namespace kernelgate::kernels::split
