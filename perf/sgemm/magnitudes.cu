#include "magnitudes.hpp"

#include <kernelgate/kernelgate.hpp>

namespace kernelgate::gemm {
namespace {

__global__ void magnitudes(const float* source, Index rows, Index cols, Index ld, float* target) {
  const Index step = Index{gridDim.x} * blockDim.x;
  for (Index i = Index{blockIdx.x} * blockDim.x + threadIdx.x; i < rows * cols; i += step) {
    target[i] = fabsf(source[i / cols * ld + i % cols]);
  }
}

}  // namespace

void copy_magnitudes(const float* source, Index rows, Index cols, Index ld, float* target,
                     cudaStream_t stream) {
  magnitudes<<<1024, 256, 0, stream>>>(source, rows, cols, ld, target);
  check(cudaGetLastError());
}

}  // namespace kernelgate::gemm
