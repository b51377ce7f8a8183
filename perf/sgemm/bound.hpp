// How far a right GEMM's result may lie from the answer.
#pragma once

#include <cmath>

#include "problem.hpp"

namespace kernelgate::gemm {

// An element of C may be off by the sum of these three.
struct ErrorBound {
  double of_terms = 0;   // times |alpha| sum |a||b| + |beta||c|
  double of_answer = 0;  // times |the answer| + |beta||c|
  double absolute = 0;
};

ErrorBound bound_of(const Problem& problem);

// FP32's `of_terms`. Rounding errors add up like a random walk, hence the root.
inline double relative_tolerance(Index products) {
  return (8 + 2 * std::sqrt(static_cast<double>(products))) * 0x1p-23;
}

}  // namespace kernelgate::gemm
