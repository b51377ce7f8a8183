// The reviewer's table for a change to a baseline.
#include <fmt/format.h>

#include <algorithm>

#include "report/cells.hpp"
#include "report/report.hpp"
#include "report/text.hpp"

namespace kernelgate::report {
namespace {

std::string difference_headline(const gate::Difference& difference) {
  return review_headline(reviewed_lines(difference));
}

std::string figure_cell(const std::optional<model::Expectation>& side) {
  return side ? figure_text(side->unit, side->figure) : "";
}

std::string tolerance_cell(const gate::LineChange& line) {
  const auto text = [](const std::optional<model::Expectation>& side) {
    return side && side->tolerance > 0 ? model::percent_text(side->tolerance) : "";
  };
  const std::string before = text(line.before);
  std::string after = text(line.after);
  if (before == after) return after;
  return before + (before.empty() || after.empty() ? "" : " -> ") + after;
}

Table difference_table(std::vector<gate::LineChange> lines) {
  std::stable_partition(lines.begin(), lines.end(),
                        [](const gate::LineChange& line) { return line.unexplained(); });
  Table table{{{"case"},
               {"old", true},
               {"new", true},
               {"change", true},
               {"tolerance", true},
               {"effect"},
               {"reason"}}};
  for (const gate::LineChange& line : lines) {
    table.rows.push_back({line.name, figure_cell(line.before), figure_cell(line.after),
                          change_text(line.change), tolerance_cell(line), line.effect,
                          line.unexplained() ? "NEEDS A REASON" : line.reason});
  }
  return table;
}

std::vector<std::string> difference_details(const gate::Difference& difference) {
  std::vector<std::string> details;
  details.reserve(difference.notes.size() + 1);
  for (const std::string& note : difference.notes) details.push_back("note: " + note);
  if (difference.exit_code() == io::Exit::passed) return details;
  details.emplace_back(
      "Give each such line a new `reason:`, by hand or with `kernelgate record --filter CASE "
      "--reason TEXT`. A removed case or a control takes the `reason:` at the top of the file.");
  const auto on_its_own = [](const gate::LineChange& line) {
    return line.unexplained() && line.needs_own_reason;
  };
  if (std::ranges::any_of(difference.lines, on_its_own)) {
    details.emplace_back(
        "The reason at the top explains the file's other changes, such as a new library or card. "
        "It does not cover a case that lost more than they account for.");
  }
  return details;
}

}  // namespace

std::vector<ReviewedLine> reviewed_lines(const gate::Difference& difference) {
  std::vector<ReviewedLine> lines;
  lines.reserve(difference.lines.size());
  for (const gate::LineChange& line : difference.lines) {
    const std::string tolerance = tolerance_cell(line);
    const bool moved = tolerance.find("->") != std::string::npos;
    lines.push_back({line.name, figure_cell(line.before), figure_cell(line.after),
                     change_text(line.change), line.effect + (moved ? " (" + tolerance + ")" : ""),
                     line.loosens, line.reason});
  }
  return lines;
}

std::string terminal(const gate::Difference& difference) {
  std::string out = difference_headline(difference) + '\n';
  if (!difference.lines.empty()) out += '\n' + difference_table(difference.lines).terminal();
  for (const std::string& detail : difference_details(difference)) out += plain_text(detail) + '\n';
  return out;
}

std::string markdown(const gate::Difference& difference) {
  std::string out = fmt::format("### {}\n\n{}", difference_headline(difference),
                                summary_markdown(difference_table(difference.lines)));
  for (const std::string& detail : difference_details(difference)) {
    out += '\n' + markdown_text(detail) + '\n';
  }
  return out;
}

}  // namespace kernelgate::report
