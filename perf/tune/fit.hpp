// From a run of the trials to a card's tuning.
#pragma once

#include "gemm/detail/tuning.hpp"
#include "model/run.hpp"

namespace kernelgate::tune {

struct Fitted {
  kernels::Tuning tuning;  // prices in nanoseconds; it refers to the card's name
  // Of the measured plans, at how many shapes the prices choose one within 5% of the fastest.
  int good_shapes = 0;
  int shapes = 0;
};

// Throws io::Error unless every trial was right and undisturbed, in an optimised build on `card`.
Fitted fit(const model::Run& run, const kernels::HardwareInfo& card);

// A file for kernels/tuning, and its name.
std::string tuning_file(const Fitted& fitted, const model::Run& run);
std::string tuning_file_name(const kernels::HardwareInfo& card);

}  // namespace kernelgate::tune
