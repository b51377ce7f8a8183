// One SGEMM to check or time.
#pragma once

#include <string>
#include <vector>

#include <kernelgate/cublas.hpp>
#include <kernelgate/sgemm.hpp>

namespace kernelgate::gemm {

// The values of A, B and C. The default ones have full mantissas and lie in [-1, 1).
struct Inputs {
  std::string name;
  Fill a;
  Fill b;
  Fill c;
  bool exact = false;       // every sum is a small integer, so nothing is rounded
  Index most_products = 0;  // nonzero ones in an element, where that is below k
  bool subnormal = false;
};

struct Problem {
  SgemmShape shape;
  float alpha = 1;
  float beta = 0;
  // For A, B and C in that order, in elements.
  struct Each {
    Index a = 0;
    Index b = 0;
    Index c = 0;
  };
  Each padding;
  Each offset;
  Inputs inputs;
  bool finite_c = false;  // also where beta is 0, and BLAS lets it hold NaN
  Transposed transposed;
};

// Of a matrix as it lies in memory.
struct Extent {
  Index rows = 0;
  Index cols = 0;
};

inline Extent stored_a(const Problem& p) {
  return p.transposed.a ? Extent{p.shape.k, p.shape.m} : Extent{p.shape.m, p.shape.k};
}

inline Extent stored_b(const Problem& p) {
  return p.transposed.b ? Extent{p.shape.n, p.shape.k} : Extent{p.shape.k, p.shape.n};
}

// The shapes, layouts and values that every SGEMM must get right.
std::vector<Problem> correctness_problems();

// Declares the buffers and the right answer, and returns the arguments for a launch.
SgemmArgs declare(Case& c, const Problem& problem, const SgemmOptions& options);

// cublasSgemm on row-major arguments.
void call_cublas(cublasHandle_t handle, const SgemmArgs& g, Transposed transposed);

// Throws unless `status` is success: Unsupported for cudaErrorNotSupported.
void check_returned(cudaError_t status);

}  // namespace kernelgate::gemm
