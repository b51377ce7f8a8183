#include <algorithm>
#include <unordered_map>

#include "gate/judge.hpp"
#include "gate/trial.hpp"

namespace kernelgate::gate {
namespace {

bool same_rule(const Rule& one, const Rule& other) {
  return one.faster == other.faster && one.slower == other.slower && one.factor == other.factor;
}

void leave_open(CaseVerdict& result, const std::string& why) {
  result.verdict = Verdict::inconclusive;
  result.cause += "; a fresh process could not confirm it: " + why;
  result.rule_partners.clear();
}

}  // namespace

bool has_close_call(const Judgement& judgement) {
  return std::ranges::any_of(judgement.cases, [](const CaseVerdict& c) {
    return c.verdict == Verdict::regression && c.rule_partners.empty() && c.change && c.expected &&
           *c.change > -close_call_tolerances * c.expected->tolerance;
  });
}

Judgement confirm(Judgement first, const Run& fresh, const Baseline& baseline) {
  const Judgement second = fresh.cases.empty() ? Judgement{} : judge({fresh}, baseline);
  std::unordered_map<std::string_view, const CaseVerdict*> seen;
  for (const CaseVerdict& result : second.cases) {
    if (result.measured || result.verdict == Verdict::wrong) seen[result.name] = &result;
  }

  std::set<std::string> rule_unsettled;
  std::vector<RuleVerdict> rules;
  for (const RuleVerdict& result : first.rules) {
    const auto again = std::ranges::find_if(
        second.rules, [&](const RuleVerdict& other) { return same_rule(other.rule, result.rule); });
    if (result.holds || again != second.rules.end()) {
      rules.push_back(result.holds ? result : *again);
    } else {
      rule_unsettled.insert(result.rule.faster);
    }
  }
  first.rules = std::move(rules);

  for (CaseVerdict& result : first.cases) {
    const auto found = seen.find(result.name);
    const CaseVerdict* again = found == seen.end() ? nullptr : found->second;
    if (again && again->verdict == Verdict::wrong) result = *again;
    if (result.verdict != Verdict::regression) continue;
    if (!second.disturbance.empty()) {
      leave_open(result, second.disturbance);
    } else if (!again) {
      leave_open(result, "it did not run");
    } else if (again->verdict == Verdict::regression) {
      if (result.rule_partners != again->rule_partners) result = *again;
    } else if (again->verdict == Verdict::inconclusive) {
      leave_open(result, again->cause);
    } else if (rule_unsettled.contains(result.name)) {
      leave_open(result, "its rule could not be applied");
    } else {
      result = *again;
      if (result.verdict == Verdict::unrecorded) continue;
      result.verdict = Verdict::pass;
      result.cause = "slower in one process, but not in a fresh one";
    }
  }
  ++first.runs;
  first.quiet_runs += second.quiet_runs;
  return first;
}

}  // namespace kernelgate::gate
