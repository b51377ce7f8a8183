#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <unordered_map>

#include "io/tree_builder.hpp"
#include "report/report.hpp"

namespace kernelgate::report {
namespace {

constexpr std::size_t context_lines = 3;

struct PatchLine {
  char sign;
  std::string_view text;
  std::size_t old_before;  // how many lines of each file precede it
  std::size_t new_before;
};

// Linear, and the shortest edit where lines are unique and keep their order, as a baseline's do.
std::vector<PatchLine> align(const std::vector<std::string_view>& before,
                             const std::vector<std::string_view>& after) {
  std::unordered_map<std::string_view, std::size_t> old_end;  // past a line's last occurrence
  std::unordered_map<std::string_view, std::size_t> new_end;
  for (std::size_t i = 0; i < before.size(); ++i) old_end[before[i]] = i + 1;
  for (std::size_t j = 0; j < after.size(); ++j) new_end[after[j]] = j + 1;
  std::vector<PatchLine> lines;
  for (std::size_t i = 0, j = 0; i < before.size() || j < after.size();) {
    char sign = i < before.size() ? '-' : '+';
    if (i < before.size() && j < after.size()) {
      if (before[i] == after[j]) {
        sign = ' ';
      } else if (new_end[before[i]] > j && old_end[after[j]] <= i) {
        sign = '+';
      }
    }
    lines.push_back({sign, sign == '+' ? after[j] : before[i], i, j});
    if (sign != '+') ++i;
    if (sign != '-') ++j;
  }
  return lines;
}

std::string hunk(std::span<const PatchLine> lines) {
  std::size_t old_count = 0;
  std::size_t new_count = 0;
  std::string body;
  for (const PatchLine& line : lines) {
    if (line.sign != '+') ++old_count;
    if (line.sign != '-') ++new_count;
    body.append(1, line.sign).append(line.text);
    if (!line.text.ends_with('\n')) body += "\n\\ No newline at end of file\n";
  }
  return fmt::format("@@ -{},{} +{},{} @@\n{}", lines[0].old_before + (old_count > 0 ? 1 : 0),
                     old_count, lines[0].new_before + (new_count > 0 ? 1 : 0), new_count, body);
}

std::string git_path(const std::string& path) {
  std::string escaped;
  for (const char c : path) {
    const auto byte = static_cast<unsigned char>(c);
    const bool special = byte <= ' ' || c == '"' || c == '\\';
    escaped += special ? fmt::format("\\{:03o}", byte) : std::string(1, c);
  }
  return escaped == path ? path : '"' + escaped + '"';
}

}  // namespace

std::string patch(const std::string& path, std::string_view before, std::string_view after) {
  if (before == after) return {};
  const std::string old_path = git_path("a/" + path);
  const std::string new_path = git_path("b/" + path);
  std::string out = fmt::format("diff --git {} {}\n{}--- {}\n+++ {}\n", old_path, new_path,
                                before.empty() ? "new file mode 100644\n" : "",
                                before.empty() ? "/dev/null" : old_path, new_path);
  const std::vector<PatchLine> lines = align(io::split_lines(before), io::split_lines(after));
  for (std::size_t first = 0; first < lines.size(); ++first) {
    if (lines[first].sign == ' ') continue;
    std::size_t last = first;
    for (std::size_t i = first; i < lines.size() && i <= last + 2 * context_lines + 1; ++i) {
      if (lines[i].sign != ' ') last = i;
    }
    const std::size_t begin = first - std::min(first, context_lines);
    const std::size_t end = std::min(lines.size(), last + 1 + context_lines);
    out += hunk(std::span(lines).subspan(begin, end - begin));
    first = last;
  }
  return out;
}

}  // namespace kernelgate::report
