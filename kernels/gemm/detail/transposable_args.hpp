// An SGEMM whose A or B may be stored transposed.
#pragma once

#include <algorithm>
#include <cstdint>

#include <kernelgate/sgemm_args.hpp>

namespace kernelgate::kernels {

using Index = std::int64_t;

__host__ __device__ constexpr Index ceil_div(Index a, Index b) { return (a + b - 1) / b; }

// A kernel takes this only where `is_untransposed` fails, since fixed strides make faster code.
struct TransposableArgs : SgemmArgs {
  Transposed transposed;
};

inline bool is_untransposed(const TransposableArgs& g) {
  return !g.transposed.a && !g.transposed.b;
}

inline bool is_valid(const TransposableArgs& g) {
  if (g.lda < std::max<Index>(g.transposed.a ? g.m : g.k, 1)) return false;
  if (g.ldb < std::max<Index>(g.transposed.b ? g.k : g.n, 1)) return false;
  SgemmArgs rest = g;
  rest.lda = rest.ldb = INT64_MAX;
  return is_valid(rest);
}

// The rows of A or the columns of B: element k of a line is first[line * line_step + k * k_step].
struct Lines {
  const float* first;
  Index count;
  Index line_step;
  Index k_step;
};

__host__ __device__ inline Lines rows_of_a(const SgemmArgs& g) { return {g.a, g.m, g.lda, 1}; }
__host__ __device__ inline Lines columns_of_b(const SgemmArgs& g) { return {g.b, g.n, 1, g.ldb}; }

__host__ __device__ inline Lines rows_of_a(const TransposableArgs& g) {
  return g.transposed.a ? Lines{g.a, g.m, 1, g.lda} : Lines{g.a, g.m, g.lda, 1};
}

__host__ __device__ inline Lines columns_of_b(const TransposableArgs& g) {
  return g.transposed.b ? Lines{g.b, g.n, g.ldb, 1} : Lines{g.b, g.n, 1, g.ldb};
}

}  // namespace kernelgate::kernels
