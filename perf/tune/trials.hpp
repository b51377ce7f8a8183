// What the `tune` target measures.
#pragma once

#include <string>
#include <vector>

#include "gemm/detail/cost.hpp"

namespace kernelgate::tune {

inline constexpr const char* kernel_name = "sgemm_tune";

// The fit sees only the shapes for fitting, and is then scored on the others.
enum class Use { fitting, scoring, large_tile };

// Some plans at one shape.
struct Trial {
  kernels::TransposableArgs shape;
  Use use = Use::fitting;
  std::vector<kernels::Plan> plans;

  // In the suite kernelgate-tuning.
  [[nodiscard]] std::string case_name(const kernels::Plan& plan) const;
};

// The default costs, with a rate for `geforce_split` too.
kernels::Costs first_guess(const kernels::HardwareInfo& card);

std::vector<Trial> trials_for(const kernels::HardwareInfo& card);

}  // namespace kernelgate::tune
