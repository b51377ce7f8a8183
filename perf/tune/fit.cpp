#include "fit.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "cost_fields.hpp"

namespace kernelgate::tune {
namespace {

using kernels::Costs;
using kernels::HardwareInfo;

double squared_log(double ratio) { return std::log(ratio) * std::log(ratio); }

// Of the predictions. A plan counts for less the further it is from winning.
double error_of(const Costs& costs, const std::vector<MeasuredTrial>& trials,
                const HardwareInfo& card) {
  double error = 0;
  for (const MeasuredTrial& trial : trials) {
    if (trial.use == Use::scoring) continue;
    const double least_us = std::ranges::min(trial.times, {}, &Timed::us).us;
    for (const auto& [plan, us] : trial.times) {
      const double predicted_us = cycles_of(plan, trial.shape, card, costs) / card.cycles_per_us;
      error += least_us / us * squared_log(predicted_us / us);
    }
  }
  return error;
}

// Coordinate descent, since the model has steps and so no gradient.
Costs fit_costs(const std::vector<MeasuredTrial>& trials, const HardwareInfo& card) {
  // Holds a cost near its default where the trials say little about it.
  constexpr double pull = 0.2;
  constexpr int most_rounds = 12;
  const Costs start = first_guess(card);
  const auto penalty_of = [&](const Costs& costs) {
    double penalty = error_of(costs, trials, card);
    for (const CostField& field : cost_fields)
      penalty += pull * squared_log(costs.*field.value / start.*field.value);
    return penalty;
  };
  Costs best = start;
  double least = penalty_of(best);
  const auto try_scaling = [&](const CostField& field, double factor) {
    Costs tried = best;
    tried.*field.value *= factor;
    const double penalty = penalty_of(tried);
    if (penalty >= least) return;
    least = penalty;
    best = tried;
  };
  for (const double step : {1.3, 1.1, 1.03, 1.01}) {
    for (int round = 0; round < most_rounds; ++round) {
      for (const CostField& field : cost_fields) {
        try_scaling(field, step);
        try_scaling(field, 1 / step);
      }
    }
  }
  return best;
}

bool was_timed(kernels::Method method, const std::vector<MeasuredTrial>& trials) {
  return std::ranges::any_of(trials, [&](const MeasuredTrial& trial) {
    return trial.use != Use::scoring && std::ranges::any_of(trial.times, [&](const Timed& t) {
             return t.plan.method == method;
           });
  });
}

Score score_of(const Costs& costs, const std::vector<MeasuredTrial>& trials,
               const HardwareInfo& card) {
  Score score;
  double log_sum = 0;
  for (const MeasuredTrial& trial : trials) {
    if (trial.use != Use::scoring) continue;
    const auto in_a_loop = [&](const Timed& t) {
      return us_in_a_loop(t.plan, trial.shape.k, t.us);
    };
    const auto [fastest, slowest] = std::ranges::minmax(trial.times, {}, in_a_loop);
    const auto chosen =
        std::ranges::find(trial.times, choose_plan(trial.shape, card, costs), &Timed::plan);
    log_sum +=
        std::log(in_a_loop(chosen != trial.times.end() ? *chosen : slowest) / in_a_loop(fastest));
    ++score.shapes;
  }
  score.loss = std::expm1(log_sum / std::max(score.shapes, 1));
  return score;
}

// The default tile stays unless another is clearly faster, so that noise does not change the rung.
// Empty where a display has left no time of it to compare the others with.
std::optional<std::string_view> fastest_tile(const std::vector<MeasuredTrial>& trials) {
  static const std::vector<std::string> names = kernels::tile_names();
  const std::string_view usual = kernels::Tuning{}.large_tile;
  const auto large = std::ranges::find(trials, Use::large_tile, &MeasuredTrial::use);
  const auto is_usual = [&](const Timed& t) { return names[t.plan.tile] == usual; };
  if (large == trials.end() || std::ranges::none_of(large->times, is_usual)) return std::nullopt;
  const auto handicapped = [&](const Timed& t) { return (is_usual(t) ? 0.98 : 1) * t.us; };
  return names[std::ranges::min(large->times, {}, handicapped).plan.tile];
}

}  // namespace

Fitted fit(const std::vector<MeasuredTrial>& trials, const HardwareInfo& card) {
  Costs costs = fit_costs(trials, card);
  if (!was_timed(kernels::Method::geforce_split, trials)) costs.fp16_sum_multiply_adds = 0;
  const auto tile = fastest_tile(trials);
  return {.tuning = {card.name, tile.value_or(kernels::Tuning{}.large_tile), costs},
          .compared_tiles = tile.has_value(),
          .tuned = score_of(costs, trials, card),
          .untuned = score_of(default_costs(card), trials, card)};
}

}  // namespace kernelgate::tune
