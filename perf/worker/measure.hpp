// Samples a case in turns with its reference, and verifies what the timed loop computed.
#pragma once

#include <vector>

#include "worker/case.hpp"
#include "worker/stopwatch.hpp"

namespace kernelgate::worker {

struct MeasureOptions {
  std::uint64_t seed;
  double budget_ms;
  double slowdown;  // a share of the kernel's time to add on the GPU
};

struct Measurement {
  std::vector<double> kernel_us;
  std::vector<double> reference_us;
  std::vector<double> placement_us;  // the kernel's medians before they were levelled
  bool disturbed = false;
  double clock_mhz = 0;  // while the kernel ran; zero where it is unknown
};

Measurement measure(Case::State& c, Stopwatch& stopwatch, const MeasureOptions& options);

}  // namespace kernelgate::worker
