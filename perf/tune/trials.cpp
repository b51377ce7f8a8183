#include "trials.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <map>

#include "gemm/detail/tiles.hpp"

namespace kernelgate::tune {
namespace {

using kernels::HardwareInfo;
using kernels::Method;
using kernels::Plan;
using kernels::TransposableArgs;

// One or two of each kind. They are small, since a slow card must time them all within minutes.
constexpr SgemmArgs for_fitting[]{
    {1, 512, 512},     {3072, 1, 3072}, {1, 9000, 1536},    {8192, 3, 1024},   {256, 2, 32768},
    {4, 6656, 5120},   {12, 6144, 700}, {3072, 24, 2048},   {56, 3072, 7680},  {32768, 96, 96},
    {192, 192, 16384}, {160, 160, 24},  {1280, 640, 12},    {3072, 3072, 40},  {4352, 2561, 80},
    {192, 192, 192},   {448, 448, 448}, {1536, 1536, 1536}, {2560, 2560, 400}, {77, 301, 1203}};
constexpr SgemmArgs for_scoring[]{{2, 5000, 333},    {6100, 9, 911}, {40, 3000, 2048},
                                  {170, 2900, 1500}, {90, 50, 9000}, {5300, 411, 27},
                                  {333, 1021, 250},  {896, 896, 896}};

// Whole waves of the large tiles. It takes under a millisecond on a small card too, so most
// launches fall between two frames of a display.
SgemmArgs for_large_tile(const HardwareInfo& card) {
  return {kernels::Index{128} * card.multiprocessors, 1024, 768};
}

// Fastest first, as far as the card's attributes tell.
std::vector<Plan> ranked_plans(const TransposableArgs& shape, const HardwareInfo& card) {
  const kernels::Costs costs = first_guess(card);
  std::vector<Plan> plans = plans_for(shape, card);
  std::ranges::stable_sort(plans, {},
                           [&](const Plan& plan) { return cycles_of(plan, shape, card, costs); });
  return plans;
}

// Every method gets its turn, since the defaults may be far off for a whole method.
Trial most_promising(const SgemmArgs& sizes, Use use, const HardwareInfo& card) {
  constexpr std::size_t surely_tried = 3;
  constexpr double least_to_pack = 1e8;  // multiply-adds
  const int most_of_a_method = use == Use::fitting ? 5 : 10;
  const bool is_large = static_cast<double>(sizes.m * sizes.n * sizes.k) >= least_to_pack &&
                        std::min(sizes.m, sizes.n) >= 64;
  Trial trial{{sizes}, use};
  std::map<Method, int> taken;
  for (const Plan& plan : ranked_plans(trial.shape, card)) {
    const bool has_a_chance =
        trial.plans.size() < surely_tried || is_large || !kernels::packs(plan.method);
    if (has_a_chance && ++taken[plan.method] <= most_of_a_method) trial.plans.push_back(plan);
  }
  return trial;
}

}  // namespace

kernels::Costs first_guess(const HardwareInfo& card) {
  kernels::Costs costs = default_costs(card);
  costs.fp16_sum_multiply_adds = costs.mma_multiply_adds;
  return costs;
}

std::string Trial::case_name(const Plan& plan) const {
  return fmt::format("{}/{}/{}x{}x{}", kernel_name, name_of(plan), shape.m, shape.n, shape.k);
}

std::vector<Trial> trials_for(const HardwareInfo& card) {
  std::vector<Trial> trials;
  for (const SgemmArgs& sizes : for_fitting)
    trials.push_back(most_promising(sizes, Use::fitting, card));
  for (const SgemmArgs& sizes : for_scoring)
    trials.push_back(most_promising(sizes, Use::scoring, card));
  Trial& large = trials.emplace_back(Trial{{for_large_tile(card)}, Use::large_tile});
  for (int tile = 0; tile < std::ssize(kernels::tiles); ++tile)
    large.plans.push_back({.tile = tile});
  return trials;
}

}  // namespace kernelgate::tune
