// Rung 11: the products of `tensor_split`, through Hopper's asynchronous units.
//
// wgmma reads both operands straight from shared memory, where mma.sync needs them in registers.
// One producer thread keeps the TMA copying k-tiles, and each consumer warpgroup only issues
// products for its 64 rows. Blocks stay on their SM, so the next tile loads while one is stored.
//
// Where the data does not fit FP16's range, a block computes its tiles again with TF32.
#include <algorithm>

#include "../ptx/grid_dependency.cuh"
#include "../ptx/tma.cuh"
#include "../ptx/wgmma.cuh"
#include "detail/emulation/epilogue.cuh"
#include "detail/emulation/range_check.cuh"
#include "detail/hardware_info.hpp"
#include "detail/launch.hpp"
#include "detail/launchers.hpp"
#include "detail/tf32_tile.cuh"

namespace kernelgate::kernels {
namespace {

using namespace emulation;

using ptx::warpgroup;
constexpr int consumer_m = 64;
constexpr int tile_n = 128;
constexpr int stages = 6;
// Tensor cores round toward zero. Over 128 values of k that stays below FP32's own error.
constexpr int k_tiles_per_partial_sum = 4;
static_assert(k_tile_padding % k_tiles_per_partial_sum == 0, "k is padded to whole partial sums");

using Recompute = tf32::Block<1>;
static_assert(Recompute::tile.m == consumer_m && Recompute::tile.n == tile_n);

// A bit for each of a block's tiles.
using TileMask = unsigned long long;
constexpr int most_tiles_per_block = 64;

template <int Consumers>
struct Block {
  static constexpr int tile_m = Consumers * consumer_m;
  static constexpr int threads = (1 + Consumers) * warpgroup;
  static constexpr int a_bytes = tile_m * line_bytes;
  static constexpr int stage_bytes = a_bytes + tile_n * line_bytes;
  static constexpr int ring_bytes = stages * stage_bytes;
  // The swizzle repeats every 1024 bytes, so the first stage is moved up to such a boundary.
  static constexpr int shared_bytes = ring_bytes + 4 * Consumers * sizeof(Staging) + 1024;
  static_assert(Recompute::shared_bytes <= shared_bytes);
};

#ifdef __CUDA_ARCH_FEAT_SM90_ALL

struct Ring {
  ptx::Barrier full[stages];
  ptx::Barrier empty[stages];
};

struct PipelineState {
  int stage = 0;
  int parity = 0;

