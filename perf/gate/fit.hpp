// The baseline that some runs give by themselves.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "gate/estimate.hpp"

namespace kernelgate::gate {

struct Fit {
  Baseline baseline;  // every case that was measured; figures are not yet rounded
  // What lies so far apart that no tolerance would mean anything, and how: by case, and by run.
  std::map<std::string, std::string> disagreeing_cases;
  std::map<std::size_t, std::string> disagreeing_runs;
};

double least_tolerance(Bound bound, std::optional<double> asked);

Fit fit_baseline(const Estimates& estimates, std::optional<double> tolerance);

// The positions of the runs that `record` would refuse as disturbed, to measure them again.
std::vector<std::size_t> disturbed_runs(const std::vector<Run>& runs);

}  // namespace kernelgate::gate
