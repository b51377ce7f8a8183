#include "convert.hpp"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

namespace kernelgate::gemm {
namespace {

constexpr int blocks = 1024;
constexpr int threads = 256;

template <class T>
__device__ T& element_at(const StoredMatrix& matrix, Index i) {
  return static_cast<T*>(matrix.data)[i / matrix.cols * matrix.ld + i % matrix.cols];
}

__device__ float load(const StoredMatrix& matrix, Index i) {
  if (matrix.type == Element::f16) return __half2float(element_at<__half>(matrix, i));
  if (matrix.type == Element::bf16) return __bfloat162float(element_at<__nv_bfloat16>(matrix, i));
  return element_at<float>(matrix, i);
}

__device__ void store(const StoredMatrix& matrix, Index i, float value) {
  if (matrix.type == Element::f16) element_at<__half>(matrix, i) = __float2half(value);
  if (matrix.type == Element::bf16) element_at<__nv_bfloat16>(matrix, i) = __float2bfloat16(value);
  if (matrix.type == Element::f32) element_at<float>(matrix, i) = value;
}

__global__ void widen_kernel(StoredMatrix source, Signs signs, float* target) {
  const Index count = source.rows * source.cols;
  for (Index i = Index{blockIdx.x} * threads + threadIdx.x; i < count; i += blocks * threads) {
    const float value = load(source, i);
    target[i] = signs == Signs::kept ? value : fabsf(value);
  }
}

__global__ void answer_kernel(const float* sums, float beta, StoredMatrix c, float weight,
                              float* scale) {
  const Index count = c.rows * c.cols;
  for (Index i = Index{blockIdx.x} * threads + threadIdx.x; i < count; i += blocks * threads) {
    const float added = beta == 0 ? 0 : beta * load(c, i);
    scale[i] += weight * (fabsf(sums[i]) + fabsf(added));
    store(c, i, sums[i]);
  }
}

}  // namespace

void widen(StoredMatrix source, Signs signs, float* target, cudaStream_t stream) {
  widen_kernel<<<blocks, threads, 0, stream>>>(source, signs, target);
  check(cudaGetLastError());
}

void store_answer(const float* sums, float beta, StoredMatrix c, float weight, float* scale,
                  cudaStream_t stream) {
  answer_kernel<<<blocks, threads, 0, stream>>>(sums, beta, c, weight, scale);
  check(cudaGetLastError());
}

}  // namespace kernelgate::gemm
