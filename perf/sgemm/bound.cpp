#include "bound.hpp"

#include <algorithm>

#include "worker/limit.hpp"

namespace kernelgate::gemm {

ErrorBound bound_of(const Problem& p) {
  if (p.inputs.exact) return {};
  const auto n = static_cast<double>(products_in(p));
  // Below a type's normal range, each rounding can also lose one subnormal step.
  const double roundings = 2 + n * std::abs(p.alpha);
  if (is_all_fp32(p)) return {relative_tolerance(products_in(p)), 0, roundings * 0x1p-149};

  // Tensor cores truncate each term. That can be twice as far off as rounding, and where the terms
  // share a sign the errors do too. Nor do they promise subnormals.
  ErrorBound bound{2 * relative_tolerance(products_in(p)), n * 0x1p-23, roundings * 0x1p-126};
  if (p.precision == Precision::tf32) bound.of_terms += 2 * 0x1p-10;  // both factors, truncated
  if (p.precision == Precision::fp16) {
    // Each step rounds the running sum. Under random signs that stays near 1 / sqrt(n) of the
    // terms, which cancels the random walk's root. Otherwise it grows towards the answer.
    bound.of_terms += 16 * worker::rounding_of(Element::f16);
    bound.of_answer += 4 * std::sqrt(n) * worker::rounding_of(Element::f16);
  }
  if (p.c != Element::f32) {
    // The answer's own rounding, and up to three in the kernel's epilogue.
    bound.of_answer += 4 * worker::rounding_of(p.c);
    // Split-K may keep its few partial sums in C's type, as cuBLAS does by default.
    bound.of_terms += std::min(4.0, 32 / std::sqrt(n)) * worker::rounding_of(p.c);
  }
  if (p.c == Element::f16 || p.precision == Precision::fp16) bound.absolute = roundings * 0x1p-24;
  return bound;
}

}  // namespace kernelgate::gemm
