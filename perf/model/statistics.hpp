#pragma once

#include <algorithm>
#include <vector>

namespace kernelgate::model {

// Zero for none. The order of the values changes no digit of it.
double mean(std::vector<double> values);
// `values` is not empty.
double median(std::vector<double> values);

template <class Item, class Value>
std::vector<double> values_over(const std::vector<Item>& items, Value value_of) {
  std::vector<double> values(items.size());
  std::ranges::transform(items, values.begin(), value_of);
  return values;
}

template <class Item, class Value>
double mean_over(const std::vector<Item>& items, Value value_of) {
  return mean(values_over(items, value_of));
}

template <class Item, class Value>
double median_over(const std::vector<Item>& items, Value value_of) {
  return median(values_over(items, value_of));
}

// The standard deviation as a share of the median. Of four values or more, the one farthest
// from the median is left out. One value gives zero.
double relative_deviation(std::vector<double> values);

}  // namespace kernelgate::model
