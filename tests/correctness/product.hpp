#pragma once

#include <kernelgate/kernels.hpp>
#include <kernelgate/sgemm.hpp>

namespace kernelgate::test {

// With padded rows, and an alpha and a beta.
inline SgemmArgs declare_product(Case& c, SgemmShape s, Tolerance tolerance, const Fill& a = {},
                                 const Fill& b = {}) {
  SgemmArgs g{s.m, s.n, s.k, -1.5F, nullptr, s.k + 3, nullptr, s.n + 4, 0.5F, nullptr, s.n + 1};
  g.a = c.input<float>("A", {s.m, s.k, g.lda}, a);
  g.b = c.input<float>("B", {s.k, s.n, g.ldb}, b);
  g.c = c.inout<float>("C", {s.m, s.n, g.ldc}, tolerance);
  return g;
}

inline cudaError_t geforce_split(const SgemmArgs& g, cudaStream_t stream) {
  return kernels::sgemm_planned({kernels::Method::geforce_split}, g, stream);
}

// With the tile that `hopper_split` recomputes by.
inline cudaError_t tf32_split(const SgemmArgs& g, cudaStream_t stream) {
  return kernels::sgemm_planned({kernels::Method::tf32_split, 0}, g, stream);
}

}  // namespace kernelgate::test
