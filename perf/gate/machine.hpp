// The second step of a verdict: how far could the machine alone have moved a time?
// Every factor is a time now over the recorded one.
#pragma once

#include <set>

#include "gate/estimate.hpp"

namespace kernelgate::gate {

// What the controls and references of one bound say of a run.
struct Shift {
  std::optional<double> factor;  // their median; for compute-bound ones, beyond their clock
  bool lone = false;             // it comes from one timing, and could be that one's noise
  std::string missing;           // why it cannot clear the machine; empty where it can
};

struct MachineState {
  double clock = 1;        // the factor that the SM clock explains, over the whole run
  bool has_clock = false;  // whether the baseline and the run both state any
  Shift compute;
  Shift memory;
  std::set<const CaseResult*> outliers;  // whose reference moved alone
  std::string disturbance;               // empty for a quiet run

  // Clock included; nothing without a control or a reference.
  [[nodiscard]] std::optional<double> factor(Bound bound) const;
};

// For one case in one run.
struct MachineRange {
  double likely = 1;
  double clock = 1;  // the factor of the SM clock, whatever the bound
  double low = 1;
  double high = 1;
  std::string missing;  // as in `Shift`
};

// Runs beside a baseline. Refers to both, which must outlive it.
struct Evidence {
  Evidence(const Estimates& of_runs, const Baseline& recorded);

  // One whose `figure` is zero where the baseline has none.
  [[nodiscard]] Expectation line_of(const CaseHistory& history) const;
  [[nodiscard]] MachineRange range(const Observation& seen, const Expectation& line) const;
  [[nodiscard]] bool is_quiet(const Observation& seen) const;
  [[nodiscard]] bool is_paired(const Observation& seen, const Expectation& line) const;
  // In how many runs the case's reference was an outlier.
  [[nodiscard]] std::size_t outliers_in(const CaseHistory& history) const;
  // Whether the runs are of another card of the model than the one that this line is from.
  [[nodiscard]] bool on_other_card(const Expectation& line) const;

  const Estimates& estimates;
  const Baseline& baseline;
  std::string mismatch;              // why no case can be held against the baseline, if so
  std::vector<MachineState> states;  // by run
  std::size_t quiet_runs = 0;
  std::string disturbance;  // why half of the runs or more are void, if so
};

// The one rule for several runs: over half of them decide.
constexpr bool is_majority(std::size_t votes, std::size_t all) { return 2 * votes > all; }

// What the run itself measured of a busy program; empty for none. Needs no baseline.
std::string neighbour_in(const Run& run);

}  // namespace kernelgate::gate
