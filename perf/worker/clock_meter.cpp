#include "worker/clock_meter.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace kernelgate::worker {

ClockMeter::ClockMeter(int multiprocessors)
    : multiprocessors_(multiprocessors),
      stamps_(allocate(2 * sizeof(ClockStamp) * multiprocessors, Memory::pinned)) {}

void ClockMeter::start(cudaStream_t stream) {
  std::fill_n(starts(), 2 * multiprocessors_, ClockStamp{});
  // A stamp ends just as the timer steps. A coarse timer would then round every sample the same
  // way, so the starts are spread evenly over a step, and the samples' mean is true.
  constexpr double coarse_step_us = 1.024;
  phase_ = std::fmod(phase_ + std::numbers::phi, 1.0);
  stamp_clocks(starts(), multiprocessors_, std::llround(phase_ * coarse_step_us * last_mhz_),
               stream);
}

void ClockMeter::stop(cudaStream_t stream) { stamp_clocks(stops(), multiprocessors_, 0, stream); }

double ClockMeter::read_mhz() {
  double cycles = 0;
  double ns = 0;
  // Each SM has a cycle counter of its own, so only its two stamps can be compared.
  for (int sm = 0; sm < multiprocessors_; ++sm) {
    const ClockStamp& start = starts()[sm];
    const ClockStamp& stop = stops()[sm];
    if (start.ns == 0 || stop.ns <= start.ns || stop.cycles <= start.cycles) continue;
    cycles += static_cast<double>(stop.cycles - start.cycles);
    ns += static_cast<double>(stop.ns - start.ns);
  }
  return last_mhz_ = ns > 0 ? 1e3 * cycles / ns : 0;
}

}  // namespace kernelgate::worker
