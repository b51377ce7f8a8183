// One SGEMM to check or time.
#pragma once

#include <cmath>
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

using kernelgate::label_of;
// "MxNxK", and whatever else sets it apart.
std::string label_of(const Problem& problem);

// An element of C may be off by this share of |alpha| sum |a||b| + |beta||c|. Rounding errors add
// up like a random walk, hence the root.
inline double relative_tolerance(Index products) {
  return (8 + 2 * std::sqrt(static_cast<double>(products))) * 0x1p-23;
}
double relative_tolerance(const Problem& problem);  // zero where nothing is rounded

struct Operands {
  SgemmArgs args;
  SgemmArgs magnitudes;  // the same product over absolute values, which scales the tolerance
  Transposed transposed;
};

Operands declare_operands(Case& c, const Problem& problem, double relative,
                          const std::function<SgemmWorkspace>& workspace);
// Writes the right C and its magnitudes, with cuBLAS in pedantic mode.
void cublas_answer(const Operands& operands, cudaStream_t stream);

// cublasSgemm on row-major arguments.
void call_cublas(cublasHandle_t handle, const SgemmArgs& g, Transposed transposed);

// Throws unless `status` is success: Unsupported for cudaErrorNotSupported.
void check_returned(cudaError_t status);

}  // namespace kernelgate::gemm
