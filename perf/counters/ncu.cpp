#include "counters/ncu.hpp"

#include <fmt/format.h>

#include <charconv>
#include <optional>

#include "io/error.hpp"
#include "io/lines.hpp"

namespace kernelgate::counters {
namespace {

std::vector<std::string> csv_fields(std::string_view line) {
  std::vector<std::string> fields(1);
  bool quoted = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (quoted && line.substr(i, 2) == "\"\"") {
      fields.back() += line[i++];
    } else if (line[i] == '"') {
      quoted = !quoted;
    } else if (line[i] == ',' && !quoted) {
      fields.emplace_back();
    } else {
      fields.back() += line[i];
    }
  }
  if (quoted) throw io::Error("ncu's table ends in the middle of a field");
  return fields;
}

// ncu punctuates by the user's locale: 1,234.50 or 1.234,50 or 1 234,50. It never prints three
// decimals, so a last mark with three digits after it separates thousands.
std::optional<double> localised_number(std::string_view field) {
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  if (field.empty() || !is_digit(field.front()) || !is_digit(field.back())) return std::nullopt;
  const auto mark = field.find_last_not_of("0123456789");
  const bool has_decimals = mark != std::string_view::npos && field.size() - mark != 4;
  std::string plain;
  for (std::size_t i = 0; i < field.size(); ++i) {
    if (is_digit(field[i])) plain += field[i];
    if (has_decimals && i == mark) plain += '.';
  }
  double value = 0;
  if (std::from_chars(plain.data(), plain.data() + plain.size(), value).ec != std::errc{}) {
    return std::nullopt;
  }
  return value;
}

NcuLaunch launch_of_row(const std::vector<std::string>& header,
                        const std::vector<std::string>& row) {
  NcuLaunch launch;
  for (std::size_t i = 0; i < header.size(); ++i) {
    if (header[i] == "Kernel Name") launch.kernel = row[i];
    if (header[i].find("__") == std::string::npos) continue;
    if (const auto value = localised_number(row[i])) launch.metrics[header[i]] = *value;
  }
  return launch;
}

}  // namespace

bool is_ncu_header(std::string_view line) { return line.starts_with(R"("ID",)"); }

std::vector<NcuLaunch> parse_ncu_csv(std::string_view text) {
  std::vector<std::string> header;
  std::vector<NcuLaunch> launches;
  while (!text.empty()) {
    const std::string_view line = io::take_line(text);
    if (header.empty()) {
      if (is_ncu_header(line)) header = csv_fields(line);
    } else if (line.starts_with('"')) {
      const auto row = csv_fields(line);
      if (row.size() != header.size()) {
        throw io::Error(fmt::format("a row of ncu's table has {} fields, and its header has {}",
                                    row.size(), header.size()));
      }
      const bool holds_units = row.front().empty();
      if (!holds_units) launches.push_back(launch_of_row(header, row));
    }
  }
  if (header.empty()) throw io::Error("ncu printed no table of counters");
  return launches;
}

std::vector<std::vector<NcuLaunch>> split_at_markers(const std::vector<NcuLaunch>& launches) {
  std::vector<std::vector<NcuLaunch>> cases(1);
  for (const NcuLaunch& launch : launches) {
    if (launch.kernel.find("kernelgate_case_marker") != std::string::npos) {
      cases.emplace_back();
    } else {
      cases.back().push_back(launch);
    }
  }
  return cases;
}

}  // namespace kernelgate::counters
