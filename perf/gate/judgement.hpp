// What the judge says of some runs.
#pragma once

#include <set>

#include "gate/estimate.hpp"
#include "io/error.hpp"

namespace kernelgate::gate {

// From best to worst, in the order in which they decide the exit code.
enum class Verdict {
  unsupported,
  improved,
  pass,
  inconclusive,
  unrecorded,
  missing,
  regression,
  wrong
};

std::string_view name_of(Verdict verdict);
io::Exit exit_code_of(Verdict verdict);
constexpr bool is_change(Verdict verdict) {
  return verdict == Verdict::regression || verdict == Verdict::improved;
}
// Recording the case would add, change or remove its line.
constexpr bool outdates_line(Verdict verdict) {
  return is_change(verdict) || verdict == Verdict::unrecorded || verdict == Verdict::missing;
}

struct FigureVerdict {
  Verdict verdict = Verdict::pass;
  std::string cause;   // one phrase; empty for a plain pass
  bool open = false;   // another process could change the verdict
  bool close = false;  // the change is within `policy::close_call` tolerances
  // Only a time on the GPU has these. They are as in `CaseVerdict`, and the tolerance as applied.
  std::optional<double> change;
  std::optional<double> raw_change;
  std::optional<double> tolerance;

  // Whether `check` could pass this regression. It may if these runs leave the verdict open, or if
  // it will not see these runs but measure its own.
  [[nodiscard]] bool is_borderline(bool will_measure_afresh) const {
    return verdict == Verdict::regression && close && (open || will_measure_afresh);
  }
};

struct CaseVerdict {
  std::string name;
  Verdict verdict = Verdict::pass;
  std::string cause;  // a phrase for each figure that has a part in it; empty for a plain pass
  std::string source;
  Bound bound = Bound::compute;
  std::string reference;
  std::optional<Figures> measured;      // medians over the runs that count
  std::optional<Expectation> expected;  // its line in the baseline
  double expected_us = 0;               // the time behind that line
  // Of the cold time, as shares of the baseline's speed; -0.03 is 3% slower. `change` is the one
  // held against the tolerance: what is left after allowing for the machine.
  std::optional<double> change;
  std::optional<double> raw_change;
  double stolen_us = 0;      // taken out of each launch, on average
  bool open = false;         // another process could change the verdict
  bool breaks_rule = false;  // which no new baseline would mend
  std::string unchecked;     // why its values were not checked
  bool could_not_run = false;
  bool reference_moved = false;  // for good, or to another version, so its line is out of date
  // Those that both the line and the runs have. None where the case could not be held against it.
  std::map<Figure, FigureVerdict> figures;

  // The figures with this verdict: `figures_with(Verdict::regression)` are those that lost.
  [[nodiscard]] std::vector<Figure> figures_with(Verdict wanted) const;
  [[nodiscard]] bool lost(Figure figure) const;
  // The cold or the warm time over the baseline's, net of the machine; 1 unless that is a change.
  [[nodiscard]] double time_factor(Figure time) const;
  // Ranks the cases of one verdict: the factor by which a time moved in the verdict's direction.
  [[nodiscard]] double size_of_change() const;
  // Sets `verdict`, `cause` and `open` from `figures`: the worst decides.
  void sum_up();
};

struct RuleVerdict {
  Rule rule;
  double measured = 0;  // the factor
  bool holds = true;
  bool open = false;  // broken, but not yet in enough processes
};

struct Remarks {
  std::vector<std::string> notes;
  std::vector<std::string> warnings;  // each asks for something to be done
};

struct Judgement : Remarks {
  Device device;
  std::string method;
  std::size_t runs = 0;
  std::size_t quiet_runs = 0;
  std::string disturbance;  // why too few runs were quiet; empty where enough were
  // The change in the speed of the controls and references, where there are any.
  std::optional<double> compute_change;
  std::optional<double> memory_change;
  std::vector<CaseVerdict> cases;     // in the runs' order, then the missing ones
  std::vector<RuleVerdict> rules;     // those that could be applied
  std::vector<Rule> disturbed_rules;  // those that could not, because of the machine
  bool comparable = true;             // false where the whole baseline must be recorded anew
  bool has_baseline = true;

  [[nodiscard]] Verdict verdict() const;  // the worst; `improved` where the others pass
  [[nodiscard]] io::Exit exit_code() const;
  [[nodiscard]] bool has(Verdict wanted) const;
  // The cases that a fresh process should measure again; none where one is `wrong`.
  [[nodiscard]] std::set<std::string> open_cases() const;
  // A case regressed, improved, is new or is gone, so `record` has a patch to offer.
  [[nodiscard]] bool proposes_baseline() const;
};

}  // namespace kernelgate::gate
