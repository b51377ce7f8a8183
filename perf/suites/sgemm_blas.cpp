// `blas_sgemm` in its four forms, each named by its transa and transb.
#include <kernelgate/blas.hpp>
#include <kernelgate/cublas.hpp>
#include <kernelgate/sgemm.hpp>

#include "sgemm_shapes.hpp"

namespace {

namespace kg = kernelgate;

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
            kg::sgemm(call,
                      {.timed = {},
                       .swept = {kg::suites::cube(1024), kg::suites::cube(4096), {16, 4096, 4096}},
                       .transposed = {.a = transb == CUBLAS_OP_T, .b = transa == CUBLAS_OP_T}})(k);
          }};
}

const kg::Register blas_forms[]{
    blas_form("NN", CUBLAS_OP_N, CUBLAS_OP_N), blas_form("NT", CUBLAS_OP_N, CUBLAS_OP_T),
    blas_form("TN", CUBLAS_OP_T, CUBLAS_OP_N), blas_form("TT", CUBLAS_OP_T, CUBLAS_OP_T)};

}  // namespace
