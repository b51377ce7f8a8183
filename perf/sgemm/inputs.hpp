// Values that bring out particular faults.
#pragma once

#include "problem.hpp"

namespace kernelgate::gemm::inputs {

// From -4 to 4, or nearer to 0 where a sum of `products` would otherwise pass `largest_sum`.
Inputs integers(Index products = 1, double largest_sum = 0x1p24);
Inputs positive();
// At most 8 nonzeros in a row of A, which tells TF32 from FP32 at any k.
Inputs sparse();
Inputs unread_nan();
Inputs infinity_in_a();
Inputs nan_and_infinities();
// A product of 1, and then ones so small that an FP16 sum drops them even when it adds 16 at once.
Inputs small_after_large();

// FP32's whole range, which a kernel that computes in a narrower type must still cover.
Inputs huge_times_tiny();
Inputs huge_results();
Inputs scaled_lines();
Inputs spread_in_lines();
Inputs only_small_terms();
Inputs peaked_rows();
Inputs subnormal_inputs();
Inputs subnormal_results();

}  // namespace kernelgate::gemm::inputs
