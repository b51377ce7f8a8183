#include <fmt/format.h>

#include "report/cells.hpp"
#include "report/findings.hpp"
#include "report/text.hpp"

namespace kernelgate::report {
namespace {

// An `error` is a test that could not decide, and a `failure` one that did.
std::string_view junit_outcome(const gate::CaseVerdict& result) {
  if (result.verdict == gate::Verdict::unsupported) return "skipped";
  if (!fails(result)) return {};
  return result.verdict >= gate::Verdict::regression ? "failure" : "error";
}

std::string junit_figures(const gate::CaseVerdict& result) {
  std::string text(name_of(result.verdict));
  if (result.measured) text += ", " + figure_text(result.measured->unit, result.measured->figure);
  if (result.expected) {
    text += ", baseline " + figure_text(result.expected->unit, result.expected->figure);
  }
  if (result.change) text += ", change " + change_text(result.change);
  return text;
}

}  // namespace

std::string junit(const gate::Judgement& judgement, const Context& context) {
  const std::string suite = xml_text("kernelgate on " + judgement.device.name);
  std::map<std::string_view, std::size_t> counts;
  std::string cases;
  for (const gate::CaseVerdict& result : judgement.cases) {
    cases +=
        fmt::format("    <testcase name=\"{}\" classname=\"{}\" time=\"{:.9f}\"{}>\n",
                    xml_text(result.name), suite, result.measured ? result.measured->us / 1e6 : 0,
                    result.source.empty() ? "" : " file=\"" + xml_text(result.source) + '"');
    const std::string_view outcome = junit_outcome(result);
    ++counts[outcome];
    const std::string message = xml_text(explanation(result, context));
    if (fails(result)) {
      cases += fmt::format("      <{0} type=\"{1}\" message=\"{2}\">{3}</{0}>\n", outcome,
                           name_of(result.verdict), message,
                           xml_text(full_explanation(result, context)));
    } else if (!outcome.empty()) {
      cases += fmt::format("      <{} message=\"{}\"/>\n", outcome, message);
    }
    cases +=
        fmt::format("      <system-out>{}</system-out>\n    </testcase>\n", junit_figures(result));
  }
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
      "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\">\n"
      "{}  </testsuite>\n</testsuites>\n",
      suite, judgement.cases.size(), counts["failure"], counts["error"], counts["skipped"], cases);
}

}  // namespace kernelgate::report
