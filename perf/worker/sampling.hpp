// When there are enough samples.
#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <vector>

namespace kernelgate::worker {

inline double median(std::vector<double> values) {
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::nth_element(values.begin(), middle, values.end());
  return *middle;
}

// The median's standard error is under 0.15%, a tenth of what a verdict can turn on. It is
// estimated from the median absolute deviation, which one wild sample does not move.
inline bool is_stable(const std::vector<double>& samples) {
  if (samples.size() < 12) return false;
  const double middle = median(samples);
  std::vector<double> deviations = samples;
  for (double& value : deviations) value = std::abs(value - middle);
  const double error = 1.86 * median(deviations) / std::sqrt(static_cast<double>(samples.size()));
  return error <= 0.0015 * middle;
}

class Deadline {
 public:
  explicit Deadline(double milliseconds)
      : end_(std::chrono::steady_clock::now() +
             std::chrono::microseconds(std::llround(1e3 * milliseconds))) {}
  [[nodiscard]] bool passed() const { return std::chrono::steady_clock::now() >= end_; }

 private:
  std::chrono::steady_clock::time_point end_;
};

}  // namespace kernelgate::worker
