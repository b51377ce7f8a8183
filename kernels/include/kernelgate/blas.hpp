// `sgemm_auto` behind cublasSgemm's arguments. Link kernelgate::kernels; cuBLAS is not needed.
//   BlasHandle handle;
//   blas_sgemm(handle, CUBLAS_OP_T, CUBLAS_OP_N, m, n, k, &alpha, a, lda, b, ldb, &beta, c, ldc);
#pragma once

#include <cublas_v2.h>

#include <cstdint>

namespace kernelgate {

// Belongs to the device that is current when it is made. It keeps the workspace in a stream-ordered
// memory pool, so no call synchronises, and a graph that captures one allocates its own.
class BlasHandle {
 public:
  explicit BlasHandle(cudaStream_t stream = nullptr);
  ~BlasHandle();
  BlasHandle(const BlasHandle&) = delete;
  BlasHandle& operator=(const BlasHandle&) = delete;

  void set_stream(cudaStream_t stream) { stream_ = stream; }
  [[nodiscard]] cudaStream_t stream() const { return stream_; }
  [[nodiscard]] cudaMemPool_t pool() const { return pool_; }  // null where none could be made

 private:
  cudaStream_t stream_;
  cudaMemPool_t pool_ = nullptr;
};

// Column-major C = alpha op(A) op(B) + beta C, with alpha and beta on the host. Bad arguments give
// CUBLAS_STATUS_INVALID_VALUE and launch nothing. A transposed operand needs sm_80, and a card
// without memory pools gives CUBLAS_STATUS_NOT_INITIALIZED.
cublasStatus_t blas_sgemm(const BlasHandle& handle, cublasOperation_t transa,
                          cublasOperation_t transb, std::int64_t m, std::int64_t n, std::int64_t k,
                          const float* alpha, const float* a, std::int64_t lda, const float* b,
                          std::int64_t ldb, const float* beta, float* c, std::int64_t ldc);

}  // namespace kernelgate
