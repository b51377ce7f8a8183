// A judgement for people: in a terminal, and as Markdown.
#include <fmt/format.h>

#include <algorithm>

#include "report/cells.hpp"
#include "report/findings.hpp"
#include "report/text.hpp"

namespace kernelgate::report {
namespace {

constexpr std::size_t most_details = 40;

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
std::vector<std::string> details_of(const gate::Judgement& judgement, const Context& context) {
  std::vector<std::string> details;
  const auto add = [&](std::string_view label, const std::vector<std::string>& lines) {
    for (std::size_t i = 0; i < std::min(lines.size(), most_details); ++i) {
      details.push_back(fmt::format("{}{:.2000}", label, lines[i]));
    }
    if (lines.size() <= most_details) return;
    details.push_back(fmt::format("{}and {} more", label, lines.size() - most_details));
  };
  std::vector<std::string> findings;
  for (const Finding& finding : findings_of(judgement)) {
    findings.push_back(fmt::format("{}: {}: {}", name_of(finding.first().verdict),
                                   finding.subject(), explanation(finding.first(), context)));
  }
  add("", findings);
  add("warning: ", judgement.warnings);
  add("note: ", judgement.notes);
  if (context.report_only && judgement.exit_code() != io::Exit::passed) {
    details.emplace_back("note: this is only a report, and does not fail the build");
  }
  return details;
}

std::vector<std::pair<std::string_view, std::string>> titled_commands(
    const gate::Judgement& judgement, const Context& context) {
  std::vector<std::pair<std::string_view, std::string>> commands{
      {"To repeat:", repeat_all(judgement, context)},
      {"To accept the new figures:", accept_all(judgement, context)}};
  std::erase_if(commands, [](const auto& titled) { return titled.second.empty(); });
  return commands;
}

}  // namespace

std::string terminal(const gate::Judgement& judgement, const Context& context) {
  std::string out = fmt::format("{}\n{}\n\n{}", plain_text(headline(judgement)),
                                plain_text(setting_of(judgement, context)),
                                verdict_table(judgement.cases).terminal());
  std::vector<std::string> details = details_of(judgement, context);
  // Below a long table, the headline has scrolled away.
  if (judgement.cases.size() == 1) std::erase(details, headline(judgement));
  if (!details.empty()) out += '\n';
  for (const std::string& detail : details) out += plain_lines(detail);
  for (const auto& [title, command] : titled_commands(judgement, context)) {
    out += fmt::format("\n{}\n  {}\n", title, plain_text(command));
  }
  return out;
}

std::string markdown(const gate::Judgement& judgement, const Context& context) {
  // Failures first, so that they are the last to be cut.
  std::vector<gate::CaseVerdict> cases = judgement.cases;
  std::stable_partition(cases.begin(), cases.end(), fails);
  std::string out = fmt::format(
      "### {}\n\nGPU: {}\n\n{}", markdown_text(fmt::format("{:.2000}", headline(judgement))),
      markdown_text(setting_of(judgement, context)), summary_markdown(verdict_table(cases)));
  const std::vector<std::string> details = details_of(judgement, context);
  if (!details.empty()) out += '\n';
  for (const std::string& detail : details) out += "- " + markdown_text(detail) + '\n';
  for (const auto& [title, command] : titled_commands(judgement, context)) {
    out += fmt::format("\n{}\n\n```sh\n{}\n```\n", title, plain_text(command));
  }
  return out;
}

}  // namespace kernelgate::report
