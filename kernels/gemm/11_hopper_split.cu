// Rung 11: the products of `tensor_split`, through Hopper's asynchronous units.
//
// wgmma reads both operands straight from shared memory, where mma.sync needs them in registers.
// One producer warp keeps the TMA copying k-tiles, and each consumer warpgroup only issues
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
#include "detail/tf32/consumer.cuh"
#include "detail/tf32/producer.cuh"

namespace kernelgate::kernels {
namespace {

using namespace emulation;

using ptx::warpgroup;
constexpr int consumer_m = 64;
constexpr int tile_n = packed_side;
constexpr int stages = 6;
// Tensor cores round toward zero. Over 128 values of k that stays below FP32's own error.
constexpr int k_tiles_per_partial_sum = 4;
static_assert(k_tile_padding % k_tiles_per_partial_sum == 0, "k is padded to whole partial sums");

// A bit for each of a block's tiles.
using TileMask = unsigned long long;
constexpr int most_tiles_per_block = 64;

template <int Consumers>
struct Block {
  static constexpr int tile_m = Consumers * consumer_m;
  static constexpr int threads = (1 + Consumers) * warpgroup;
  static constexpr int a_bytes = tile_m * line_bytes;
  static constexpr int stage_bytes = a_bytes + tile_n * line_bytes;
  using Recompute = tf32::Block<tile_m, tile_n, Consumers, 1>;

  // The swizzle repeats every 1024 bytes.
  union alignas(1024) Shared {
    struct {
      char stage[stages][stage_bytes];
      Staging staging[4 * Consumers];
    } fp16;
    typename Recompute::Shared recompute;
  };
};

#ifdef __CUDA_ARCH_FEAT_SM90_ALL

// A consumer's thread holds 192 sums. Where there are two consumers, that takes more than an even
// share of the registers, which are counted for one thread of each warpgroup.
constexpr int registers = 3 * 168;
constexpr int consumer_registers = 232;

// For one whole warp, which can then work in uniform registers. A single thread is slower, and
// makes the products wait 2% longer.
template <class B>
__device__ void produce(const SgemmArgs& g, const Operands& packed, unsigned tiles,
                        Ring<stages>& ring, std::uint32_t first_stage) {
  PipelineState<stages> at;
  for (unsigned tile = blockIdx.x; tile < tiles; tile += gridDim.x) {
    const Origin origin = grouped_origin(g, tile, B::tile_m, tile_n);
    const uint4* a = packed.a.at(0, origin.row);
    const uint4* b = packed.b.at(0, origin.col);
#pragma unroll 1
    for (int left = static_cast<int>(packed.k_tiles); left > 0; --left, at.advance()) {
      const std::uint32_t target = first_stage + at.stage * B::stage_bytes;
      ptx::Barrier& full = ring.full[at.stage];
      ptx::barrier_wait(ring.empty[at.stage], at.parity ^ 1);
      if (ptx::is_elected_lane()) {
        ptx::barrier_expect(full, B::stage_bytes);
        ptx::bulk_copy(target, a, B::a_bytes, full);
        ptx::bulk_copy(target + B::a_bytes, b, tile_n * line_bytes, full);
      }
      a += packed.a.padded_lines * line_words;
      b += packed.b.padded_lines * line_words;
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
                            Ring<stages>& ring, std::uint32_t first_stage, Staging* staging) {
  const int warp = ptx::uniform(threadIdx.y * 4 + threadIdx.x / 32);
  const int a_offset = warp / 4 * consumer_m * line_bytes;
  const auto release = [&](int stage) {
    if (threadIdx.x % 32 == 0) ptx::barrier_arrive(ring.empty[stage]);
  };
  const auto own_origin = [&](unsigned tile) {
    const Origin origin = grouped_origin(g, tile, B::tile_m, tile_n);
    return Origin{origin.row + 16 * warp, origin.col};
  };
  TileMask left = 0;
  PipelineState<stages> at;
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

#endif

template <int Consumers>
__global__ void __launch_bounds__(Block<Consumers>::threads, 1)
    hopper_split(TransposableArgs g, Operands packed, unsigned tiles) {
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
  using B = Block<Consumers>;
  auto& shared = ptx::dynamic_shared<typename B::Shared>();
  __shared__ Ring<stages> ring;
  __shared__ ptx::Barrier finished;
  __shared__ TileMask left[Consumers];
  const std::uint32_t first_stage = ptx::shared_address(shared.fp16.stage);
  const bool is_producer = ptx::uniform(threadIdx.y * 4 + threadIdx.x / 32) == 4 * Consumers;
  if (is_producer && ptx::is_elected_lane()) {
    ring.init(1, Consumers * warpgroup / 32);
    ptx::barrier_init(finished, B::threads);
    ptx::fence_async_proxy();
  }
  ptx::wait_for_previous_kernel();
  // Its __syncthreads also makes the new barriers visible.
  const bool falls_back = ptx::uniform(should_fall_back(g, packed));

  // Every thread calls this once its first role is over. It sleeps at the plain barrier. That alone
  // would do, but racecheck then reports `left` now and then.
  const auto is_any_left = [&] {
    ptx::sync_roles();
    ptx::barrier_arrive(finished);
    ptx::barrier_wait(finished, 0);
    if (ptx::uniform(left[0] | left[Consumers - 1]) == 0) return false;
    shared.recompute.init();
    ptx::sync_roles();
    ptx::sync_warpgroup();  // tells the compiler that each warp is converged again
    return true;
  };
  // The rows of a consumer that has stored its sums are left out.
  const auto for_each_part_left = [&](auto use) {
    for (unsigned tile = blockIdx.x, bit = 0; tile < tiles; tile += gridDim.x, ++bit) {
      const auto is_left = [&](int consumer) { return ptx::uniform(left[consumer] >> bit & 1); };
      const Origin origin = grouped_origin(g, tile, B::tile_m, tile_n);
      const Index first = origin.row + (is_left(0) ? 0 : consumer_m);
      const Index end = origin.row + B::tile_m - (is_left(Consumers - 1) ? 0 : consumer_m);
      if (first < min(end, g.m)) use(tf32::Part{{first, origin.col}, end});
    }
  };
  if (ptx::uniform(threadIdx.y) == Consumers) {
    if constexpr (Consumers > 1) ptx::shrink_registers_to<registers - 2 * consumer_registers>();
    if (is_producer && !falls_back) produce<B>(g, packed, tiles, ring, first_stage);
    if (!is_any_left()) return;
    if constexpr (Consumers > 1) ptx::grow_registers_to<registers - 2 * tf32::consumer_registers>();
    tf32::produce<typename B::Recompute>(g, shared.recompute, for_each_part_left);
  } else {
    if constexpr (Consumers > 1) ptx::grow_registers_to<consumer_registers>();
    const TileMask own = falls_back
                             ? ~TileMask{0}
                             : consume<B>(g, packed, tiles, ring, first_stage, shared.fp16.staging);
    if (threadIdx.x == 0) left[threadIdx.y] = own;
    if (!is_any_left()) return;
    if constexpr (Consumers > 1) ptx::shrink_registers_to<tf32::consumer_registers>();
    tf32::consume<typename B::Recompute>(g, shared.recompute, for_each_part_left);
  }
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
  return launch_dependent(
      hopper_split<Consumers>,
      {blocks, dim3(warpgroup, Consumers + 1), ptx::dynamic_shared_bytes<typename B::Shared>},
      stream, g, packed, static_cast<unsigned>(tiles));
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
