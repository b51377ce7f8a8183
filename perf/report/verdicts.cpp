// A judgement for people.
#include <fmt/format.h>

#include <algorithm>

#include "report/cells.hpp"
#include "report/findings.hpp"
#include "report/text.hpp"

namespace kernelgate::report {
namespace {

constexpr std::size_t most_details = 40;
// In a longer table the failures come first, so that they are the last to be cut from Markdown.
constexpr std::size_t most_rows_in_order = 500;

std::string setting_of(const gate::Judgement& judgement, const Context& context) {
  std::string text = fmt::format("{}, {}", judgement.device.name, counted(judgement.runs, "run"));
  if (!context.baseline.empty()) text += ", against " + context.baseline;
  if (!judgement.rules.empty()) {
    text += fmt::format(", {} of {} 'A beats B' rules hold",
                        std::ranges::count(judgement.rules, true, &gate::RuleVerdict::holds),
                        judgement.rules.size());
  }
  return text;
}

// Each opens with a word of ours, so that no user's text starts an unindented line.
void add_details(std::vector<std::string>& details, std::string_view label,
                 const std::vector<std::string>& lines) {
  for (std::size_t i = 0; i < std::min(lines.size(), most_details); ++i) {
    details.push_back(fmt::format("{}{:.2000}", label, lines[i]));
  }
  if (lines.size() <= most_details) return;
  details.push_back(fmt::format("{}and {} more", label, lines.size() - most_details));
}

List details_of(const gate::Judgement& judgement, const Context& context) {
  std::vector<std::string> details = finding_lines(judgement, context);
  // Only below a long table has the headline scrolled away.
  if (judgement.cases.size() == 1) std::erase(details, headline(judgement));
  add_details(details, "warning: ", judgement.warnings);
  add_details(details, "note: ", judgement.notes);
  if (context.report_only && judgement.exit_code() != io::Exit::passed) {
    details.emplace_back("note: this is only a report, and does not fail the build");
  }
  return {details};
}

}  // namespace

std::vector<std::string> finding_lines(const gate::Judgement& judgement, const Context& context) {
  std::vector<std::string> all;
  for (const Finding& finding : findings_of(judgement)) {
    all.push_back(fmt::format("{}: {}: {}", name_of(finding.first().verdict), finding.subject(),
                              explanation(finding.first(), context)));
  }
  std::vector<std::string> shown;
  add_details(shown, "", all);
  return shown;
}

Table verdict_table(const std::vector<gate::CaseVerdict>& cases) {
  std::set<std::string> references;
  std::map<std::string, double> times;
  for (const gate::CaseVerdict& result : cases) {
    references.insert(result.reference);
    if (result.measured) times[result.name] = result.measured->us;
  }
  const std::set<std::string> fastest = fastest_settings(times);
  Table table{figure_columns(references)};
  table.columns.insert(table.columns.end(), {{"baseline", true}, {"change", true}, {"verdict"}});
  for (const gate::CaseVerdict& result : cases) {
    std::vector<std::string>& row =
        table.rows.emplace_back(figure_cells(result.name, result.measured));
    std::string baseline;
    if (const auto& line = result.expected) {
      // The speed's column shows the unit, where it is the same.
      const bool bare =
          result.measured && result.measured->unit == line->unit && line->unit != model::Unit::us;
      baseline = bare ? model::four_digits(line->figure) : figure_text(line->unit, line->figure);
    }
    row.insert(row.end(),
               {baseline, change_text(result.change), std::string(name_of(result.verdict))});
    if (fastest.contains(result.name)) row.back() += ", fastest";
  }
  return table;
}

Document document(const gate::Judgement& judgement, const Context& context) {
  std::vector<gate::CaseVerdict> cases = judgement.cases;
  if (cases.size() > most_rows_in_order) std::stable_partition(cases.begin(), cases.end(), fails);
  return {Headline{headline(judgement)},
          Paragraph{setting_of(judgement, context)},
          verdict_table(cases),
          details_of(judgement, context),
          ShellCommand{"To repeat:\n", repeat_all(judgement, context)},
          ShellCommand{"To accept the new figures:\n", accept_all(judgement, context)}};
}

}  // namespace kernelgate::report
