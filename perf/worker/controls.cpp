#include "worker/controls.hpp"

#include "worker/instruments.hpp"
#include "worker/sampling.hpp"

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

}  // namespace

void warm_up(Stopwatch& stopwatch) {
  const Launch both = [&](cudaStream_t stream) {
    arithmetic(stopwatch, long_iterations / 2)(stream);
    reading(stopwatch, long_passes / 4)(stream);
  };
  double previous = 0;
  for (const Deadline limit(2000); !limit.passed();) {
    std::vector<double> window;
    for (const Deadline end(60); window.empty() || !end.passed();) {
      window.push_back(stopwatch.time_us(both));
    }
    const double now = median(window);
    if (std::abs(now - previous) <= 0.005 * now) return;
    previous = now;
  }
}

std::vector<ControlTimes> time_controls(Stopwatch& stopwatch) {
  const auto take = [&](int count, const Launch& work) {
    std::vector<double> us(count);
    for (double& sample : us) sample = stopwatch.time_us(work);
    return us;
  };
  return {
      {"compute/short", "compute", take(5, arithmetic(stopwatch, short_iterations))},
      {"compute/long", "compute", take(3, arithmetic(stopwatch, long_iterations))},
      {"memory/short", "memory", take(5, reading(stopwatch, 1))},
      {"memory/long", "memory", take(3, reading(stopwatch, long_passes))},
  };
}

}  // namespace kernelgate::worker
