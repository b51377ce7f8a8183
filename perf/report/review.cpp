#include "report/review.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/json_output.hpp"
#include "report/text.hpp"

namespace kernelgate::report {
namespace {

constexpr const char* nothing_to_review = "unchanged: no baseline differs\n";

bool lacks_reason(const ReviewedLine& line) { return line.loosens && line.reason.empty(); }

std::vector<ReviewedLine> all_lines(const Review& review) {
  std::vector<ReviewedLine> lines;
  for (const ReviewedFile& file : review.files) {
    lines.insert(lines.end(), file.lines.begin(), file.lines.end());
  }
  return lines;
}

}  // namespace

std::string review_headline(const std::vector<ReviewedLine>& lines) {
  const auto unexplained = std::ranges::count_if(lines, lacks_reason);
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

io::Exit Review::exit_code() const {
  return std::ranges::any_of(all_lines(*this), lacks_reason) ? io::Exit::regression
                                                             : io::Exit::passed;
}

std::string Review::terminal() const {
  std::string text = files.empty() ? nothing_to_review : "";
  for (const ReviewedFile& file : files) {
    text +=
        fmt::format("{}== {}\n{}", text.empty() ? "" : "\n", plain_text(file.path), file.terminal);
  }
  return text;
}

std::string Review::markdown() const {
  std::string text = files.empty() ? nothing_to_review : "";
  for (const ReviewedFile& file : files) {
    text += fmt::format("## {}\n\n{}\n", markdown_text(file.path), file.markdown);
  }
  return text;
}

std::string Review::json() const {
  io::Json objects = io::Json::array();
  for (const ReviewedFile& file : files) {
    io::Json lines = io::Json::array();
    for (const ReviewedLine& line : file.lines) {
      lines.push_back({{"name", line.name},
                       {"old", line.old_figure},
                       {"new", line.new_figure},
                       {"change", line.change},
                       {"effect", line.effect},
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
