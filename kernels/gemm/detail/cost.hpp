// How `auto` predicts a plan's time: it counts what the plan does, and each count has a price.
#pragma once

#include <array>
#include <string>
#include <vector>

#include <kernelgate/kernels.hpp>

#include "any_form.hpp"
#include "card.hpp"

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

inline bool is_split(Method method) {
  return method == Method::tensor_split || method == Method::hopper_split;
}

// Whether the candidate can run this form, at a shape for which its prices hold.
bool applies(const Candidate& candidate, const AnyForm& shape);
// The length of a slice. The last is shorter, and rounding may leave fewer than `slices`.
Index slice_k_of(int slices, Index k);
// The most slices of k that `auto` considers for it.
int most_slices(const Candidate& candidate, Index k);
// Those that it does consider: powers of two and, where the prices were measured on this card, the
// counts that just fill a wave of blocks.
std::vector<int> slice_counts(const Candidate& candidate, const AnyForm& shape, const Card& card,
                              bool measured);

// All but the launches are for the busiest SM. `unhidden` is the multiply-adds over the resident
// warps: with few warps, nothing hides their latency.
namespace term {
enum : int {
  // These take turns with the main loop.
  call,
  second_launch,
  partial_sum,
  value_packed,
  // The main loop's arithmetic.
  block,
  multiply_add,
  unhidden,
  // Its traffic with DRAM.
  value_moved,
  count
};
}
using Terms = std::array<double, term::count>;

double blocks_of(const Candidate& candidate, const AnyForm& shape);  // for each slice
Terms counts_of(const Candidate& candidate, int slices, const AnyForm& shape, const Card& card);
// The main loop's arithmetic and traffic overlap, so the lesser counts only in part.
Terms exposed_counts(const Terms& counts, const Terms& prices);
double cost(const Terms& counts, const Terms& prices);

}  // namespace kernelgate::kernels
