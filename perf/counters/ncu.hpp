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

// Passes over ncu's own messages. Throws gate::Error where there is no table or a row is cut short.
std::vector<NcuLaunch> parse_ncu_csv(std::string_view text);

// The launches that follow each launch of `kernelgate_case_marker`, in order. A case that only
// copies memory has none.
std::vector<std::vector<NcuLaunch>> split_at_markers(const std::vector<NcuLaunch>& launches);

}  // namespace kernelgate::counters
