#include "tuning.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "tiles.hpp"

namespace kernelgate::kernels {
namespace {

bool is_within(const PlanLimits& limits, const Plan& plan, const TransposableArgs& shape) {
  const bool on_tensor_cores = packs(plan.method) || plan.method == Method::tf32_split;
  const bool is_whole_tile = plan.method == Method::cuda_cores && plan.slices == 1;
  return (limits.tensor_cores || !on_tensor_cores) && (!limits.only_whole_tiles || is_whole_tile) &&
         sgemm_planned_workspace(plan, shape) <= limits.workspace_bytes;
}

}  // namespace

Tuning tuning_for(const HardwareInfo& card) {
  static const std::vector<Tuning> measured{
#include "measured_tunings.inc"
  };
  const auto found = std::ranges::find(measured, card.name, &Tuning::card);
  return found != measured.end() ? *found : Tuning{.costs = default_costs(card)};
}

int large_tile(const Tuning& tuning) {
  static const std::vector<std::string> names = tile_names();
  // The first, for a tile that was removed after a file was written.
  const auto named = std::ranges::find(names, tuning.large_tile);
  return named == names.end() ? 0 : static_cast<int>(named - names.begin());
}

double us_in_a_loop(const Plan& plan, Index k, double gpu_us) {
  constexpr double host_us_of_a_launch = 3;
  // A call that stands alone, or in a graph, waits only for the GPU.
  return (std::max(gpu_us, launches_of(plan, k) * host_us_of_a_launch) + gpu_us) / 2;
}

Plan choose_plan(const TransposableArgs& shape, const HardwareInfo& card, const Costs& costs,
                 const PlanLimits& limits) {
  const auto fits = [&](const Tile& tile) { return can_run(tile, shape); };
  Plan best{.tile = static_cast<int>(std::ranges::find_if(tiles, fits) - tiles.begin())};
  if (shape.m <= 0 || shape.n <= 0 || shape.k <= 0) return best;
  double least_us = HUGE_VAL;
  for (const Plan& plan : plans_for(shape, card)) {
    if (!is_within(limits, plan, shape)) continue;
    const double us =
        us_in_a_loop(plan, shape.k, cycles_of(plan, shape, card, costs) / card.cycles_per_us);
    if (us >= least_us) continue;
    least_us = us;
    best = plan;
  }
  return best;
}

Plan plan_for_current_card(const TransposableArgs& g, const PlanLimits& limits) {
  constexpr std::size_t most_kept = 1024;
  const HardwareInfo& card = current_hardware();
  const std::tuple question{&card, g.m, g.n, g.k, g.transposed.a, g.transposed.b, limits};
  thread_local std::map<std::remove_const_t<decltype(question)>, Plan> answers;
  if (const auto found = answers.find(question); found != answers.end()) return found->second;
  if (answers.size() == most_kept) answers.clear();
  return answers[question] = choose_plan(g, card, tuning_for(card).costs, limits);
}

}  // namespace kernelgate::kernels
