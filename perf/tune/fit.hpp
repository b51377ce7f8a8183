// From the times of the trials to a card's tuning.
#pragma once

#include "gemm/detail/tuning.hpp"
#include "measurements.hpp"

namespace kernelgate::tune {

// How `choose_plan` does at the shapes for scoring. A plan that was not timed counts as the slowest
// that was.
struct Score {
  int shapes = 0;
  double loss = 0;  // how much longer its plans take than the fastest, as a geometric mean
};

struct Fitted {
  kernels::Tuning tuning;      // it refers to the card's name
  bool compared_tiles = true;  // or else `large_tile` is the default
  Score tuned;
  Score untuned;
};

Fitted fit(const std::vector<MeasuredTrial>& trials, const kernels::HardwareInfo& card);

// A file for kernels/tuning, and its name.
std::string tuning_file(const Fitted& fitted, const model::Run& run);
std::string tuning_file_name(const kernels::HardwareInfo& card);

}  // namespace kernelgate::tune
