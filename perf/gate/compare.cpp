#include <algorithm>

#include "gate/judge.hpp"
#include "gate/record.hpp"
#include "gate/survey.hpp"
#include "model/runs.hpp"

namespace kernelgate::gate {

Judgement compare(const std::vector<Run>& runs, const std::vector<Run>& old_runs,
                  const Filter& filter) {
  if (runs.empty() || old_runs.empty()) throw io::Error("each build needs a run to be compared");
  require_one_build(old_runs);
  const std::vector<std::size_t> disturbed = disturbed_runs(old_runs);
  const bool enough = 2 * disturbed.size() < old_runs.size();
  std::vector<Run> quiet;
  for (std::size_t i = 0; i < old_runs.size(); ++i) {
    if (!enough || !std::ranges::binary_search(disturbed, i)) quiet.push_back(old_runs[i]);
  }
  const Survey old = survey(quiet);

  std::set<std::string> old_names;
  std::map<std::string, std::string> doubts;
  for (const Evidence& evidence : gather(old_runs)) {
    const std::string& name = evidence.first->name;
    if (evidence.wrong || !evidence.sightings.empty()) old_names.insert(name);
    if (evidence.wrong) {
      doubts[name] = "it is wrong in the old build";
    } else if (old_runs.front().build.debug) {
      doubts[name] = "the old build is a debug build";
    } else if (!enough) {
      doubts[name] = "the machine was disturbed while the old build ran";
    } else if (old.disagreements.contains(name)) {
      doubts[name] = "the old build's runs disagree: " + old.disagreements.at(name);
    }
  }

  Judgement judgement = judge(runs, old.baseline, filter);
  judgement.warnings.clear();  // they are all about a stored baseline
  const auto shared = [&](const CaseVerdict& c) {
    return c.measured && old_names.contains(c.name);
  };
  const bool any_shared = std::ranges::any_of(judgement.cases, shared);
  std::set<std::string> new_names;
  for (const Evidence& evidence : gather(runs)) new_names.insert(evidence.first->name);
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
  }
  return judgement;
}

}  // namespace kernelgate::gate
