// What the machine did in one run, as told by the timings that no change to a kernel can move: the
// controls and the references. Every factor is a time now over the recorded one.
#pragma once

#include <set>

#include "gate/estimate.hpp"

namespace kernelgate::gate {

// A control, or the reference of one case.
struct ReferenceTime {
  const CaseResult* of;
  std::string vote_key;  // those that time the same work have one vote between them
  double factor;
  double limit;  // past which it is an outlier
  double
      clock_factor;  // the part of `factor` that its SM clock explains; zero where that is unknown
  double drift = 1;  // `factor`, without the clock where it is compute-bound
};

// How the controls and references of one bound moved, beyond what the clock explains.
struct Drift {
  std::optional<double> factor;  // their median; nothing where there are none
  bool lone = false;             // it comes from one timing, and could be that one's noise
  std::string doubt;             // why the machine could still be the cause of a loss, if so
};

struct MachineState {
  std::optional<double> clock_factor;  // what the SM clock explains, over the whole run
  Drift compute;
  Drift memory;
  std::set<const CaseResult*> outliers;  // whose reference moved alone
  std::string disturbance;               // why the run is void; empty for a quiet run

  // Clock and drift together; nothing without a control or a reference.
  [[nodiscard]] std::optional<double> factor(Bound bound) const;
};

MachineState machine_state(std::vector<ReferenceTime> times);

// What the run itself measured of a busy program; empty for none. Needs no baseline.
std::string neighbour_in(const Run& run);

// Whether `votes` are over half of all.
constexpr bool is_majority(std::size_t votes, std::size_t all) { return 2 * votes > all; }
// Whether `votes` are at least `lead` more than the others.
constexpr bool leads(std::size_t votes, std::size_t all, std::size_t lead) {
  return 2 * votes >= all + lead;
}

}  // namespace kernelgate::gate
