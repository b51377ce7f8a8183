// Times launches in a row on warm data, and the gap that the card leaves between two kernels.
#pragma once

#include <optional>
#include <vector>

#include "worker/timed_launch.hpp"

namespace kernelgate::worker {

class WarmLoops {
 public:
  // Follows `kernel`, whose work and timing can change between two loops.
  WarmLoops(Case::State& c, Stopwatch& stopwatch, const TimedLaunch& kernel)
      : case_(c), stopwatch_(stopwatch), kernel_(kernel) {}

  // For the sampler, and valid while this object lives. Empty where the launch cannot be looped.
  [[nodiscard]] std::optional<Loop> loop();

  [[nodiscard]] const std::vector<double>& gap_us() const { return gap_us_; }
  [[nodiscard]] int gaps() const {
    return kernel_.traced.facts.uses_other_streams ? 0 : kernel_.traced.facts.kernels;
  }

 private:
  [[nodiscard]] int longest_safe_loop() const;
  std::optional<Lap> time_loop(int in_a_row, bool witnessed);
  void time_gap();

  Case::State& case_;
  Stopwatch& stopwatch_;
  const TimedLaunch& kernel_;
  std::vector<double> gap_us_;
};

}  // namespace kernelgate::worker
