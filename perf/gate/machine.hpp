// The second step of a verdict: how far could the machine alone have moved a time?
// Every factor is a time now over the recorded one.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "gate/estimate.hpp"

namespace kernelgate::gate {

// What the controls and references of one bound say of a run.
struct Shift {
  std::optional<double> factor;  // their median, for compute-bound ones beyond their clock
  bool lone = false;             // it comes from one timing, and could be that one's noise
  std::string missing;           // why it cannot clear the machine; empty where it can
};

struct MachineState {
  double clock = 1;  // the factor that the SM clock explains, over the whole run
  Shift compute;
  Shift memory;
  std::set<std::string> outlying_references;  // names of cases
  std::set<std::string> outlying_controls;
  std::string disturbance;  // empty for a quiet run

  [[nodiscard]] const Shift& shift(Bound bound) const {
    return bound == Bound::memory ? memory : compute;
  }
  [[nodiscard]] double clock_for(Bound bound) const { return bound == Bound::compute ? clock : 1; }
};

// For one case in one run.
struct MachineRange {
  double clock = 1;  // the likeliest factor is `clock * rest`
  double rest = 1;
  double low = 1;
  double high = 1;
  std::string missing;  // as in `Shift`
};

// Runs beside a baseline. Refers to both, which must outlive it.
struct Evidence {
  Evidence(const Estimates& of_runs, const Baseline& recorded);

  // A case without a line gets the run's own factors.
  [[nodiscard]] MachineRange range(const Observation& seen, const Expectation& line) const;
  [[nodiscard]] MachineRange control_range(std::size_t run, const Control& control,
                                           const Estimate& time) const;
  [[nodiscard]] bool is_quiet(const Observation& seen) const;
  // Whether the runs are of another card of the model than the one that this line is from.
  [[nodiscard]] bool on_other_card(const Expectation& line) const;
  // Why half of the runs or more are void; empty where they are not.
  [[nodiscard]] std::string disturbance() const;
  [[nodiscard]] std::size_t quiet_runs() const;
  // The median over the quiet runs, clock included; nothing without a control or a reference.
  [[nodiscard]] std::optional<double> shift(Bound bound) const;

  const Estimates& estimates;
  const Baseline& baseline;
  std::string mismatch;  // why no case can be held against the baseline; empty where they can
  std::vector<MachineState> states;  // by run
};

// The one rule for several runs: over half of them decide.
constexpr bool is_majority(std::size_t votes, std::size_t all) { return 2 * votes > all; }

// What the run itself measured of a busy program; empty for none. Needs no baseline.
std::string neighbour_in(const Run& run);

// Whether the case's reference is the one, in the version, that its line was recorded with.
bool same_reference(const Run& run, const CaseResult& measured, const Baseline& baseline,
                    const Expectation& line);

}  // namespace kernelgate::gate
