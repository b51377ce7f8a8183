#pragma once

#include <algorithm>
#include <vector>

namespace kernelgate::model {

double mean(const std::vector<double>& values);  // zero for none
// `values` is not empty.
double median(std::vector<double> values);

template <class Item, class Value>
double median_over(const std::vector<Item>& items, Value value_of) {
  std::vector<double> values(items.size());
  std::ranges::transform(items, values.begin(), value_of);
  return median(std::move(values));
}

// The standard deviation as a share of the median. Of four values or more, the one farthest
// from the median is left out. One value gives zero.
double relative_deviation(std::vector<double> values);

}  // namespace kernelgate::model
