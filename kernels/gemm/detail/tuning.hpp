// Every choice that depends on the card: the tile of `pipelined`, and what `auto` runs.
#pragma once

#include <string_view>

#include "cost.hpp"

namespace kernelgate::kernels {

struct Prices {
  Prices(std::string_view name, const Terms& terms) : candidate(name), each(terms) {}
  template <std::size_t Count>
  Prices(std::string_view name, const double (&terms)[Count]) : Prices(name, std::to_array(terms)) {
    static_assert(Count == term::count, "a file in kernels/tuning is stale: delete it, and tune");
  }

  std::string_view candidate;
  Terms each;
};

// What a file in kernels/tuning holds. A candidate without prices is never chosen. With no prices
// at all, `default_cost` chooses.
struct Tuning {
  std::string_view card;                   // the model's whole name
  std::string_view large_tile = "64x256";  // of the `pipelined` rung
  std::vector<Prices> prices;              // in any one unit of time
};

// The file for its model, or else an empty one.
const Tuning& tuning_for(const HardwareInfo& card);

int large_tile(const Tuning& tuning);

// Which plans may be chosen.
enum class PlanFilter {
  all,
  cuda_cores,
  unsliced_pipelined,  // without split-K
  untuned,             // what the card would get without its file
};

// A caller may have kept the size of the workspace, so a tuned plan needs no more than the untuned
// one. The exception is a plan on tensor cores, where only a measurement can choose them.
Plan choose_plan(const TransposableArgs& shape, const HardwareInfo& card, const Tuning& tuning,
                 PlanFilter filter = PlanFilter::all);

// For the current card. Choosing takes as long as a small kernel runs, so answers are kept.
Plan plan_for_current_card(const TransposableArgs& shape, PlanFilter filter = PlanFilter::all);

}  // namespace kernelgate::kernels
