// One build against another: the old build's runs become a baseline that is never stored.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "gate/record.hpp"
#include "gate/tuning.hpp"

namespace kernelgate::gate {
namespace {

struct OldBuild {
  Fit fit;
  bool disturbed = false;
  bool debug = false;
  std::map<std::string, Status> cases;  // each with its worst status

  [[nodiscard]] bool shares(const CaseVerdict& c) const {
    return c.measured && cases.contains(c.name);
  }
};

OldBuild old_build_of(const std::vector<Run>& runs, std::optional<double> tolerance) {
  const std::vector<std::size_t> disturbed = disturbed_runs(runs);
  OldBuild old{.disturbed = !is_majority(runs.size() - disturbed.size(), runs.size()),
               .debug = runs.front().build.debug};
  std::vector<Run> quiet;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    if (old.disturbed || !std::ranges::binary_search(disturbed, i)) quiet.push_back(runs[i]);
    for (const CaseResult& c : runs[i].cases) {
      if (c.status != Status::unsupported)
        old.cases[c.name] = std::max(old.cases[c.name], c.status);
    }
  }
  old.fit = fit_baseline(Estimates(quiet), tolerance);
  return old;
}

void note_unshared_cases(const OldBuild& old, const Run& run, Judgement& judgement) {
  if (std::ranges::none_of(judgement.cases, [&](const CaseVerdict& c) { return old.shares(c); }))
    return;
  std::erase_if(judgement.cases, [&](const CaseVerdict& c) {
    const bool only_new = c.verdict == Verdict::unrecorded && !old.shares(c);
    const bool only_old = c.verdict == Verdict::missing &&
                          std::ranges::count(run.cases, c.name, &CaseResult::name) == 0;
    if (!only_new && !only_old) return false;
    judgement.notes.push_back(c.name + " is only in the " + (only_new ? "new build" : "old build"));
    return true;
  });
}

// Empty where the old build gave a time to compare with.
std::string doubt_about(const OldBuild& old, const std::string& name) {
  if (old.cases.at(name) == Status::inconclusive) return "the old build gave no answer in time";
  if (old.cases.at(name) == Status::wrong) return "it is wrong in the old build";
  if (old.debug) return "the old build is a debug build";
  if (old.disturbed) return "the machine was disturbed while the old build ran";
  if (!old.fit.disagreeing_cases.contains(name)) return {};
  return "the old build's runs disagree: " + old.fit.disagreeing_cases.at(name);
}

void warn_of_tuning(const Estimates& fresh, const Estimates& old, Judgement& judgement) {
  for (const CaseVerdict& c : judgement.cases) {
    std::vector<std::string> builds;
    for (const auto& [which, estimates] : {std::pair{"new", &fresh}, {"old", &old}}) {
      const std::string settings = differing_settings(*estimates, c.name);
      if (!settings.empty()) builds.push_back(fmt::format("In the {} build, {}", which, settings));
    }
    if (builds.empty()) continue;
    judgement.warnings.push_back(tuning_warning(c.name, fmt::to_string(fmt::join(builds, ". "))));
  }
}

}  // namespace

Judgement compare(const std::vector<Run>& runs, const std::vector<Run>& old_runs,
                  const Filter& filter, std::optional<double> tolerance) {
  if (runs.empty() || old_runs.empty()) throw io::Error("each build needs a run to be compared");
  require_one_build(old_runs);
  const OldBuild old = old_build_of(old_runs, tolerance);
  Judgement judgement = judge(runs, old.fit.baseline, filter);
  const Estimates estimates(runs);
  // The other warnings are about a stored baseline, or about one build alone.
  judgement.warnings = remarks_on(estimates).warnings;
  warn_of_tuning(estimates, Estimates(old_runs), judgement);
  note_unshared_cases(old, runs.front(), judgement);
  for (CaseVerdict& c : judgement.cases) {
    if (!old.shares(c) || c.breaks_rule) continue;
    const std::string doubt = doubt_about(old, c.name);
    if (doubt.empty()) continue;
    c.verdict = Verdict::inconclusive;
    c.cause = doubt;
    c.change.reset();
    c.figures.clear();
    c.open = old.disturbed || old.fit.disagreeing_cases.contains(c.name);
  }
  return judgement;
}

}  // namespace kernelgate::gate
