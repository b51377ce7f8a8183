#include <algorithm>

#include "gate/judge.hpp"
#include "gate/policy.hpp"

namespace kernelgate::gate {

Judgement check(const LiveMachine& machine, const Baseline& baseline, const Filter& filter,
                std::vector<Run>& runs) {
  runs = {machine.measure(std::nullopt)};
  for (std::size_t quiet_before = 0;;) {
    Judgement judgement = judge(runs, baseline, filter);
    const std::set<std::string> open = judgement.open_cases();
    if (open.empty()) return judgement;

    const bool is_void = judgement.quiet_runs == quiet_before;
    if (!is_void && std::ranges::none_of(runs.back().cases, &CaseResult::disturbed)) {
      if (runs.size() >= policy::most_processes) return judgement;
    } else if (!machine.wait()) {
      for (CaseVerdict& result : judgement.cases) {
        if (result.verdict != Verdict::regression || !open.contains(result.name)) continue;
        result.verdict = Verdict::inconclusive;
        result.cause += "; the machine was too disturbed for a fresh process to confirm it";
        result.rule_partners.clear();
      }
      return judgement;
    } else if (is_void) {
      runs.pop_back();
    } else {
      std::erase_if(runs.back().cases,
                    [&](const CaseResult& c) { return c.disturbed && open.contains(c.name); });
    }
    quiet_before = judgement.quiet_runs;
    runs.push_back(machine.measure(runs.empty() ? std::nullopt : std::optional(open)));
  }
}

}  // namespace kernelgate::gate
