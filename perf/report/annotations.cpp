#include <fmt/format.h>

#include "report/findings.hpp"
#include "report/text.hpp"

namespace kernelgate::report {

std::string annotations(const gate::Judgement& judgement, const Context& context) {
  constexpr std::size_t most_of_a_level = 10;  // GitHub shows no more for one step
  std::map<std::string_view, std::size_t> counts;
  std::string out;
  const auto add = [&](std::string_view level, std::string_view file, const std::string& title,
                       const std::string& message) {
    if (++counts[level] <= most_of_a_level) out += annotation(level, file, title, message);
  };
  const std::string accept = accept_all(judgement, context);
  for (const Finding& finding : findings_of(judgement)) {
    const gate::CaseVerdict& result = finding.first();
    if (!fails(result) && result.verdict != gate::Verdict::improved) continue;
    // What the machine did, or what many cases share, is not the fault of one kernel's file.
    const bool its_own = finding.cases.size() == 1 && result.verdict != gate::Verdict::inconclusive;
    add(fails(result) && !context.report_only ? "error" : "warning", its_own ? result.source : "",
        fmt::format("{}: {}", name_of(result.verdict), finding.subject()),
        full_explanation(result, context, accept));
  }
  for (const std::string& warning : judgement.warnings) add("warning", "", "kernelgate", warning);
  return out;
}

}  // namespace kernelgate::report
