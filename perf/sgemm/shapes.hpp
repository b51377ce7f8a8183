// The shapes, layouts and values that every GEMM must get right.
#pragma once

#include "problem.hpp"

namespace kernelgate::gemm {

Problems ragged_sizes();
Problems tile_edges();
Problems alpha_and_beta();
Problems padded_and_offset_rows();
Problems special_values();

// All five.
Problems correctness_problems();

}  // namespace kernelgate::gemm
