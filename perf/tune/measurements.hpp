// The times of the trials, from a run of the suite kernelgate-tuning.
#pragma once

#include "model/run.hpp"
#include "trials.hpp"

namespace kernelgate::tune {

struct Timed {
  kernels::Plan plan;
  double us;  // of one launch in a loop, on the GPU
};

struct MeasuredTrial {
  kernels::TransposableArgs shape;
  Use use;
  std::vector<Timed> times;  // at least one
};

// Throws io::Error unless every trial was right and undisturbed, in an optimised build on `card`.
std::vector<MeasuredTrial> measured_trials(const model::Run& run,
                                           const kernels::HardwareInfo& card);

}  // namespace kernelgate::tune
