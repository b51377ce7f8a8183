// How `auto` predicts a plan's time: it counts what the plan does, and each count has a price.
#pragma once

#include <array>
#include <string>
#include <vector>

#include <kernelgate/kernels.hpp>

#include "hardware_info.hpp"
#include "transposable_args.hpp"

namespace kernelgate::kernels {

// A kernel with prices of its own.
struct Candidate {
  std::string name;
  Method method = Method::cuda_cores;
  int tile = 0;
  // Of gemv.
  bool along_k = false;
  int group = 1;
};

const std::vector<Candidate>& candidates();

inline bool uses_tensor_cores(Method method) {
  return method == Method::tensor_split || method == Method::hopper_split;
}

// Whether the candidate supports these transposes, and its prices hold at this shape.
bool applies(const Candidate& candidate, const TransposableArgs& shape);
// Such a tile cannot win, and its time would only bend the prices. See also `widest_checked_tile`.
bool is_mostly_padding(const Candidate& candidate, const TransposableArgs& shape);
// The length of a slice. The last is shorter, and rounding may leave fewer than `slices`.
Index slice_k_of(int slices, Index k);
// The most slices of k that `auto` considers for it.
int most_slices(const Candidate& candidate, Index k);
// Those that it does consider: powers of two, and the counts that just fill a wave of blocks.
std::vector<int> slice_counts(const Candidate& candidate, const TransposableArgs& shape,
                              const HardwareInfo& card);

// All but the launches are for the busiest SM.
namespace term {
enum : int {
  // These take turns with the main loop.
  call,
  second_launch,
  partial_sum,
  value_packed,
  packed_past_l2,
  ragged_store,  // an element of a C whose rows do not hold whole quads
  // The main loop's arithmetic.
  block,
  multiply_add,
  // With few warps, nothing hides their latency. So these count the multiply-adds of one warp in
  // each round of resident blocks, and those of a last block that runs alone.
  by_one_warp,
  by_lone_block,
  // Its traffic with DRAM.
  value_moved,
  count
};
}
using Terms = std::array<double, term::count>;

// The part of C that one block computes.
struct BlockShape {
  int m, n;
  int warps;
  int per_sm;  // at once, by its registers
};

BlockShape block_of(const Candidate& candidate, const TransposableArgs& shape);
double blocks_of(const Candidate& candidate, const TransposableArgs& shape);  // for each slice
Terms counts_of(const Candidate& candidate, int slices, const TransposableArgs& shape,
                const HardwareInfo& card);
// The main loop's arithmetic and traffic overlap, so the lesser counts only in part.
Terms exposed_counts(const Terms& counts, const Terms& prices);
double cost(const Terms& counts, const Terms& prices);

// In cycles, for a card that has no prices. Infinite for a plan that such a card never gets.
double default_cost(const Candidate& candidate, int slices, const TransposableArgs& shape,
                    const HardwareInfo& card);
bool uses_tensor_cores_by_default(const HardwareInfo& card);

}  // namespace kernelgate::kernels
