#include <algorithm>

#include "gate/fit.hpp"
#include "gate/judge.hpp"
#include "gate/notes.hpp"
#include "model/runs.hpp"

namespace kernelgate::gate {

Judgement compare(const std::vector<Run>& runs, const std::vector<Run>& old_runs,
                  const Filter& filter, std::optional<double> tolerance) {
  if (runs.empty() || old_runs.empty()) throw io::Error("each build needs a run to be compared");
  require_one_build(old_runs);
  const std::vector<std::size_t> disturbed = disturbed_runs(old_runs);
  const bool enough = is_majority(old_runs.size() - disturbed.size(), old_runs.size());
  std::vector<Run> quiet;
  for (std::size_t i = 0; i < old_runs.size(); ++i) {
    if (!enough || !std::ranges::binary_search(disturbed, i)) quiet.push_back(old_runs[i]);
  }
  const Fit old = fit_baseline(Estimates(quiet), tolerance);

  std::set<std::string> old_names;
  std::map<std::string, std::string> doubts;
  const Estimates old_estimates(old_runs);
  for (const CaseHistory& history : old_estimates.cases) {
    const std::string& name = history.first->name;
    if (history.wrong || !history.observations.empty()) old_names.insert(name);
    if (history.wrong) {
      doubts[name] = "it is wrong in the old build";
    } else if (old_runs.front().build.debug) {
      doubts[name] = "the old build is a debug build";
    } else if (!enough) {
      doubts[name] = "the machine was disturbed while the old build ran";
    } else if (old.disagreeing_cases.contains(name)) {
      doubts[name] = "the old build's runs disagree: " + old.disagreeing_cases.at(name);
    }
  }

  Judgement judgement = judge(runs, old.baseline, filter);
  const Estimates estimates(runs);
  judgement.warnings = warnings_on(estimates);  // the others are about a stored baseline
  const auto shared = [&](const CaseVerdict& c) {
    return c.measured && old_names.contains(c.name);
  };
  const bool any_shared = std::ranges::any_of(judgement.cases, shared);
  std::set<std::string> new_names;
  for (const CaseHistory& history : estimates.cases) new_names.insert(history.first->name);
  std::erase_if(judgement.cases, [&](const CaseVerdict& result) {
    const bool one_sided = result.verdict == Verdict::missing
                               ? !new_names.contains(result.name)
                               : result.verdict == Verdict::unrecorded && !shared(result);
    if (!one_sided || !any_shared) return false;
    judgement.notes.push_back(result.name + " is only in the " +
                              (result.measured ? "new build" : "old build"));
    return true;
  });
  for (CaseVerdict& result : judgement.cases) {
    const auto doubt = doubts.find(result.name);
    if (doubt == doubts.end() || !result.measured || result.breaks_rule()) continue;
    result.verdict = Verdict::inconclusive;
    result.cause = doubt->second;
    result.change.reset();
    result.open = !enough || old.disagreeing_cases.contains(result.name);
  }
  return judgement;
}

}  // namespace kernelgate::gate
