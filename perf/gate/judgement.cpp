#include <algorithm>
#include <array>
#include <set>

#include "gate/judge.hpp"

namespace kernelgate::gate {

std::string_view name_of(Verdict verdict) {
  return std::array{"unsupported", "improved", "pass",       "inconclusive",
                    "unrecorded",  "missing",  "regression", "wrong"}
      .at(static_cast<std::size_t>(verdict));
}

io::Exit exit_code_of(Verdict verdict) {
  switch (verdict) {
    case Verdict::wrong:
      return io::Exit::wrong;
    case Verdict::regression:
      return io::Exit::regression;
    case Verdict::missing:
    case Verdict::unrecorded:
      return io::Exit::unrecorded;
    case Verdict::inconclusive:
      return io::Exit::inconclusive;
    default:
      return io::Exit::passed;
  }
}

Verdict Judgement::verdict() const {
  Verdict worst = Verdict::unsupported;
  bool improved = false;
  for (const CaseVerdict& result : cases) {
    worst = std::max(worst, result.verdict);
    improved |= result.verdict == Verdict::improved;
  }
  return worst == Verdict::pass && improved ? Verdict::improved : worst;
}

io::Exit Judgement::exit_code() const { return exit_code_of(verdict()); }

std::vector<std::string> Judgement::suspects() const {
  std::set<std::string> names;
  for (const CaseVerdict& result : cases) {
    if (result.verdict == Verdict::regression) names.insert(result.name);
  }
  for (const RuleVerdict& result : rules) {
    if (!result.holds) names.insert({result.rule.faster, result.rule.slower});
  }
  return {names.begin(), names.end()};
}

bool Judgement::worth_retrying() const {
  const auto undecided = [](const CaseVerdict& c) { return c.verdict == Verdict::inconclusive; };
  return verdict() != Verdict::wrong &&
         (disturbed_rules > 0 || std::ranges::any_of(cases, undecided));
}

bool Judgement::proposes_baseline() const {
  const auto moved = [](const CaseVerdict& result) {
    return result.verdict == Verdict::regression || result.verdict == Verdict::improved ||
           result.verdict == Verdict::unrecorded || result.verdict == Verdict::missing;
  };
  return verdict() != Verdict::wrong && disturbance.empty() && std::ranges::any_of(cases, moved);
}

}  // namespace kernelgate::gate
