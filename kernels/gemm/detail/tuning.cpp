#include "tuning.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "tiles.hpp"

namespace kernelgate::kernels {
namespace {

double predicted(const Candidate& candidate, int slices, const TransposableArgs& shape,
                 const HardwareInfo& card, const Tuning& tuning) {
  if (tuning.prices.empty()) return default_cost(candidate, slices, shape, card);
  const auto prices = std::ranges::find(tuning.prices, candidate.name, &Prices::candidate);
  if (prices == tuning.prices.end() || is_mostly_padding(candidate, shape)) return HUGE_VAL;
  return cost(counts_of(candidate, slices, shape, card), prices->each);
}

bool passes(PlanFilter filter, const Plan& plan) {
  if (filter == PlanFilter::unsliced_pipelined)
    return plan.method == Method::cuda_cores && plan.slices == 1;
  return filter != PlanFilter::cuda_cores || !uses_tensor_cores(plan.method);
}

// `best` stands if no plan has a price.
template <class IsAllowed>
Plan cheapest_plan(const TransposableArgs& shape, const HardwareInfo& card, const Tuning& tuning,
                   Plan best, IsAllowed is_allowed) {
  double least = HUGE_VAL;
  for (const Candidate& candidate : candidates()) {
    if (!applies(candidate, shape)) continue;
    for (const int slices : slice_counts(candidate, shape, card)) {
      const Plan plan{candidate.method, candidate.tile, slices};
      if (!is_allowed(plan)) continue;
      const double time = predicted(candidate, slices, shape, card, tuning);
      if (time >= least) continue;
      least = time;
      best = plan;
    }
  }
  return best;
}

}  // namespace

const Tuning& tuning_for(const HardwareInfo& card) {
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

Plan choose_plan(const TransposableArgs& shape, const HardwareInfo& card, const Tuning& tuning,
                 PlanFilter filter) {
  const auto can_run = [&](const Tile& tile) {
    return is_untransposed(shape) || tile.transposable;
  };
  const Plan first{.tile = static_cast<int>(std::ranges::find_if(tiles, can_run) - tiles.begin())};
  if (shape.m <= 0 || shape.n <= 0 || shape.k <= 0) return first;
  const Plan untuned =
      cheapest_plan(shape, card, {}, first, [=](const Plan& plan) { return passes(filter, plan); });
  if (tuning.prices.empty() || filter == PlanFilter::untuned) return untuned;
  // Only a BlasHandle, which owns its workspace, passes transposed operands.
  const std::size_t kept =
      is_untransposed(shape) ? sgemm_planned_workspace(untuned, shape) : SIZE_MAX;
  return cheapest_plan(shape, card, tuning, untuned, [&](const Plan& plan) {
    const bool gains_tensor_cores =
        uses_tensor_cores(plan.method) && !uses_tensor_cores_by_default(card);
    return passes(filter, plan) &&
           (gains_tensor_cores || sgemm_planned_workspace(plan, shape) <= kept);
  });
}

Plan plan_for_current_card(const TransposableArgs& g, PlanFilter filter) {
  constexpr std::size_t most_kept = 1024;
  const HardwareInfo& card = current_hardware();
  const std::tuple question{&card, g.m, g.n, g.k, g.transposed.a, g.transposed.b, filter};
  thread_local std::map<std::remove_const_t<decltype(question)>, Plan> answers;
  if (const auto found = answers.find(question); found != answers.end()) return found->second;
  if (answers.size() == most_kept) answers.clear();
  return answers[question] = choose_plan(g, card, tuning_for(card), filter);
}

}  // namespace kernelgate::kernels
