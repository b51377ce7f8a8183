// Names what limits a case.
#include <fmt/format.h>
#include <algorithm>

#include "counters/counters.hpp"

namespace kernelgate::counters {
namespace {

// Under this share of its peak no unit is the limit, as in Nsight Compute's own speed-of-light
// rule.
constexpr double busy_percent = 60;
// Even a warp of 16-byte accesses needs no more.
constexpr double most_coalesced_sectors = 16;
// The hardware also counts a few stalls that no layout causes.
constexpr double most_harmless_conflicts = 0.5;

// The access pattern that wastes the most, such as "uncoalesced loads, of 16.5 sectors each".
std::string wasteful_access(const Counters& c) {
  struct Waste {
    std::optional<double> each;
    double harmless;
    std::optional<double> requests;
    const char* words;
  };
  const Waste wastes[] = {{c.sectors_per_request, most_coalesced_sectors, c.global_loads,
                           "uncoalesced loads, of {:.1f} sectors each"},
                          {c.store_sectors_per_request, most_coalesced_sectors, c.global_stores,
                           "uncoalesced stores, of {:.1f} sectors each"},
                          {c.conflicts_per_request, most_harmless_conflicts, c.shared_loads,
                           "bank conflicts, {:.1f} per shared load"},
                          {c.store_conflicts_per_request, most_harmless_conflicts, c.shared_stores,
                           "bank conflicts, {:.1f} per shared store"},
                          {1, 0, c.local_accesses.value_or(0), "spills or arrays in local memory"}};
  const auto cost = [](const Waste& w) {
    return w.each > w.harmless ? *w.each * w.requests.value_or(1) : 0;
  };
  const Waste& worst = *std::ranges::max_element(wastes, {}, cost);
  // One scattered store at the end of a long loop limits nothing.
  const double accesses = c.global_loads.value_or(0) + c.shared_loads.value_or(0);
  return cost(worst) > accesses / 2 ? fmt::format(fmt::runtime(worst.words), *worst.each) : "";
}

// Global and shared memory both go through L1, so its load alone names no cause.
std::string l1_traffic(const Counters& c) {
  if (!c.global_loads || !c.shared_loads || !(c.instructions > 0)) return "L1 and shared memory";
  return fmt::format("{} loads, {:.0f}% of its instructions",
                     c.shared_loads > c.global_loads ? "shared" : "global",
                     100 * std::max(*c.global_loads, *c.shared_loads) / *c.instructions);
}

std::string sm_work(const Counters& c) {
  if (!c.sm_percent || !c.fma_percent || !c.issue_percent) return "the SM's instruction pipes";
  // The metrics of the tensor pipe have other names on each card.
  if (c.issue_percent < *c.sm_percent / 2) return "the tensor cores or another special pipe";
  if (c.fma_percent >= busy_percent)
    return fmt::format("arithmetic, with the FMA pipe {:.0f}% busy", *c.fma_percent);
  return fmt::format("other instructions, with the FMA pipe only {:.0f}% busy", *c.fma_percent);
}

std::string idleness(const Counters& c) {
  if (c.blocks && c.blocks < c.sms)
    return fmt::format("too few blocks, {:.0f} for {:.0f} SMs", *c.blocks, *c.sms);
  return c.occupancy_percent ? fmt::format("latency, at {:.0f}% occupancy", *c.occupancy_percent)
                             : "latency";
}

}  // namespace

std::string describe_bound(const Counters& counters) {
  struct Unit {
    std::string_view name;
    std::optional<double> percent;
    std::string limit;
  };
  const std::string waste = wasteful_access(counters);
  // The SM's figure includes its load/store pipe, so L1 comes first and wins a tie.
  const Unit units[] = {{"DRAM", counters.dram_percent, "DRAM bandwidth"},
                        {"L2", counters.l2_percent, "L2 bandwidth"},
                        {"L1", counters.l1_percent, waste.empty() ? l1_traffic(counters) : waste},
                        {"the SM", counters.sm_percent, sm_work(counters)}};
  const Unit& busiest = *std::ranges::max_element(units, {}, &Unit::percent);
  const bool busy = busiest.percent >= busy_percent;
  const std::string also =
      waste.empty() || (busy && busiest.limit == waste) ? "" : "; it has " + waste;
  if (busy) {
    return fmt::format("Bound by {}: {} is at {:.0f}% of peak{}.", busiest.limit, busiest.name,
                       *busiest.percent, also);
  }
  if (!std::ranges::all_of(units, [](const Unit& u) { return u.percent.has_value(); })) {
    return fmt::format("Too few counters to name its limit{}.", also);
  }
  return fmt::format("Bound by {}: no unit passes {:.0f}% of peak{}.", idleness(counters),
                     *busiest.percent, also);
}

}  // namespace kernelgate::counters