  __device__ void advance() {
    if (++stage < stages) return;
    stage = 0;
    parity ^= 1;
  }
};

template <class B>
__device__ void produce(const SgemmArgs& g, const Operands& packed, unsigned tiles, Ring& ring,
                        std::uint32_t first_stage) {
  PipelineState at;
  for (unsigned tile = blockIdx.x; tile < tiles; tile += gridDim.x) {
    const Origin origin = grouped_origin(g, tile, B::tile_m, tile_n);
    for (Index k_tile = 0; k_tile < packed.k_tiles; ++k_tile, at.advance()) {
      const std::uint32_t target = first_stage + at.stage * B::stage_bytes;
      ptx::Barrier& full = ring.full[at.stage];
      ptx::barrier_wait(ring.empty[at.stage], at.parity ^ 1);
      ptx::barrier_expect(full, B::stage_bytes);
      ptx::bulk_copy(target, packed.a.at(k_tile, origin.row), B::a_bytes, full);
      ptx::bulk_copy(target + B::a_bytes, packed.b.at(k_tile, origin.col), tile_n * line_bytes,
                     full);
    }
  }
}

// Two groups, so that the partial sum can be collected while the corrections still run.
__device__ void issue_k_tile(ptx::WarpgroupSums& partial, ptx::WarpgroupSums& corrections,
                             std::uint64_t a, std::uint64_t b, bool continues_partial) {
  ptx::wgmma_fence();
  ptx::wgmma_64x128x16(partial, a, b, continues_partial);
  ptx::wgmma_64x128x16(partial, a + 2, b + 2, true);
  ptx::wgmma_commit();
#pragma unroll
  for (int word = 0; word < first_lo_word; word += 2) {
    ptx::wgmma_64x128x16(corrections, a + word, b + first_lo_word + word, true);
    ptx::wgmma_64x128x16(corrections, a + first_lo_word + word, b + word, true);
  }
  ptx::wgmma_commit();
}

__device__ void add_scaled(ptx::WarpgroupSums& sums, ptx::WarpgroupSums& terms, float scale) {
  ptx::fence_registers(terms);
#pragma unroll
  for (int n = 0; n < 64; ++n) sums[n / 4][n % 4] += terms[n / 4][n % 4] * scale;
}

// Returns the tiles that it left to be recomputed.
template <class B>
__device__ TileMask consume(const TransposableArgs& g, const Operands& packed, unsigned tiles,
                            Ring& ring, std::uint32_t first_stage, Staging* staging) {
  // The shuffle tells the compiler that a warp agrees, which keeps descriptors in uniform
  // registers.
  const int warp = __shfl_sync(~0U, threadIdx.y * 4 + threadIdx.x / 32, 0);
  const int a_offset = warp / 4 * consumer_m * line_bytes;
  const auto release = [&](int stage) {
    if (threadIdx.x % 32 == 0) ptx::barrier_arrive(ring.empty[stage]);
  };
  const auto own_origin = [&](unsigned tile) {
    const Origin origin = grouped_origin(g, tile, B::tile_m, tile_n);
    return Origin{origin.row + 16 * warp, origin.col};
  };
  TileMask left = 0;
  PipelineState at;
  for (unsigned tile = blockIdx.x; tile < tiles; tile += gridDim.x) {
    Fragments<1, 16>::prefetch_scales(packed, own_origin(tile));
    Fragments<1, 16>::Sums sums = {};
    ptx::WarpgroupSums partial = {};
    ptx::WarpgroupSums corrections = {};
    ptx::fence_registers(corrections);
    // Main loop: a stage goes back to the producer once its products are done.
    int in_use = -1;
    for (Index k_tile = 0; k_tile < packed.k_tiles; k_tile += k_tiles_per_partial_sum) {
#pragma unroll
      for (int i = 0; i < k_tiles_per_partial_sum; ++i, at.advance()) {
        const std::uint32_t source = first_stage + at.stage * B::stage_bytes;
        ptx::barrier_wait(ring.full[at.stage], at.parity);
        issue_k_tile(partial, corrections, ptx::operand_descriptor(source + a_offset),
                     ptx::operand_descriptor(source + B::a_bytes), i > 0);
        ptx::wgmma_wait<1>();
        if (in_use >= 0) release(in_use);
        in_use = at.stage;
      }
      add_scaled(sums[0], partial, 1);
    }
    // Epilogue: add the corrections, and undo the scaling.
    ptx::wgmma_wait<0>();
    if (in_use >= 0) release(in_use);
    add_scaled(sums[0], corrections, 1 / lo_scale);
    if (!Fragments<1, 16>(own_origin(tile)).finish(g, packed, sums, staging[warp]))
      left |= TileMask{1} << (tile / gridDim.x);
  }
  return left;
}

// Two warpgroups share each of the parts that one consumer has left.
template <class B, int Consumers>
__device__ __forceinline__ void recompute_tiles(const TransposableArgs& g, unsigned tiles,
                                                const TileMask (&left)[Consumers],
                                                char* first_stage) {
#pragma unroll 1
  for (int consumer = 0; consumer < Consumers; ++consumer) {
    // The shuffle is for the same reason as in `consume`.
    TileMask rest = __shfl_sync(~0U, left[consumer], 0);
    for (unsigned tile = blockIdx.x; tile < tiles && rest != 0; tile += gridDim.x, rest >>= 1) {
      Origin origin = grouped_origin(g, tile, B::tile_m, tile_n);
      origin.row += consumer * consumer_m;
      if (rest % 2 != 0 && origin.row < g.m) tf32::multiply_tile<Recompute>(g, origin, first_stage);
    }
  }
}

#endif

template <int Consumers>
__global__ void __launch_bounds__(Block<Consumers>::threads, 1)
    hopper_split(TransposableArgs g, Operands packed, unsigned tiles) {
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
  using B = Block<Consumers>;
  extern __shared__ uint4 shared_words[];
  __shared__ Ring ring;
  __shared__ TileMask left[Consumers];
  ptx::declare_dynamic_shared<B::shared_bytes>();
  const std::uint32_t first_stage = (ptx::shared_address(shared_words) + 1023) & ~1023U;
  if (threadIdx.y == 0 && threadIdx.x < stages) {
    ptx::barrier_init(ring.full[threadIdx.x], 1);
    ptx::barrier_init(ring.empty[threadIdx.x], Consumers * warpgroup / 32);
    ptx::fence_async_proxy();
  }
  ptx::wait_for_previous_kernel();
  // Its __syncthreads also makes the ring's new barriers visible. The vote is for the same reason
  // as the shuffle in `consume`.
  const bool falls_back = __any_sync(~0U, should_fall_back(g, packed));
  // A consumer holds 192 sums, more than an even share of the registers where there are two. The
  // shuffle is for the same reason as in `consume`.
  if (__shfl_sync(~0U, threadIdx.y, 0) == Consumers) {
    if constexpr (Consumers > 1) ptx::shrink_registers_to<40>();
    if (threadIdx.x == 0 && !falls_back) produce<B>(g, packed, tiles, ring, first_stage);
    if constexpr (Consumers > 1) return;
  } else {
    if constexpr (Consumers > 1) ptx::grow_registers_to<232>();
    auto* staging = static_cast<Staging*>(__cvta_shared_to_generic(first_stage + B::ring_bytes));
    const TileMask own =
        falls_back ? ~TileMask{0} : consume<B>(g, packed, tiles, ring, first_stage, staging);
    if (threadIdx.x == 0) left[threadIdx.y] = own;
  }
  __syncwarp();
  ptx::sync_first_warpgroups<2>();
  recompute_tiles<B>(g, tiles, left, static_cast<char*>(__cvta_shared_to_generic(first_stage)));
#endif
}

template <int Consumers>
cudaError_t launch(const TransposableArgs& g, const HardwareInfo& card, cudaStream_t stream) {
  using B = Block<Consumers>;
  Operands packed;
  const cudaError_t status = pack(g, packed, stream);
  if (status != cudaSuccess) return status;
  const Index tiles = ceil_div(g.m, B::tile_m) * ceil_div(g.n, tile_n);
  const Index waves = ceil_div(tiles, Index{most_tiles_per_block} * card.multiprocessors);
  const Index tiles_per_block = ceil_div(tiles, waves * card.multiprocessors);
  // Only as many as that needs: an idle SM leaves its power to the clock of the others.
  const auto blocks = static_cast<unsigned>(ceil_div(tiles, tiles_per_block));
  return launch_dependent(hopper_split<Consumers>,
                          {blocks, dim3(warpgroup, Consumers + 1), B::shared_bytes}, stream, g,
                          packed, static_cast<unsigned>(tiles));
}

}  // namespace

cudaFuncAttributes hopper_split_attributes() {
  cudaFuncAttributes attributes{};
  cudaFuncGetAttributes(&attributes, hopper_split<1>);
  return attributes;
}

cudaError_t launch_hopper_split(const TransposableArgs& g, cudaStream_t stream) {
  const HardwareInfo& card = current_hardware();
  if (!card.is_hopper) return cudaErrorNotSupported;
  const bool halved = has_half_height_tiles(g, card.multiprocessors);
  return halved ? launch<1>(g, card, stream) : launch<2>(g, card, stream);
}

cudaError_t sgemm_hopper_split(const SgemmArgs& args, cudaStream_t stream) {
  return checked(args, [&](const SgemmArgs& g) { return launch_hopper_split({g}, stream); });
}

}  // namespace kernelgate::kernels
