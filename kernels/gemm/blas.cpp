#include <kernelgate/blas.hpp>

#include "detail/launchers.hpp"

namespace kernelgate {
namespace {

bool is_operation(cublasOperation_t op) {
  return op == CUBLAS_OP_N || op == CUBLAS_OP_T || op == CUBLAS_OP_C;
}

cublasStatus_t blas_status(cudaError_t status) {
  switch (status) {
    case cudaSuccess:
      return CUBLAS_STATUS_SUCCESS;
    case cudaErrorInvalidValue:
      return CUBLAS_STATUS_INVALID_VALUE;
    case cudaErrorMemoryAllocation:
      return CUBLAS_STATUS_ALLOC_FAILED;
    case cudaErrorNotSupported:
    case cudaErrorNoKernelImageForDevice:
      return CUBLAS_STATUS_ARCH_MISMATCH;
    default:
      return CUBLAS_STATUS_EXECUTION_FAILED;
  }
}

}  // namespace

BlasHandle::BlasHandle(cudaStream_t stream) : stream_(stream) {
  cudaMemPoolProps properties{};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location.type = cudaMemLocationTypeDevice;
  if (cudaGetDevice(&properties.location.id) != cudaSuccess) return;
  if (cudaMemPoolCreate(&pool_, &properties) != cudaSuccess) {
    cudaGetLastError();  // or the caller's next launch would report it
    return;
  }
  // By default a pool gives its memory back at each synchronisation.
  std::uint64_t kept_bytes = UINT64_MAX;
  cudaMemPoolSetAttribute(pool_, cudaMemPoolAttrReleaseThreshold, &kept_bytes);
}

BlasHandle::~BlasHandle() {
  if (pool_ != nullptr) cudaMemPoolDestroy(pool_);
}

cublasStatus_t blas_sgemm(const BlasHandle& handle, cublasOperation_t transa,
                          cublasOperation_t transb, std::int64_t m, std::int64_t n, std::int64_t k,
                          const float* alpha, const float* a, std::int64_t lda, const float* b,
                          std::int64_t ldb, const float* beta, float* c, std::int64_t ldc) {
  if (!is_operation(transa) || !is_operation(transb) || alpha == nullptr || beta == nullptr) {
    return CUBLAS_STATUS_INVALID_VALUE;
  }
  // A column-major matrix is its own transpose in row-major order, and (A B)' = B' A'.
  kernels::TransposableArgs g{{n, m, k, *alpha, b, ldb, a, lda, *beta, c, ldc},
                              {.a = transb != CUBLAS_OP_N, .b = transa != CUBLAS_OP_N}};
  if (!is_valid(g)) return CUBLAS_STATUS_INVALID_VALUE;
  if (m == 0 || n == 0) return CUBLAS_STATUS_SUCCESS;
  if (handle.pool() == nullptr) return CUBLAS_STATUS_NOT_INITIALIZED;

  // An error that the caller left unread would pass for that of a launch.
  cudaGetLastError();
  g.workspace_bytes = g.alpha == 0 ? 0 : kernels::auto_workspace_with_transposes(g);
  if (g.workspace_bytes != 0 &&
      cudaMallocFromPoolAsync(&g.workspace, g.workspace_bytes, handle.pool(), handle.stream()) !=
          cudaSuccess) {
    // Reading the error clears it, or the next launch would report it as its own.
    if (const cudaError_t refused = cudaGetLastError(); refused != cudaErrorMemoryAllocation)
      return blas_status(refused);
    g.workspace_bytes = 0;  // a full card gets a slower plan
  }
  if (g.workspace_bytes == 0) return blas_status(kernels::auto_with_transposes(g, handle.stream()));
  const cudaError_t launched = kernels::auto_with_transposes(g, handle.stream());
  const cudaError_t freed = cudaFreeAsync(g.workspace, handle.stream());
  return blas_status(launched != cudaSuccess ? launched : freed);
}

}  // namespace kernelgate
