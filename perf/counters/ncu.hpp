// Reads what `ncu --csv --page raw --print-units base` prints.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace kernelgate::counters {

struct NcuLaunch {
  std::string kernel;
  std::map<std::string, double, std::less<>> metrics;  // only those that hold a number
};

bool is_ncu_header(std::string_view line);

// Passes over ncu's own messages. Throws gate::Error where there is no table or a row is cut short.
std::vector<NcuLaunch> parse_ncu_csv(std::string_view text);

// The launches of each case, in order: `kernelgate_case_marker` runs between two cases. A case that
// only copies memory has none.
std::vector<std::vector<NcuLaunch>> split_at_markers(const std::vector<NcuLaunch>& launches);

}  // namespace kernelgate::counters
