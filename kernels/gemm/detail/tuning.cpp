#include "tuning.hpp"

#include <algorithm>
#include <cmath>

#include "tiles.hpp"

namespace kernelgate::kernels {
namespace {

double predicted(const Candidate& candidate, int slices, const AnyForm& shape, const Card& card,
                 const Tuning& tuning) {
  if (tuning.prices.empty()) return default_cost(candidate, slices, shape, card);
  const auto prices = std::ranges::find(tuning.prices, candidate.name, &Prices::candidate);
  if (prices == tuning.prices.end()) return HUGE_VAL;
  // `tune` never times a tile that is mostly padding, and it may queue for B's column 0.
  if (candidate.method == Method::cuda_cores &&
      tiles[candidate.tile].n > std::max<Index>(2 * shape.n, widest_checked_tile)) {
    return HUGE_VAL;
  }
  return cost(counts_of(candidate, slices, shape, card), prices->each);
}

// `slices_of` gives the counts of slices to consider for a candidate, if any.
template <class SlicesOf>
Plan cheapest_plan(const AnyForm& shape, const Card& card, const Tuning& tuning,
                   SlicesOf slices_of) {
  const auto runs_this_form = [&](const Tile& tile) { return is_plain(shape) || tile.any_form; };
  Plan best{.tile = static_cast<int>(std::ranges::find_if(tiles, runs_this_form) - tiles.begin())};
  if (shape.m <= 0 || shape.n <= 0 || shape.k <= 0) return best;
  double least = HUGE_VAL;
  for (const Candidate& candidate : candidates()) {
    if (!applies(candidate, shape)) continue;
    for (const int slices : slices_of(candidate)) {
      const double time = predicted(candidate, slices, shape, card, tuning);
      if (time >= least) continue;
      least = time;
      best = {candidate.method, candidate.tile, slices};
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
  static const Tuning none;
  return found != measured.end() ? *found : none;
}

int large_tile(const Tuning& tuning) {
  // The first, for a tile that was removed after a file was written.
  const auto named = std::ranges::find(candidates(), tuning.large_tile, &Candidate::name);
  return named == candidates().end() ? 0 : named->tile;
}

Plan choose_plan(const AnyForm& shape, const Card& card, const Tuning& tuning, bool tensor_cores) {
  return cheapest_plan(shape, card, tuning, [&](const Candidate& candidate) {
    if (!tensor_cores && is_split(candidate.method)) return std::vector<int>{};
    return slice_counts(candidate, shape, card);
  });
}

int fastest_whole_tile(const AnyForm& shape, const Card& card, const Tuning& tuning) {
  const auto one_if_tile = [](const Candidate& candidate) {
    return candidate.method == Method::cuda_cores ? std::vector{1} : std::vector<int>{};
  };
  return cheapest_plan(shape, card, tuning, one_if_tile).tile;
}

}  // namespace kernelgate::kernels
