// `blas_sgemm` in its four forms, each named by its transa and transb.
#include <cmath>

#include <kernelgate/blas.hpp>
#include <kernelgate/cublas.hpp>
#include <kernelgate/sgemm.hpp>

#include "sgemm_shapes.hpp"

namespace {

namespace kg = kernelgate;

double nan_in_some_rows(kg::Index row, kg::Index col, double random) {
  return row % 3 == 1 && col == 1 ? NAN : random;
}

kg::Register blas_form(const std::string& name, cublasOperation_t transa,
                       cublasOperation_t transb) {
  // The cases are row-major, so their B is the first operand of the column-major call.
  const auto call = [=](const kg::SgemmArgs& g, cudaStream_t stream) {
    static kg::BlasHandle handle;
    handle.set_stream(stream);
    const cublasStatus_t status = kg::blas_sgemm(handle, transa, transb, g.n, g.m, g.k, &g.alpha,
                                                 g.b, g.ldb, g.a, g.lda, &g.beta, g.c, g.ldc);
    if (status == CUBLAS_STATUS_ARCH_MISMATCH || status == CUBLAS_STATUS_NOT_INITIALIZED)
      return cudaErrorNotSupported;
    kg::cublas::check(status);
    return cudaSuccess;
  };
  return {"sgemm_blas/" + name, [=](kg::Kernel& k) {
            k.source("kernels/gemm/blas.cpp");
            const kg::Transposed form{.a = transb == CUBLAS_OP_T, .b = transa == CUBLAS_OP_T};
            kg::sgemm(call,
                      {.timed = {},
                       .swept = {kg::suites::cube(1024), kg::suites::cube(4096), {16, 4096, 4096}},
                       .transposed = form})(k);
            // Large enough that `tensor_split` has its fallback kernel queued behind it.
            kg::sgemm(call, {.timed = {},
                             .swept = {{2045, 2043, 769}},
                             .timed_a = nan_in_some_rows,
                             .tested = false,
                             .prefix = "nan/",
                             .transposed = form})(k);
          }};
}

const kg::Register blas_forms[]{
    blas_form("NN", CUBLAS_OP_N, CUBLAS_OP_N), blas_form("NT", CUBLAS_OP_N, CUBLAS_OP_T),
    blas_form("TN", CUBLAS_OP_T, CUBLAS_OP_N), blas_form("TT", CUBLAS_OP_T, CUBLAS_OP_T)};

}  // namespace
