// The baseline that some runs give by themselves.
#pragma once

#include <string>
#include <vector>

#include "gate/model.hpp"

namespace kernelgate::gate {

// The least tolerance: 2%, and 25% where no yardstick can speak for the machine.
double least_tolerance(Bound bound);

struct Survey {
  // Every case that was measured, with its tolerance. Figures are not yet rounded.
  Baseline baseline;
  // By case, where its runs lie so far apart that no tolerance would mean anything: how far.
  std::map<std::string, std::string> disagreements;
};

Survey survey(const std::vector<Run>& runs);

}  // namespace kernelgate::gate
