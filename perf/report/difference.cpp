// The reviewer's table for a change to a baseline.
#include <fmt/format.h>

#include <algorithm>

#include "report/cells.hpp"
#include "report/report.hpp"
#include "report/text.hpp"

namespace kernelgate::report {
namespace {

std::string difference_headline(const gate::Difference& difference) {
  const auto& lines = difference.lines;
  const auto unexplained = std::ranges::count_if(lines, &gate::LineChange::unexplained);
  const auto loosened = std::ranges::count_if(lines, &gate::LineChange::loosens);
  if (lines.empty()) return "unchanged: no figure or tolerance differs";
  if (unexplained > 0) {
    return fmt::format("loosened without a reason: {} of {} changed lines", unexplained,
                       lines.size());
  }
  if (loosened > 0) {
    return fmt::format("loosened with a reason: {} of {} changed lines", loosened, lines.size());
  }
  return fmt::format("not loosened: {}, and none needs a reason",
                     counted(lines.size(), "changed line"));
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
  const auto figure = [](const std::optional<model::Expectation>& side) {
    return side ? figure_text(side->unit, side->figure) : "";
  };
  for (const gate::LineChange& line : lines) {
    table.rows.push_back({line.name, figure(line.before), figure(line.after),
                          change_text(line.change), tolerance_cell(line), line.effect,
                          line.unexplained() ? "NEEDS A REASON" : line.reason});
  }
  return table;
}

std::vector<std::string> difference_details(const gate::Difference& difference) {
  std::vector<std::string> details;
  details.reserve(difference.notes.size() + 1);
  for (const std::string& note : difference.notes) details.push_back("note: " + note);
  if (difference.exit_code() != io::Exit::passed) {
    details.emplace_back("Add or change a reason: on each such line, or once for the whole file.");
  }
  return details;
}

}  // namespace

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
