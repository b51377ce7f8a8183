#include "problem.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

#include "magnitudes.hpp"

namespace kernelgate::gemm {
namespace {

Index products_in(const Problem& p) {
  return p.inputs.most_products > 0 ? p.inputs.most_products : p.shape.k;
}

// Below FP32's normal range each product can also lose one subnormal step.
double absolute_tolerance(const Problem& p) {
  return p.inputs.exact ? 0
                        : (2 + static_cast<double>(products_in(p)) * std::abs(p.alpha)) * 0x1p-149;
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

}  // namespace

std::string label_of(const Problem& p) {
  std::ostringstream label;
  label << label_of(p.shape);
  if (p.alpha != 1 || p.beta != 0) label << ",alpha=" << p.alpha << ",beta=" << p.beta;
  for (const auto& [name, each] : {std::pair{"pad", p.padding}, {"offset", p.offset}}) {
    if (each.a + each.b + each.c == 0) continue;
    label << ',' << name << '=' << each.a << ':' << each.b << ':' << each.c;
  }
  if (!p.inputs.name.empty()) label << ',' << p.inputs.name;
  return label.str();
}

double relative_tolerance(const Problem& p) {
  return p.inputs.exact ? 0 : relative_tolerance(products_in(p));
}

void cublas_answer(const Operands& operands, cudaStream_t stream) {
  const auto& [g, magnitudes, transposed] = operands;
  const Problem p{.shape = {g.m, g.n, g.k}, .transposed = transposed};
  const Extent a = stored_a(p);
  const Extent b = stored_b(p);
  copy_magnitudes(g.a, a.rows, a.cols, g.lda, const_cast<float*>(magnitudes.a), stream);
  copy_magnitudes(g.b, b.rows, b.cols, g.ldb, const_cast<float*>(magnitudes.b), stream);
  copy_magnitudes(g.c, g.m, g.n, g.ldc, magnitudes.c, stream);
  call_cublas(cublas::exact(stream), magnitudes, transposed);
  call_cublas(cublas::exact(stream), g, transposed);
}

Operands declare_operands(Case& c, const Problem& p, double relative,
                          const std::function<SgemmWorkspace>& workspace) {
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
  const Tolerance tolerance{relative, absolute_tolerance(p), magnitudes.c};
  g.c = p.beta == 0 && !p.finite_c ? c.output<float>("C", c_shape, tolerance)
                                   : c.inout<float>("C", c_shape, tolerance, p.inputs.c);
  c.if_read(g.c,
            "reads C although beta is 0, when BLAS lets C hold NaN. Skip that read, or register it "
            "with kernelgate::plain_sgemm, which keeps C finite");
  if (workspace) {
    g.workspace_bytes = workspace(g);
    g.workspace = c.workspace(g.workspace_bytes);
  }
  return {g, magnitudes, p.transposed};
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
