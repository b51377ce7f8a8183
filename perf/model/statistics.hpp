#pragma once

#include <vector>

namespace kernelgate::model {

// `values` is not empty.
double median(std::vector<double> values);

// Three standard deviations as a share of the median. Of four values or more, the one farthest
// from the median is left out. One value gives zero.
double spread(std::vector<double> values);

}  // namespace kernelgate::model
