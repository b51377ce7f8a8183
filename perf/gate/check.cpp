#include "gate/judge.hpp"
#include "gate/policy.hpp"

namespace kernelgate::gate {

Judgement unconfirmed(Judgement judgement, const std::string& why) {
  const std::set<std::string> open = judgement.open_cases();
  bool any = false;
  for (CaseVerdict& result : judgement.cases) {
    const bool changed =
        result.verdict == Verdict::regression || result.verdict == Verdict::improved;
    if (!changed || !open.contains(result.name)) continue;
    result.verdict = result.verdict == Verdict::improved ? Verdict::pass : Verdict::inconclusive;
    result.cause += "; that is not confirmed, since " + why;
    result.breaks_rule = false;
    any = true;
  }
  if (any) {
    judgement.notes.emplace_back(
        "to settle an unconfirmed change, close other programs that use the GPU and measure again, "
        "or time a larger size");
  }
  return judgement;
}

Judgement check(const LiveMachine& machine, const Baseline& baseline, const Filter& filter,
                std::vector<Run>& runs) {
  runs = {machine.measure(std::nullopt)};
  std::size_t quiet_runs = 0;
  while (true) {
    Judgement judgement = judge(runs, baseline, filter);
    const std::set<std::string> open = judgement.open_cases();
    if (open.empty()) return judgement;

    const bool last_is_void = judgement.quiet_runs == quiet_runs;
    quiet_runs = judgement.quiet_runs;
    if (last_is_void || std::ranges::any_of(runs.back().cases, &CaseResult::disturbed)) {
      if (!machine.wait()) return unconfirmed(judgement, "the machine was disturbed");
      // What was disturbed is measured again, and must not vote.
      std::erase_if(runs.back().cases,
                    [&](const CaseResult& c) { return c.disturbed && open.contains(c.name); });
      if (last_is_void) runs.pop_back();
    } else if (runs.size() >= policy::most_processes) {
      return unconfirmed(judgement, "repeated measurements disagree");
    }
    runs.push_back(machine.measure(runs.empty() ? std::nullopt : std::optional(open)));
  }
}

}  // namespace kernelgate::gate
