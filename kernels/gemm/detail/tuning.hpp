// Every choice that depends on the card: the tile of `pipelined`, and what `auto` runs.
#pragma once

#include <compare>
#include <string_view>

#include "cost.hpp"

namespace kernelgate::kernels {

// What a file in kernels/tuning holds.
struct Tuning {
  std::string_view card;                   // the model's whole name
  std::string_view large_tile = "64x256";  // of the `pipelined` rung
  Costs costs;
};

// The defaults for a model that has no file.
Tuning tuning_for(const HardwareInfo& card);

int large_tile(const Tuning& tuning);

struct PlanLimits {
  std::size_t workspace_bytes = SIZE_MAX;
  bool tensor_cores = true;
  bool only_whole_tiles = false;  // of `pipelined`, without split-K

  auto operator<=>(const PlanLimits&) const = default;
};

// For data that `tensor_split` cannot hold.
inline constexpr PlanLimits fallback_limits{.only_whole_tiles = true};

// What `choose_plan` minimises, given the time on the GPU: in a loop, the host may set the pace.
double us_in_a_loop(const Plan& plan, Index k, double gpu_us);

Plan choose_plan(const TransposableArgs& shape, const HardwareInfo& card, const Costs& costs,
                 const PlanLimits& limits = {});

// Choosing takes longer than a small kernel runs, so answers are kept.
Plan plan_for_current_card(const TransposableArgs& shape, const PlanLimits& limits = {});

}  // namespace kernelgate::kernels
