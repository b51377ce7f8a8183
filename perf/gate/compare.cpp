#include "gate/record.hpp"

namespace kernelgate::gate {

Judgement compare(const std::vector<Run>& runs, const std::vector<Run>& old_runs,
                  const Filter& filter, std::optional<double> tolerance) {
  if (runs.empty() || old_runs.empty()) throw io::Error("each build needs a run to be compared");
  require_one_build(old_runs);
  const std::vector<std::size_t> disturbed = disturbed_runs(old_runs);
  const bool enough = is_majority(old_runs.size() - disturbed.size(), old_runs.size());
  std::vector<Run> quiet;
  std::map<std::string, Status> old_cases;
  for (std::size_t i = 0; i < old_runs.size(); ++i) {
    if (!enough || !std::ranges::binary_search(disturbed, i)) quiet.push_back(old_runs[i]);
    for (const CaseResult& c : old_runs[i].cases) {
      if (c.status != Status::unsupported)
        old_cases[c.name] = std::max(old_cases[c.name], c.status);
    }
  }
  const Fit old = fit_baseline(Estimates(quiet), tolerance);
  Judgement judgement = judge(runs, old.baseline, filter);
  judgement.warnings =
      remarks_on(Estimates(runs)).warnings;  // the others are about a stored baseline

  const auto shared = [&](const CaseVerdict& c) {
    return c.measured && old_cases.contains(c.name);
  };
  const bool any_shared = std::ranges::any_of(judgement.cases, shared);
  std::erase_if(judgement.cases, [&](const CaseVerdict& c) {
    const bool only_new = c.verdict == Verdict::unrecorded && !shared(c);
    const bool only_old = c.verdict == Verdict::missing &&
                          std::ranges::count(runs.front().cases, c.name, &CaseResult::name) == 0;
    if (!any_shared || !(only_new || only_old)) return false;
    judgement.notes.push_back(c.name + " is only in the " + (only_new ? "new build" : "old build"));
    return true;
  });
  for (CaseVerdict& c : judgement.cases) {
    if (!shared(c) || c.breaks_rule) continue;
    std::string doubt;
    const auto apart = old.disagreeing_cases.find(c.name);
    if (apart != old.disagreeing_cases.end())
      doubt = "the old build's runs disagree: " + apart->second;
    if (!enough) doubt = "the machine was disturbed while the old build ran";
    const bool may_pass = !doubt.empty();
    if (old_runs.front().build.debug) doubt = "the old build is a debug build";
    if (old_cases.at(c.name) == Status::wrong) doubt = "it is wrong in the old build";
    if (old_cases.at(c.name) == Status::inconclusive)
      doubt = "the old build gave no answer in time";
    if (doubt.empty()) continue;
    std::tie(c.verdict, c.cause, c.change, c.open) =
        std::tuple(Verdict::inconclusive, doubt, std::nullopt, may_pass);
  }
  return judgement;
}

}  // namespace kernelgate::gate
