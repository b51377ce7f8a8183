// Every choice that depends on the card: the tiles of `pipelined`, and what `auto` runs.
#pragma once

#include <array>

#include <kernelgate/kernels.hpp>

namespace kernelgate::kernels {

struct Tile {
  int m, n, k;         // of a block
  int warp_m, warp_n;  // of a warp
  int lanes_m;         // a warp's threads along m
  int stages;
  int blocks_per_sm;  // caps the registers
  int bursts;         // a stage's copies go in this many, so that reads do not queue behind them
};

// Any of them is right for every shape. The sweep `sgemm_plan/*` times them all.
inline constexpr std::array tiles{
    Tile{64, 256, 8, 64, 64, 8, 4, 2, 7},   Tile{128, 256, 16, 32, 128, 4, 3, 1, 2},
    Tile{128, 128, 16, 32, 64, 4, 3, 2, 2}, Tile{64, 128, 16, 32, 64, 4, 3, 4, 4},
    Tile{32, 32, 32, 16, 32, 4, 4, 4, 1},   Tile{16, 128, 16, 16, 32, 4, 4, 4, 1},
    Tile{128, 16, 32, 32, 16, 8, 3, 4, 4},
};

struct Card {
  int capability = 0;  // 89 for sm_89; 0 without a GPU
  int multiprocessors = 1;
};

Card current_card();

// The tile of the `pipelined` rung.
int large_tile(const Card& card);

Plan choose_plan(const SgemmArgs& shape, const Card& card);

}  // namespace kernelgate::kernels
