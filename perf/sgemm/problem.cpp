#include "problem.hpp"

#include <algorithm>
#include <cmath>

#include "magnitudes.hpp"

namespace kernelgate::gemm {
namespace {

// Rounding errors add up like a random walk, in units of 2^-23 of the sum of magnitudes. Below
// FP32's normal range each product can also lose one subnormal step.
Tolerance tolerance_for(const Problem& p, const float* scale) {
  if (p.inputs.exact) return {};
  const auto products =
      static_cast<double>(p.inputs.most_products > 0 ? p.inputs.most_products : p.shape.k);
  return {.relative = (8 + 2 * std::sqrt(products)) * 0x1p-23,
          .absolute = (2 + products * std::abs(p.alpha)) * 0x1p-149,
          .scale = scale};
}

Shape matrix(Index rows, Index cols, Index ld, Index offset) {
  Shape s = shape(rows, cols);
  s.ld = ld;
  s.offset = offset;
  return s;
}

float* floats(Case& c, Index rows, Index cols) {
  return static_cast<float*>(c.workspace(static_cast<std::size_t>(rows * cols) * sizeof(float)));
}

// The inputs are given for A and B as they are multiplied.
Fill as_stored(const Fill& fill, bool transposed) {
  if (!fill || !transposed) return fill;
  return [=](Index row, Index col, double random) { return fill(col, row, random); };
}

// The same product over magnitudes, whose C becomes |alpha| sum |a||b| + |beta||c|.
SgemmArgs declare_magnitudes(Case& c, const Problem& p) {
  const auto [m, n, k] = p.shape;
  return {m,
          n,
          k,
          std::abs(p.alpha),
          floats(c, m, k),
          std::max<Index>(stored_a(p).cols, 1),
          floats(c, k, n),
          std::max<Index>(stored_b(p).cols, 1),
          std::abs(p.beta),
          floats(c, m, n),
          std::max<Index>(n, 1)};
}

void write_answer(const Problem& p, const SgemmArgs& g, const SgemmArgs& magnitudes,
                  cudaStream_t stream) {
  const Extent a = stored_a(p);
  const Extent b = stored_b(p);
  copy_magnitudes(g.a, a.rows, a.cols, g.lda, const_cast<float*>(magnitudes.a), stream);
  copy_magnitudes(g.b, b.rows, b.cols, g.ldb, const_cast<float*>(magnitudes.b), stream);
  copy_magnitudes(g.c, g.m, g.n, g.ldc, magnitudes.c, stream);
  call_cublas(cublas::exact(stream), magnitudes, p.transposed);
  call_cublas(cublas::exact(stream), g, p.transposed);
}

}  // namespace

SgemmArgs declare(Case& c, const Problem& p, const SgemmOptions& options) {
  const auto [m, n, k] = p.shape;
  const Extent a = stored_a(p);
  const Extent b = stored_b(p);
  SgemmArgs g{.m = m,
              .n = n,
              .k = k,
              .alpha = p.alpha,
              .lda = std::max<Index>(a.cols + p.padding.a, 1),
              .ldb = std::max<Index>(b.cols + p.padding.b, 1),
              .beta = p.beta,
              .ldc = std::max<Index>(n + p.padding.c, 1)};
  g.a = c.input<float>("A", matrix(a.rows, a.cols, g.lda, p.offset.a),
                       as_stored(p.inputs.a, p.transposed.a));
  g.b = c.input<float>("B", matrix(b.rows, b.cols, g.ldb, p.offset.b),
                       as_stored(p.inputs.b, p.transposed.b));
  const SgemmArgs magnitudes = declare_magnitudes(c, p);
  const Shape c_shape = matrix(m, n, g.ldc, p.offset.c);
  const Tolerance tolerance = tolerance_for(p, magnitudes.c);
  g.c = p.beta == 0 && !p.finite_c ? c.output<float>("C", c_shape, tolerance)
                                   : c.inout<float>("C", c_shape, tolerance, p.inputs.c);
  c.if_read(g.c,
            "reads C although beta is 0, when BLAS lets C hold NaN. Skip that read, or register it "
            "with kernelgate::plain_sgemm, which keeps C finite");
  if (options.workspace) {
    g.workspace_bytes = options.workspace(g);
    g.workspace = c.workspace(g.workspace_bytes);
  }
  c.expect([=](cudaStream_t stream) { write_answer(p, g, magnitudes, stream); });
  return g;
}

// A row-major matrix is its own transpose in column-major order, and (A B)' = B' A'.
void call_cublas(cublasHandle_t handle, const SgemmArgs& g, Transposed transposed) {
  const auto op = [](bool is_transposed) { return is_transposed ? CUBLAS_OP_T : CUBLAS_OP_N; };
  cublas::check(cublasSgemm_64(handle, op(transposed.b), op(transposed.a), g.n, g.m, g.k, &g.alpha,
                               g.b, g.ldb, g.a, g.lda, &g.beta, g.c, g.ldc));
}

void check_returned(cudaError_t status) {
  if (status == cudaErrorNotSupported)
    throw Unsupported("the kernel returned cudaErrorNotSupported");
  if (status == cudaSuccess) return;
  throw std::runtime_error(std::string("the kernel returned ") + cudaGetErrorName(status) + ": " +
                           cudaGetErrorString(status));
}

}  // namespace kernelgate::gemm
