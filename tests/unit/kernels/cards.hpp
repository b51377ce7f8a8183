#pragma once

#include <cmath>
#include <random>

#include "gemm/detail/plans.hpp"

namespace kernelgate::test {

inline const kernels::HardwareInfo h100{
    "NVIDIA H100 80GB HBM3", 90, 132, 228 * 1024, 50 << 20, 1980, 3352e3, true};
inline const kernels::HardwareInfo like_rtx_4060{
    "Made-up \"GPU\" 24", 89, 24, 100 * 1024, 24 << 20, 2460, 272e3};

inline kernels::TransposableArgs random_shape(std::mt19937& dice) {
  const auto size = [&] {
    return std::llround(std::pow(2, 14.0 * static_cast<double>(dice()) / std::mt19937::max()));
  };
  return {{size(), size(), size()}};
}

}  // namespace kernelgate::test
