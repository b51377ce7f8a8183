// Runs held against a baseline: what `judge` and `record` both need to know.
#pragma once

#include <string>
#include <vector>

#include "gate/machine.hpp"
#include "gate/model.hpp"

namespace kernelgate::gate {

// A loss of up to this many tolerances may be noise, so `check` and `record` ask for more evidence.
inline constexpr double close_call_tolerances = 1.5;

// What the quiet runs say of one case. Changes are in speed, and medians over those runs.
struct Votes {
  std::size_t quiet = 0;
  std::size_t slower = 0;      // past the tolerance
  std::size_t convicting = 0;  // slower, on a machine that the yardsticks vouch for
  std::size_t faster = 0;
  std::size_t stray_reference = 0;
  double change = 0;
  double raw_change = 0;

  [[nodiscard]] bool carry(std::size_t votes) const { return 2 * votes > quiet; }
};

// Refers to the runs and the baseline, which must outlive it.
class Trial {
 public:
  Trial(const std::vector<Run>& runs, const Baseline& baseline);

  [[nodiscard]] const std::vector<Run>& runs() const { return runs_; }
  [[nodiscard]] const Baseline& baseline() const { return baseline_; }
  [[nodiscard]] const std::vector<MachineState>& states() const { return states_; }

  // Why no case can be held against the baseline; empty where they can.
  [[nodiscard]] const std::string& mismatch() const { return mismatch_; }
  [[nodiscard]] std::size_t quiet_runs() const;
  // Empty where most runs are quiet.
  [[nodiscard]] std::string disturbance() const;
  // The median over the quiet runs; nothing without a yardstick.
  [[nodiscard]] std::optional<double> shift(Bound bound) const;

  // Whether the runs are of another card of the model than the one that this line is from.
  [[nodiscard]] bool on_sibling_card(const Expectation& expected) const;
  // The line's own, or more where cards of one model differ by more than that.
  [[nodiscard]] double tolerance(const Expectation& expected, const CaseResult& measured) const;

  [[nodiscard]] bool is_quiet(const Sighting& sighting) const;
  [[nodiscard]] bool keeps_reference(const Sighting& sighting, const Expectation& expected) const;
  // The case has the work that the line's unit counts.
  [[nodiscard]] Votes vote(const Evidence& evidence, const Expectation& expected) const;

 private:
  const std::vector<Run>& runs_;
  const Baseline& baseline_;
  std::string mismatch_;
  std::vector<MachineState> states_;
};

// Whether the case states the work that `unit` counts.
bool can_express(const CaseResult& measured, Unit unit);

}  // namespace kernelgate::gate
