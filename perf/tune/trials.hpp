// What the `tune` target measures.
#pragma once

#include <string>
#include <vector>

#include "gemm/detail/cost.hpp"

namespace kernelgate::tune {

// One plan at one shape.
struct Trial {
  const kernels::Candidate* candidate = nullptr;
  int slices = 1;
  kernels::TransposableArgs shape;

  [[nodiscard]] std::string plan_name() const;   // "64x64,4"
  [[nodiscard]] std::string shape_name() const;  // "MxNxK"
  [[nodiscard]] std::string case_name() const;   // in the suite kernelgate-tuning
};

inline constexpr const char* kernel_name = "sgemm_tune";

// By shape. The last shape is the large one that picks the tile of `pipelined`.
const std::vector<Trial>& trials();

}  // namespace kernelgate::tune
