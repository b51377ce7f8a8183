#include "worker/controls.hpp"

#include "worker/instruments.hpp"

namespace kernelgate::worker {
namespace {

// The long ones outlast a time slice, so a neighbour moves them and not the short ones.
constexpr int short_iterations = 4'000;
constexpr int long_iterations = 80'000;
constexpr int long_passes = 16;

Launch arithmetic(const Stopwatch& stopwatch, int iterations) {
  return [=, sms = stopwatch.card().multiprocessors](cudaStream_t stream) {
    multiply_and_add(iterations, sms, stream);
  };
}

Launch reading(Stopwatch& stopwatch, int passes) {
  return [&stopwatch, passes](cudaStream_t stream) {
    stopwatch.stream_through_memory(passes, stream);
  };
}

TakeLap laps_of(Stopwatch& stopwatch, const Launch& work) {
  return [&stopwatch, work](bool witnessed) { return stopwatch.time(work, witnessed); };
}

}  // namespace

void warm_up(Stopwatch& stopwatch, const Sampler& sampler) {
  const Launch both = [&](cudaStream_t stream) {
    arithmetic(stopwatch, long_iterations / 2)(stream);
    reading(stopwatch, long_passes / 4)(stream);
  };
  sampler.settle_clock(laps_of(stopwatch, both));
}

std::vector<ControlTimes> time_controls(Stopwatch& stopwatch, const Sampler& sampler) {
  const auto take = [&](int count, const Launch& work) {
    return sampler.repeat(laps_of(stopwatch, work), count);
  };
  return {
      {"compute/short", "compute", take(5, arithmetic(stopwatch, short_iterations))},
      {"compute/long", "compute", take(3, arithmetic(stopwatch, long_iterations))},
      {"memory/short", "memory", take(5, reading(stopwatch, 1))},
      {"memory/long", "memory", take(3, reading(stopwatch, long_passes))},
  };
}

}  // namespace kernelgate::worker
