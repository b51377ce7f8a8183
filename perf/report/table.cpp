#include "report/table.hpp"

#include <algorithm>

#include "report/text.hpp"

namespace kernelgate::report {
namespace {

// One long name must not push every other row's figures off the screen.
constexpr std::size_t widest_padding = 60;

std::size_t width_of(const std::string& text) {
  const auto starts_character = [](char c) {
    return (static_cast<unsigned char>(c) & 0xC0) != 0x80;
  };
  return static_cast<std::size_t>(std::ranges::count_if(text, starts_character));
}

std::vector<std::size_t> used_columns(const Table& table) {
  std::vector<std::size_t> used;
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    const auto filled = [&](const auto& row) { return i < row.size() && !row[i].empty(); };
    if (std::ranges::any_of(table.rows, filled)) used.push_back(i);
  }
  return used;
}

// The titles and then the rows, without the empty columns.
std::vector<std::vector<std::string>> escaped_cells(const Table& table,
                                                    const std::vector<std::size_t>& used,
                                                    std::string (*escape)(std::string_view)) {
  std::vector<std::vector<std::string>> lines(table.rows.size() + 1);
  for (const std::size_t column : used) {
    lines[0].push_back(escape(table.columns[column].title));
    for (std::size_t i = 0; i < table.rows.size(); ++i) {
      lines[i + 1].push_back(column < table.rows[i].size() ? escape(table.rows[i][column]) : "");
    }
  }
  return lines;
}

}  // namespace

std::string Table::terminal() const {
  const std::vector<std::size_t> used = used_columns(*this);
  if (used.empty()) return {};
  const auto lines = escaped_cells(*this, used, plain_text);
  std::vector<std::size_t> widths(used.size());
  for (const auto& line : lines) {
    for (std::size_t i = 0; i < used.size(); ++i) {
      widths[i] = std::max(widths[i], std::min(width_of(line[i]), widest_padding));
    }
  }
  std::string out;
  for (const auto& line : lines) {
    std::string text;
    for (std::size_t i = 0; i < used.size(); ++i) {
      const std::string padding(widths[i] - std::min(widths[i], width_of(line[i])), ' ');
      text += (columns[used[i]].numeric ? padding + line[i] : line[i] + padding) + "  ";
    }
    out += text.substr(0, text.find_last_not_of(' ') + 1) + '\n';
  }
  return out;
}

std::string Table::markdown() const {
  const std::vector<std::size_t> used = used_columns(*this);
  if (used.empty()) return {};
  std::string out;
  for (const auto& line : escaped_cells(*this, used, markdown_text)) {
    const bool titles = out.empty();
    for (const std::string& cell : line) out += "| " + cell + " ";
    out += "|\n";
    if (!titles) continue;
    for (const std::size_t column : used) out += columns[column].numeric ? "|--:" : "|---";
    out += "|\n";
  }
  return out;
}

}  // namespace kernelgate::report
