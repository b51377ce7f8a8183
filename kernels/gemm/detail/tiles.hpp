// The block shapes that `auto` chooses from. Any of them is right for every shape.
#pragma once

#include <algorithm>
#include <array>

#include "transposable_args.hpp"

namespace kernelgate::kernels {

// Of `pipelined`.
struct Tile {
  int m, n, k;         // of a block
  int warp_m, warp_n;  // of a warp
  int lanes_m;         // a warp's threads along m
  int stages;
  int blocks_per_sm;  // caps the registers
  int bursts;         // a stage's copies of quads go in this many, so no read queues behind all
  bool transposable;  // also compiled for transposed operands
  int teams = 1;      // of warps, which share the k of each stage: see team_layout.cuh
};

// A Plan names a tile by its index, so new ones go last.
// clang-format off
inline constexpr std::array tiles{
    Tile{.m = 64,  .n = 256, .k = 8,  .warp_m = 64, .warp_n = 64,  .lanes_m = 8,
         .stages = 4, .blocks_per_sm = 2, .bursts = 7, .transposable = false},
    Tile{.m = 128, .n = 256, .k = 16, .warp_m = 32, .warp_n = 128, .lanes_m = 4,
         .stages = 3, .blocks_per_sm = 1, .bursts = 2, .transposable = true},
    Tile{.m = 128, .n = 128, .k = 16, .warp_m = 32, .warp_n = 64,  .lanes_m = 4,
         .stages = 3, .blocks_per_sm = 2, .bursts = 2, .transposable = false},
    Tile{.m = 64,  .n = 128, .k = 16, .warp_m = 32, .warp_n = 64,  .lanes_m = 4,
         .stages = 3, .blocks_per_sm = 4, .bursts = 4, .transposable = true},
    Tile{.m = 32,  .n = 32,  .k = 32, .warp_m = 32, .warp_n = 32,  .lanes_m = 4,
         .stages = 4, .blocks_per_sm = 4, .bursts = 1, .transposable = true, .teams = 4},
    Tile{.m = 16,  .n = 128, .k = 16, .warp_m = 16, .warp_n = 32,  .lanes_m = 4,
         .stages = 4, .blocks_per_sm = 4, .bursts = 1, .transposable = true},
    Tile{.m = 128, .n = 16,  .k = 32, .warp_m = 32, .warp_n = 16,  .lanes_m = 8,
         .stages = 3, .blocks_per_sm = 4, .bursts = 4, .transposable = true},
    // Two to four blocks of each of these fit the 100 KiB of an RTX 4060's SM.
    Tile{.m = 64,  .n = 64,  .k = 16, .warp_m = 16, .warp_n = 64,  .lanes_m = 4,
         .stages = 3, .blocks_per_sm = 4, .bursts = 2, .transposable = false},
    Tile{.m = 48,  .n = 128, .k = 8,  .warp_m = 48, .warp_n = 32,  .lanes_m = 4,
         .stages = 4, .blocks_per_sm = 4, .bursts = 2, .transposable = false},
    Tile{.m = 128, .n = 64,  .k = 16, .warp_m = 32, .warp_n = 64,  .lanes_m = 4,
         .stages = 3, .blocks_per_sm = 4, .bursts = 2, .transposable = false},
    Tile{.m = 32,  .n = 64,  .k = 32, .warp_m = 32, .warp_n = 64,  .lanes_m = 4,
         .stages = 3, .blocks_per_sm = 4, .bursts = 2, .transposable = false, .teams = 4},
    // For a C so small that no other tile reaches every SM.
    Tile{.m = 16,  .n = 32,  .k = 64, .warp_m = 16, .warp_n = 32,  .lanes_m = 4,
         .stages = 4, .blocks_per_sm = 4, .bursts = 1, .transposable = false, .teams = 4},
};
// clang-format on

constexpr int most_cluster_blocks = 8;
// PTX leaves open how the FP16 sums of `geforce_split` round. If toward zero, the error in norm is
// 2.9e-7 in a simulation, which a plain FP32 loop reaches only at a k of 256.
constexpr int least_geforce_k = 384;

inline bool can_run(const Tile& tile, const TransposableArgs& shape) {
  return is_untransposed(shape) || tile.transposable;
}

// Copying B float by float takes more registers, which would spill under the tightest cap.
constexpr int unaligned_blocks_per_sm(const Tile& tile) { return std::min(tile.blocks_per_sm, 3); }

// Such a tile leaves its sums in shared memory, where the blocks of a cluster can add them.
constexpr bool has_shares(const Tile& tile) { return tile.m * tile.n <= 64 * 64; }

// See `head_start_of` in plans.hpp. Smaller tiles divide more evenly, and have no register to
// spare.
constexpr bool takes_head_start(const Tile& tile) { return tile.blocks_per_sm <= 2; }

// `hopper_split` takes tiles of 64 x 128 where those of 128 x 128 would leave half of the SMs idle.
inline bool has_half_height_tiles(const SgemmArgs& g, int multiprocessors) {
  return ceil_div(g.m, 64) * ceil_div(g.n, 128) <= multiprocessors;
}

// The part of C that one block computes.
struct BlockShape {
  int m, n;
};

// The methods that pack pad every side to a multiple of this, which is also the side of their tile.
constexpr int packed_side = 128;
constexpr int pack_block_lines = 8;

constexpr int tf32_stage_k = 32;
inline constexpr std::array<BlockShape, 5> tf32_tiles{
    {{128, 128}, {64, 128}, {32, 128}, {128, 64}, {128, 32}}};

// The shared memory of a block, without transposes.
constexpr int shared_bytes_of(const Tile& tile) {
  return tile.stages * tile.k * (tile.m + 4 + tile.n) * static_cast<int>(sizeof(float));
}

// In elements of C. Past the edge of C, a larger tile copies column 0 of B again, which saves a
// check and its registers. But quads bypass the L1, so where much of a tile lies there, all blocks
// queue for the same few lines of the L2.
constexpr int largest_checked_tile = 48 * 128;

}  // namespace kernelgate::kernels
