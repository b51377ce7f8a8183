#include "gate/judge.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace kernelgate::gate {
namespace {

// Of the controls and references of one bound, over the quiet runs.
std::optional<double> speed_change(const Calibration& calibration, Bound bound) {
  std::vector<double> changes;
  for (const MachineState& state : calibration.states) {
    const std::optional<double> factor = state.factor(bound);
    if (state.disturbance.empty() && factor) changes.push_back(1 / *factor - 1);
  }
  return changes.empty() ? std::nullopt : std::optional(median(changes));
}

void add_missing_cases(const Calibration& calibration, const Filter& filter, Judgement& judgement) {
  for (const auto& [name, line] : calibration.baseline.cases) {
    if (calibration.estimates.find(name) || !filter.matches(name)) continue;
    judgement.cases.push_back({.name = name,
                               .verdict = Verdict::missing,
                               .cause = "the baseline holds it, but it was not measured",
                               .reference = line.reference,
                               .expected = line});
  }
}

// A gate that could run nothing has passed nothing.
void fail_if_nothing_ran(Judgement& judgement) {
  if (judgement.verdict() != Verdict::unsupported) return;
  for (CaseVerdict& result : judgement.cases) {
    result.verdict = Verdict::unrecorded;
    result.cause = "no selected case can run on this card: " + result.cause;
  }
}

}  // namespace

Judgement judge(const std::vector<Run>& runs, const Baseline& baseline, const Filter& filter) {
  if (runs.empty()) throw io::Error("there is no run to judge");
  require_one_build(runs);
  const Estimates estimates(runs);
  const Calibration calibration(estimates, baseline);
  Judgement judgement{{}, runs.front().device, runs.front().method, runs.size()};
  judgement.quiet_runs = calibration.quiet_runs;
  judgement.disturbance = calibration.disturbance;
  judgement.compute_change = speed_change(calibration, Bound::compute);
  judgement.memory_change = speed_change(calibration, Bound::memory);
  judgement.comparable = calibration.mismatch.empty();
  judgement.has_baseline = !baseline.cases.empty();
  for (const CaseRuns& case_runs : estimates.cases) {
    if (!case_runs.control && filter.matches(case_runs.first->name))
      judgement.cases.push_back(judge_case(calibration, case_runs));
  }
  if (judgement.comparable) add_missing_cases(calibration, filter, judgement);
  if (judgement.cases.empty()) refuse_nothing_matched(filter);
  apply_rules(calibration, filter, judgement);
  fail_if_nothing_ran(judgement);
  add_remarks(calibration, judgement);
  return judgement;
}

void refuse_nothing_matched(const Filter& filter) {
  if (filter.globs.empty()) throw io::Error("nothing matched: no case was measured");
  throw io::Error(fmt::format("nothing matched: no measured case matches `{}`",
                              fmt::join(filter.globs, "` or `")));
}

}  // namespace kernelgate::gate
