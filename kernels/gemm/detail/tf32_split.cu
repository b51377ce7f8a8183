// FP32 on Hopper's tensor cores in one pass, for shapes at which packing would take as long as
// multiplying.
#include <utility>

#include "hardware_info.hpp"
#include "launch.hpp"
#include "launchers.hpp"
#include "tf32_tile.cuh"

namespace kernelgate::kernels {
namespace {

// M and N come first only to name the kernel in reports.
template <int M, int N, int Number>
__global__ void __launch_bounds__(tf32::threads, tf32_tiles[Number].blocks_per_sm)
    tf32_split(TransposableArgs g, Index slice_k) {
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
  using B = tf32::Block<Number>;
  extern __shared__ char shared[];
  ptx::declare_dynamic_shared<B::shared_bytes>();
  keep_own_slice<true>(g, slice_k);
  const Origin origin = tile_origin(g, M, N);
  begin_dependent_kernel();
  tf32::multiply_tile<B>(g, origin, shared + (-ptx::shared_address(shared) & 1023));
#endif
}

template <int Number>
cudaError_t launch(const TransposableArgs& g, const Slicing& slicing, cudaStream_t stream) {
  constexpr Tf32Tile tile = tf32_tiles[Number];
  const Index blocks = ceil_div(g.m, tile.m) * ceil_div(g.n, tile.n);
  if (blocks > INT_MAX || slicing.k > INT_MAX) return cudaErrorInvalidValue;
  const LaunchShape shape{sliced_grid(blocks, g.k, slicing.k), dim3(ptx::warpgroup, 2),
                          tf32::Block<Number>::shared_bytes, slicing.clustered};
  return launch_dependent(tf32_split<tile.m, tile.n, Number>, shape, stream, g, slicing.k);
}

template <int... Numbers>
constexpr auto launchers(std::integer_sequence<int, Numbers...>) {
  return std::array{launch<Numbers>...};
}

}  // namespace

cudaError_t launch_tf32_split(int tile, const TransposableArgs& g, const Slicing& slicing,
                              cudaStream_t stream) {
  if (!current_hardware().is_hopper) return cudaErrorNotSupported;
  return launchers(std::make_integer_sequence<int, tf32_tiles.size()>{})[tile](g, slicing, stream);
}

}  // namespace kernelgate::kernels
