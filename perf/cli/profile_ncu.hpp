// Runs cases in a worker that Nsight Compute wraps.
#pragma once

#include <filesystem>
#include <vector>

#include "cli/options.hpp"
#include "counters/report.hpp"

namespace kernelgate::cli {

// Fills in each case's result and counters, and keeps ncu's report as `report_file`. Without ncu,
// or permission to read the counters, the error's code is that of a skip.
void collect_counters(std::vector<counters::ProfiledCase>& cases,
                      const std::filesystem::path& report_file, const Options& options);

}  // namespace kernelgate::cli
