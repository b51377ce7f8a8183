// Verdicts: the machine first, and then each case. docs/verdicts.md gives the rules.
//
// A live check:
//   Judgement judgement = judge({measure(filter)}, baseline, filter);
//   while (judgement.worth_retrying() && time remains) judge a new run in its place;
//   if (!judgement.suspects().empty())
//     judgement = confirm(judgement, measure(judgement.suspects()), baseline);
// A disturbed confirmation gives `worth_retrying()` again: confirm the same first judgement anew.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gate/model.hpp"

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
  wrong,
};

std::string_view name_of(Verdict verdict);
io::Exit exit_code_of(Verdict verdict);

struct CaseVerdict {
  std::string name;
  Verdict verdict = Verdict::pass;
  std::string cause;  // one phrase; empty for a plain pass
  std::string source;
  Bound bound = Bound::compute;
  std::string reference;
  std::optional<Figures> measured;      // medians over the runs that count
  std::optional<Expectation> expected;  // its line in the baseline
  // Shares of the baseline's speed; -0.03 is 3% slower. `change` is the one held against the
  // tolerance: what is left after allowing for the machine and the reference.
  std::optional<double> change;
  std::optional<double> raw_change;
  // The slower case of each rule that it breaks; a new baseline would not help with those.
  std::vector<std::string> rule_partners;

  [[nodiscard]] bool breaks_rule() const { return !rule_partners.empty(); }
};

struct RuleVerdict {
  Rule rule;
  double measured = 0;  // the factor
  bool holds = true;
};

struct Judgement {
  Device device;
  std::string method;
  std::size_t runs = 0;
  std::size_t quiet_runs = 0;
  std::string disturbance;  // why too few runs were quiet; empty where enough were
  // The change in the yardsticks' speed, where there are any.
  std::optional<double> compute_change;
  std::optional<double> memory_change;
  std::vector<CaseVerdict> cases;   // in the runs' order, then the missing ones
  std::vector<RuleVerdict> rules;   // those that could be applied
  std::size_t disturbed_rules = 0;  // those that could not, because of the machine
  std::vector<std::string> notes;
  std::vector<std::string> warnings;  // each asks for something to be done

  [[nodiscard]] Verdict verdict() const;  // the worst; `improved` where the others pass
  [[nodiscard]] io::Exit exit_code() const;
  // Each `regression`, and both cases of a broken rule.
  [[nodiscard]] std::vector<std::string> suspects() const;
  // The machine kept some case or rule from a verdict, and nothing is `wrong`.
  [[nodiscard]] bool worth_retrying() const;
  // A case regressed, improved, is new or is gone, so `record` has a patch to offer.
  [[nodiscard]] bool proposes_baseline() const;
};

// Throws `Error` for runs of different builds, cards or methods, and where nothing matches.
Judgement judge(const std::vector<Run>& runs, const Baseline& baseline, const Filter& filter = {});

// Keeps each `regression` of `first` only where `fresh`, a run of its suspects, shows it too.
Judgement confirm(Judgement first, const Run& fresh, const Baseline& baseline);

// Whether a `regression` is a close call. An unchanged kernel's last wave of blocks can
// fall badly in one process of twelve, and so by chance in two.
bool has_close_call(const Judgement& judgement);

// Judges one build against another on the same card, with no stored baseline. A case that only one
// of them has is a note. Disturbed or wrong old runs give `inconclusive`, never an exception.
Judgement compare(const std::vector<Run>& runs, const std::vector<Run>& old_runs,
                  const Filter& filter = {});

}  // namespace kernelgate::gate
