// A rule compares two cases of one run, so it needs no baseline.
#include <fmt/format.h>

#include "gate/judge.hpp"
#include "gate/policy.hpp"

namespace kernelgate::gate {
namespace {

void leave_undecided(const Rule& rule, std::string_view why, CaseVerdict& result) {
  if (!result.measured || result.verdict > Verdict::pass) return;
  result.verdict = Verdict::inconclusive;
  result.cause = fmt::format("it must beat {}, which went unchecked since {}", rule.slower, why);
}

void apply_rule(const Calibration& calibration, const Rule& rule, const CaseRuns& faster,
                const CaseRuns& slower, CaseVerdict& result, Judgement& judgement) {
  std::vector<double> factors;
  std::size_t together = 0;
  for (const Observation& fast : faster.observations) {
    const auto slow = std::ranges::find(slower.observations, fast.run, &Observation::run);
    if (slow == slower.observations.end()) continue;
    ++together;
    // Where a display's time alone could decide the rule, the run says nothing.
    const double factor = slow->kernel.us / fast.kernel.us;
    const double most = slow->kernel.us / (fast.kernel.us - fast.kernel.unseen_us);
    const bool clear = factor >= rule.factor || most < rule.factor;
    if (clear && calibration.is_quiet(fast) && calibration.is_quiet(*slow))
      factors.push_back(factor);
  }
  if (together == 0 || faster.wrong) return;
  if (!is_majority(factors.size(), together)) {
    judgement.disturbed_rules.push_back(rule);
    return leave_undecided(rule, "the machine was disturbed", result);
  }
  const double measured = median(factors);
  const bool holds = measured >= rule.factor;
  const auto broken = std::ranges::count_if(factors, [&](double f) { return f < rule.factor; });
  judgement.rules.push_back(
      {rule, measured, holds, !holds && !leads(broken, factors.size(), policy::confirming_lead)});
  if (holds) return;
  result.cause = fmt::format("{}it breaks a rule: {:.3g} times as fast as {}, but must be {:g}",
                             result.verdict == Verdict::regression ? result.cause + "; " : "",
                             measured, rule.slower, rule.factor);
  result.verdict = Verdict::regression;
  result.breaks_rule = true;
}

}  // namespace

void apply_rules(const Calibration& calibration, const Filter& filter, Judgement& judgement) {
  const Estimates& estimates = calibration.estimates;
  if (estimates.runs.front().build.debug) return;
  std::set<std::tuple<std::string, std::string, double>> rules;
  for (const Run& run : estimates.runs) {
    for (const Rule& rule : run.rules) rules.emplace(rule.faster, rule.slower, rule.factor);
  }
  std::map<std::string_view, CaseVerdict*> results;
  for (CaseVerdict& result : judgement.cases) results[result.name] = &result;

  for (const auto& [faster, slower, factor] : rules) {
    const CaseRuns* subject = estimates.find(faster);
    const CaseRuns* rival = estimates.find(slower);
    if (!subject || !filter.matches(faster)) continue;
    const Rule rule{faster, slower, factor};
    CaseVerdict& result = *results.at(faster);
    if (!rival) {
      leave_undecided(rule, "that case was not measured", result);
    } else if (rival->wrong || rival->stalled ||
               (rival->observations.empty() && calibration.baseline.cases.contains(slower))) {
      // A selected rival fails the check by itself.
      if (!filter.matches(slower))
        leave_undecided(rule, "that case failed or could not run", result);
    } else {
      apply_rule(calibration, rule, *subject, *rival, result, judgement);
    }
  }
}

}  // namespace kernelgate::gate
