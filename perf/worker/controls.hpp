// Fixed kernels whose times change only with the machine.
#pragma once

#include <string>
#include <vector>

#include "worker/stopwatch.hpp"

namespace kernelgate::worker {

struct ControlTimes {
  std::string name;
  std::string bound;
  Samples samples;
};

// Loads the card until its speed stops changing, for two seconds at most.
void warm_up(Stopwatch& stopwatch, const Sampler& sampler);

std::vector<ControlTimes> time_controls(Stopwatch& stopwatch, const Sampler& sampler);

}  // namespace kernelgate::worker
