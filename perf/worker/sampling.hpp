// The arithmetic of sampling, which needs no GPU.
#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <vector>

namespace kernelgate::worker {

// Of two in the middle the lower, since a disturbance only ever adds time.
inline double median(std::vector<double> values) {
  const auto middle = values.begin() + (std::ssize(values) - 1) / 2;
  std::nth_element(values.begin(), middle, values.end());
  return *middle;
}

inline std::vector<double> medians_of(const std::vector<std::vector<double>>& groups) {
  std::vector<double> medians(groups.size());
  std::ranges::transform(groups, medians.begin(), median);
  return medians;
}

// The mean, but an interrupted placement, as by a display, must not move it far: the slowest is
// left out, and none counts as over 5% slower than the middle one.
inline double usual_time(std::vector<double> medians) {
  const double most = 1.05 * median(medians);
  if (medians.size() > 1) medians.erase(std::ranges::max_element(medians));
  double sum = 0;
  for (const double us : medians) sum += std::min(us, most);
  return sum / static_cast<double>(medians.size());
}

// Joins the samples of several placements, each scaled so that its median is their usual time.
// Unscaled, the samples of a kernel with two speeds have a median that jumps between them.
inline std::vector<double> levelled(const std::vector<std::vector<double>>& placements) {
  if (placements.empty()) return {};
  const std::vector<double> medians = medians_of(placements);
  const double level = usual_time(medians);
  std::vector<double> samples;
  for (std::size_t i = 0; i < placements.size(); ++i) {
    // Work that is shorter than the timer's step can read as zero.
    const double scale = medians[i] > 0 ? level / medians[i] : 1;
    for (const double us : placements[i]) samples.push_back(us * scale);
  }
  return samples;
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
