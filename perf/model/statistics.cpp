#include "model/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace kernelgate::model {

double mean(std::vector<double> values) {
  std::ranges::sort(values);
  return values.empty()
             ? 0
             : std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

double median(std::vector<double> values) {
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::nth_element(values.begin(), middle, values.end());
  if (values.size() % 2 == 1) return *middle;
  return std::midpoint(*std::max_element(values.begin(), middle), *middle);
}

double relative_deviation(std::vector<double> values) {
  if (values.size() < 2) return 0;
  std::sort(values.begin(), values.end());
  const double centre = median(values);
  if (values.size() >= 4) {
    const bool lowest_is_farthest = centre - values.front() > values.back() - centre;
    values.erase(lowest_is_farthest ? values.begin() : values.end() - 1);
  }
  const double average = mean(values);
  double squares = 0;
  for (const double value : values) squares += (value - average) * (value - average);
  return std::sqrt(squares / static_cast<double>(values.size() - 1)) / centre;
}

}  // namespace kernelgate::model
