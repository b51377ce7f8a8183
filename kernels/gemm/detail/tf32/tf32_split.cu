// FP32 on Hopper's tensor cores in one pass, for shapes at which packing would take as long as
// multiplying. Without split-K, blocks stay on their SM, so the next tile loads while one is
// stored.
#include <utility>

#include "../hardware_info.hpp"
#include "../launch.hpp"
#include "../slices.cuh"
#include "consumer.cuh"
#include "producer.cuh"

namespace kernelgate::kernels {
namespace {

constexpr int warpgroups = 4;

template <int M, int N>
__global__ void __launch_bounds__(warpgroups* ptx::warpgroup, 1)
    tf32_split(TransposableArgs g, SlicedGrid grid, unsigned tiles) {
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
  using B = tf32::Block<M, N>;
  static_assert(B::consumers + B::producers == warpgroups);
  auto& shared = ptx::dynamic_shared<typename B::Shared>();
  shared.init();
  __syncthreads();
  grid.keep_own_slice<true>(g);
  const auto for_each_part = [&](auto use) {
    for (unsigned tile = blockIdx.x; tile < tiles; tile += grid.blocks) {
      const Origin origin = tile_origin(g, M, N, tile);
      use(tf32::Part{origin, origin.row + M});
    }
  };
  grid.begin();
  if (ptx::uniform(threadIdx.y) >= B::consumers) {
    ptx::shrink_registers_to<256 - tf32::consumer_registers>();
    tf32::produce<B>(g, shared, for_each_part);
  } else {
    ptx::grow_registers_to<tf32::consumer_registers>();
    tf32::consume<B>(g, shared, for_each_part, grid.cluster_blocks);
  }
#endif
}

template <int Number>
cudaError_t launch(const TransposableArgs& g, const Slicing& slicing, int multiprocessors,
                   cudaStream_t stream) {
  constexpr BlockShape tile = tf32_tiles[Number];
  const Index tiles = ceil_div(g.m, tile.m) * ceil_div(g.n, tile.n);
  if (tiles > INT_MAX || slicing.k > INT_MAX) return cudaErrorInvalidValue;
  const Index blocks = slicing.k < g.k ? tiles : std::min<Index>(tiles, multiprocessors);
  const SlicedGrid grid(blocks, g.k, slicing, multiprocessors);
  const LaunchShape shape{grid.size(), dim3(ptx::warpgroup, warpgroups),
                          ptx::dynamic_shared_bytes<typename tf32::Block<tile.m, tile.n>::Shared>,
                          slicing.clustered};
  return launch_dependent(tf32_split<tile.m, tile.n>, shape, stream, g, grid,
                          static_cast<unsigned>(tiles));
}

template <int... Numbers>
constexpr auto launchers(std::integer_sequence<int, Numbers...>) {
  return std::array{launch<Numbers>...};
}

}  // namespace

cudaError_t launch_tf32_split(int tile, const TransposableArgs& g, const Slicing& slicing,
                              cudaStream_t stream) {
  const HardwareInfo& card = current_hardware();
  if (!card.is_hopper) return cudaErrorNotSupported;
  return launchers(std::make_integer_sequence<int, tf32_tiles.size()>{})[tile](
      g, slicing, card.multiprocessors, stream);
}

}  // namespace kernelgate::kernels
