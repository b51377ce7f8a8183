#include "report/review.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "io/json_output.hpp"
#include "report/cells.hpp"
#include "report/text.hpp"

namespace kernelgate::report {
namespace {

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

std::vector<ReviewedLine> all_lines(const Review& review) {
  std::vector<ReviewedLine> lines;
  for (const ReviewedFile& file : review.files) {
    lines.insert(lines.end(), file.lines.begin(), file.lines.end());
  }
  return lines;
}

std::string review_headline(const std::vector<ReviewedLine>& lines) {
  const auto unexplained = std::ranges::count_if(lines, &ReviewedLine::lacks_reason);
  const auto loosened = std::ranges::count_if(lines, &ReviewedLine::loosens);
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

Table review_table(const ReviewedFile& file) {
  Table table{{{file.noun},
               {"old", true},
               {"new", true},
               {"change", true},
               {"tolerance", true},
               {"effect"},
               {"reason"}}};
  std::vector<ReviewedLine> lines = file.lines;
  std::stable_partition(lines.begin(), lines.end(), std::mem_fn(&ReviewedLine::lacks_reason));
  for (const ReviewedLine& line : lines) {
    table.rows.push_back({line.name, line.old_figure, line.new_figure, line.change, line.tolerance,
                          line.effect, line.lacks_reason() ? "NEEDS A REASON" : line.reason});
  }
  return table;
}

}  // namespace

ReviewedFile reviewed(const gate::Difference& difference, const std::string& path) {
  ReviewedFile file{.path = path, .noun = "case", .notes = difference.notes};
  for (const gate::LineChange& line : difference.lines) {
    file.lines.push_back({line.name, figure_cell(line.before), figure_cell(line.after),
                          change_text(line.change), tolerance_cell(line), line.effect, line.loosens,
                          line.reason});
  }
  file.advice.emplace_back(
      "Give each such line a new `reason:`, by hand or with `kernelgate record --filter CASE "
      "--reason TEXT`. A removed case or a control takes the `reason:` at the top of the file.");
  const auto on_its_own = [](const gate::LineChange& line) {
    return line.unexplained() && line.needs_own_reason;
  };
  if (std::ranges::any_of(difference.lines, on_its_own)) {
    file.advice.emplace_back(
        "The reason at the top explains the file's other changes, such as a new library or card. "
        "It does not cover a case that lost more than they account for.");
  }
  return file;
}

Document ReviewedFile::document() const {
  List details;
  for (const std::string& note : notes) details.items.push_back("note: " + note);
  if (std::ranges::any_of(lines, &ReviewedLine::lacks_reason)) {
    details.items.insert(details.items.end(), advice.begin(), advice.end());
  }
  return {Headline{review_headline(lines)}, review_table(*this), details};
}

io::Exit Review::exit_code() const {
  const bool fails = std::ranges::any_of(all_lines(*this), &ReviewedLine::lacks_reason);
  return fails ? io::Exit::regression : io::Exit::passed;
}

Document Review::document() const {
  if (files.empty()) return {Headline{"unchanged: no baseline differs"}};
  Document blocks;
  for (const ReviewedFile& file : files) {
    blocks.emplace_back(Section{file.path});
    for (Block& block : file.document()) blocks.push_back(std::move(block));
  }
  return blocks;
}

std::string Review::json() const {
  io::Json objects = io::Json::array();
  for (const ReviewedFile& file : files) {
    io::Json lines = io::Json::array();
    for (const ReviewedLine& line : file.lines) {
      const bool moved = line.tolerance.find("->") != std::string::npos;
      lines.push_back({{"name", line.name},
                       {"old", line.old_figure},
                       {"new", line.new_figure},
                       {"change", line.change},
                       {"effect", line.effect + (moved ? " (" + line.tolerance + ")" : "")},
                       {"loosens", line.loosens},
                       {"reason", line.reason}});
    }
    objects.push_back({{"path", file.path}, {"lines", std::move(lines)}});
  }
  return io::json_file({{"format", 1},
                        {"exit_code", static_cast<int>(exit_code())},
                        {"headline", review_headline(all_lines(*this))},
                        {"files", std::move(objects)}});
}

}  // namespace kernelgate::report
