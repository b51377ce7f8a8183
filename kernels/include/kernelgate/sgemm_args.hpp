#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <cstdint>

namespace kernelgate {

// Row-major C = alpha A B + beta C, where A is m x k and B is k x n. As in BLAS, C is not read
// when beta is 0, and A and B are not read when alpha is 0.
struct SgemmArgs {
  std::int64_t m = 0;
  std::int64_t n = 0;
  std::int64_t k = 0;
  float alpha = 1;
  const float* a = nullptr;
  std::int64_t lda = 0;
  const float* b = nullptr;
  std::int64_t ldb = 0;
  float beta = 0;
  float* c = nullptr;
  std::int64_t ldc = 0;
  void* workspace = nullptr;  // 256-byte aligned, as cudaMalloc gives it
  std::size_t workspace_bytes = 0;
};

// Which operands are stored transposed: A as k x m, or B as n x k, each with its leading dimension.
struct Transposed {
  bool a = false;
  bool b = false;
};

// Returns cudaErrorInvalidValue for arguments that `is_valid` refuses, and cudaErrorNotSupported on
// a card that cannot run it. Neither launches anything.
using Sgemm = cudaError_t(const SgemmArgs&, cudaStream_t);

// The workspace that an SGEMM needs on the current device. It may read only m, n and k.
using SgemmWorkspace = std::size_t(const SgemmArgs&);

inline bool is_valid(const SgemmArgs& g) {
  const auto spans = [](std::int64_t ld, std::int64_t cols) { return ld >= 1 && ld >= cols; };
  const auto usable = [](const float* p) {
    return p != nullptr && reinterpret_cast<std::uintptr_t>(p) % alignof(float) == 0;
  };
  if (g.m < 0 || g.n < 0 || g.k < 0) return false;
  if (!spans(g.lda, g.k) || !spans(g.ldb, g.n) || !spans(g.ldc, g.n)) return false;
  if (g.m == 0 || g.n == 0) return true;
  return usable(g.c) && (g.k == 0 || g.alpha == 0 || (usable(g.a) && usable(g.b)));
}

}  // namespace kernelgate
