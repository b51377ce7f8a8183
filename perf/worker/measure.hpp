// Samples a case in turns with its reference, and verifies what the timed loop computed.
#pragma once

#include "worker/case.hpp"
#include "worker/stopwatch.hpp"

namespace kernelgate::worker {

struct MeasureOptions {
  std::uint64_t seed;
  double budget_ms;
  double slowdown;  // a share of the kernel's time to add on the GPU
};

Measurement measure(Case::State& c, Stopwatch& stopwatch, Sampler& sampler,
                    const MeasureOptions& options);

}  // namespace kernelgate::worker
