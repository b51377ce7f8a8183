#pragma once

#include "worker/lone_launch.hpp"
#include "worker/stopwatch.hpp"

namespace kernelgate::worker {

// The kernel or the reference.
struct TimedLaunch {
  const char* name;
  Launch work;  // whichever the case has declared last
  cudaStream_t stream;
  LoneLaunch traced;
  Timing timing = Timing::held;
};

}  // namespace kernelgate::worker
