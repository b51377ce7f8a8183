// The third step of a verdict: from a range to a verdict. docs/verdicts.md has an example.
#pragma once

#include <functional>

#include "gate/judgement.hpp"
#include "gate/machine.hpp"
#include "model/filter.hpp"

namespace kernelgate::gate {

// Throws `Error` for runs of different builds, cards or methods, and where nothing matches.
Judgement judge(const std::vector<Run>& runs, const Baseline& baseline, const Filter& filter = {});
// One case, without the rules.
CaseVerdict judge_case(const Evidence& evidence, const CaseHistory& history);
[[noreturn]] void refuse_nothing_matched(const Filter& filter);

Remarks remarks_on(const Estimates& estimates);  // those that need no baseline
void add_remarks(const Evidence& evidence, Judgement& judgement);

struct LiveMachine {
  // In a fresh process: these cases, or else all.
  std::function<Run(const std::optional<std::set<std::string>>& only)> measure;
  // After a disturbed run: pauses and returns true, or returns false once patience is used up.
  std::function<bool()> wait;
};

// Measures until no verdict is open. `runs` gets those that count.
Judgement check(const LiveMachine& machine, const Baseline& baseline, const Filter& filter,
                std::vector<Run>& runs);

// For when measuring must end: a loss that is still open is `inconclusive`, and a gain passes.
Judgement unconfirmed(Judgement judgement, const std::string& why);

// Judges one build against another on the same card, with no stored baseline. A case that only one
// of them has is a note. Disturbed or wrong old runs give `inconclusive`, never an exception.
Judgement compare(const std::vector<Run>& runs, const std::vector<Run>& old_runs,
                  const Filter& filter = {}, std::optional<double> tolerance = {});

}  // namespace kernelgate::gate
