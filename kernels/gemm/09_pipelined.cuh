// Rung 9: cp.async copies the tiles into shared memory, several stages ahead.
//
// `double_buffered` holds each prefetch in registers. These copies use none, so a thread can spend
// its registers on 128 accumulators, and on reading the values for the next k a step early.
#pragma once

#include <type_traits>

#include "detail/outer_product.cuh"
#include "detail/team_layout.cuh"
#include "detail/tile_fetcher.cuh"
#include "detail/tiles.hpp"
#include "detail/transposable_fetcher.cuh"

namespace kernelgate::kernels {
namespace {

// M and N come first only to name the kernel in reports.
template <int M, int N, int Number>
struct Shape {
  static constexpr Tile tile = tiles[Number];
  static constexpr int m = M, n = N, k = tile.k;
  static constexpr int stages = tile.stages;
  static constexpr int blocks_per_sm = tile.blocks_per_sm;
  static constexpr int unaligned_blocks_per_sm = kernels::unaligned_blocks_per_sm(tile);
  static constexpr int teams = tile.teams;
  static constexpr bool in_shares = has_shares(tile);
  static constexpr bool takes_head_start = kernels::takes_head_start(tile);
  using Warps = WarpLayout<M, N, tile.warp_m, tile.warp_n, tile.lanes_m>;
  using Layout = std::conditional_t<in_shares, TeamLayout<Warps, M, N, teams>, Warps>;
  template <bool QuadsOfB>
  using Fetcher = TileFetcher<M, N, k, Layout::threads, QuadsOfB>;
  using FetcherWithTransposes = TransposableFetcher<M, N, k, Layout::threads>;
  static_assert(stages * sizeof(Stage<M, N, k>) == shared_bytes_of(tile));
  static_assert(stages * sizeof(Stage<M, N + 4, k>) <= 99 * 1024,
                "an RTX 4060 gives a block 99 KiB");
};

// `sync` is a barrier for the threads that share the tile.
template <class S, class Fetcher, class Args, class Sync>
__device__ __forceinline__ void multiply_tile(const Args& g, Origin origin, char* shared, Sync sync,
                                              int cluster_blocks = 1) {
  using Layout = typename S::Layout;
  // With bursts of single floats, ptxas gives half of the multiply-adds a register conflict.
  constexpr int bursts = Fetcher::in_quads ? S::tile.bursts : 1;
  constexpr int own_k = S::k / S::teams;
  constexpr int burst_gap = own_k / bursts;
  static_assert(S::k % (2 * S::teams) == 0, "each team takes an even share of a stage");
  static_assert((bursts - 1) * burst_gap < own_k - 1, "the last k changes the stage");
  using Stage = typename Fetcher::Stage;
  constexpr int stage_bytes = sizeof(Stage);

  // Prologue: start the copies of all stages but one.
  const Layout layout;
  const int steps = static_cast<int>(ceil_div(g.k, S::k));
  const int missing_k = static_cast<int>(Index{steps} * S::k - g.k);
  Fetcher fetcher(g, origin, missing_k);
#pragma unroll
  for (int i = 0; i < S::stages - 1; ++i) {
    const std::uint32_t stage = ptx::shared_address(shared) + i * stage_bytes;
    fetcher.fetch(stage, i < steps, 0, 1, i == 0 ? missing_k : 0);
    ptx::cp_async_commit();
  }

  float sums[Layout::thread_m][Layout::thread_n] = {};
  float a_values[2][Layout::thread_m];
  float b_values[2][Layout::thread_n];
  int reading = 0;
  int writing = (S::stages - 1) * stage_bytes;
  const auto read = [&](int k) {
    const auto& stage = *reinterpret_cast<const Stage*>(shared + reading);
    const int in_stage = k + threadIdx.x / S::Warps::threads % S::teams * own_k;
    layout.read(a_values[k % 2], b_values[k % 2], stage.a[in_stage], stage.b[in_stage]);
  };
  ptx::cp_async_wait<S::stages - 2>();
  sync();
  read(0);
  // Main loop: multiply one stage, and refill the one before it.
#pragma unroll 1
  for (int left = steps; left > 0; --left) {
#pragma unroll
    for (int k = 0; k < own_k; ++k) {
      // The last k is in registers by now, so its multiply-adds cover the change of stage.
      if (k == own_k - 1) {
        ptx::cp_async_commit();
        ptx::cp_async_wait<S::stages - 2>();
        sync();
        writing = reading;
        reading = reading == (S::stages - 1) * stage_bytes ? 0 : reading + stage_bytes;
      }
      read((k + 1) % own_k);
      if (k % burst_gap == 0 && k / burst_gap < bursts) {
        fetcher.fetch(ptx::shared_address(shared) + writing, left >= S::stages, k / burst_gap,
                      bursts);
      }
      add_outer_product(sums, a_values[k % 2], b_values[k % 2]);
    }
  }
  // Epilogue: apply alpha and beta, and write C.
  if constexpr (Fetcher::in_quads && !S::in_shares) {
    layout.store(g, origin, sums);
  } else {
    static_assert(Layout::staging_bytes <= S::stages * stage_bytes,
                  "C is stored through the stages, and they are too few to hold it");
    sync();
    if constexpr (S::in_shares) {
      layout.store_by_rows(g, origin, sums, shared, cluster_blocks);
    } else {
      layout.store_by_rows(g, origin, sums, shared);
    }
  }
}

}  // namespace
}  // namespace kernelgate::kernels
