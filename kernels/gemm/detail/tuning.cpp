#include "tuning.hpp"

#include <algorithm>
#include <cmath>

#include "tiles.hpp"

namespace kernelgate::kernels {
namespace {

// In cycles, from an H200. Over 22 shapes from 128 cubed to 128 x 128 x 65536, their choice took at
// most 8% longer than the best plan there. `split_speed` is over the peak of the CUDA cores.
Tuning default_tuning(double cores_per_sm, std::string_view split = {}, double split_speed = 0) {
  constexpr std::pair<std::string_view, double> shares_of_peak[]{
      {"64x256", 0.85}, {"128x256", 0.85}, {"128x128", 0.83}, {"64x128", 0.83},
      {"32x32", 0.58},  {"16x128", 0.66},  {"128x16", 0.5}};
  Tuning tuning{.large_tile = "64x256"};
  if (!split.empty()) {
    Terms each{};
    each[term::call] = 15000;
    each[term::multiply_add] = 1 / (cores_per_sm * split_speed);
    each[term::value_packed] = 0.9;
    tuning.prices.push_back({split, each});
  }
  for (const auto& [tile, share] : shares_of_peak) {
    Terms each{};
    each[term::multiply_add] = 1 / (cores_per_sm * share);
    each[term::unhidden] = 0.6 * each[term::multiply_add];
    each[term::second_launch] = 6000;
    each[term::partial_sum] = 0.3;
    tuning.prices.push_back({tile, each});
  }
  return tuning;
}

// Nothing for a tile that was removed after a file was written.
const Candidate* candidate_named(std::string_view name) {
  const auto found = std::ranges::find(candidates(), name, &Candidate::name);
  return found == candidates().end() ? nullptr : &*found;
}

// `slices_of` gives the counts of slices to consider for a candidate, if any.
template <class SlicesOf>
Plan cheapest_plan(const AnyForm& shape, const Card& card, const Tuning& tuning,
                   SlicesOf slices_of) {
  const auto runs_this_form = [&](const Tile& tile) { return is_plain(shape) || tile.any_form; };
  Plan best{.tile = static_cast<int>(std::ranges::find_if(tiles, runs_this_form) - tiles.begin())};
  if (shape.m <= 0 || shape.n <= 0 || shape.k <= 0) return best;
  double least = HUGE_VAL;
  for (const auto& [name, each] : tuning.prices) {
    const Candidate* candidate = candidate_named(name);
    if (candidate == nullptr || !applies(*candidate, shape)) continue;
    for (const int slices : slices_of(*candidate)) {
      const double time = cost(counts_of(*candidate, slices, shape, card), each);
      if (time >= least) continue;
      least = time;
      best = {candidate->method, candidate->tile, slices};
    }
  }
  return best;
}

}  // namespace

const Tuning& tuning_for(const Card& card) {
  static const std::vector<Tuning> measured{
#include "measured_tunings.inc"
  };
  const auto found = std::ranges::find(measured, card.name, &Tuning::card);
  if (found != measured.end()) return *found;
  // By the data sheets, an A100's tensor cores give sixteen times its FP32 peak. A GeForce card's
  // give far less, and a split needs three products, so only a measurement can choose one there.
  static const Tuning a100 = default_tuning(64, "tensor_split", 3.0);
  static const Tuning hopper = default_tuning(128, "hopper_split", 4.3);
  static const Tuning others = default_tuning(128);
  return card.capability == 80 ? a100 : card.capability == 90 ? hopper : others;
}

int large_tile(const Tuning& tuning) {
  const Candidate* named = candidate_named(tuning.large_tile);
  return named == nullptr ? 0 : named->tile;
}

Plan choose_plan(const AnyForm& shape, const Card& card, const Tuning& tuning, bool tensor_cores) {
  return cheapest_plan(shape, card, tuning, [&](const Candidate& candidate) {
    if (!tensor_cores && is_split(candidate.method)) return std::vector<int>{};
    return slice_counts(candidate, shape, card, !tuning.card.empty());
  });
}

int fastest_whole_tile(const AnyForm& shape, const Card& card, const Tuning& tuning) {
  const auto one_if_tile = [](const Candidate& candidate) {
    return candidate.method == Method::cuda_cores ? std::vector{1} : std::vector<int>{};
  };
  return cheapest_plan(shape, card, tuning, one_if_tile).tile;
}

}  // namespace kernelgate::kernels
