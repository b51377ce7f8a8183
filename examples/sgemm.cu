// An SGEMM of your own. The last line gives it every shape and check that kernelgate's own get.
#include <algorithm>
#include <cstdint>

#include <kernelgate/sgemm.hpp>

namespace {

constexpr int threads = 256;

// One thread for each element of C; neighbouring threads read neighbouring elements of B.
__global__ void multiply(kernelgate::SgemmArgs g) {
  const std::int64_t step = std::int64_t{gridDim.x} * threads;
  for (auto i = std::int64_t{blockIdx.x} * threads + threadIdx.x; i < g.m * g.n; i += step) {
    const std::int64_t row = i / g.n;
    const std::int64_t col = i % g.n;
    float sum = 0;
    if (g.alpha != 0) {
      for (std::int64_t k = 0; k < g.k; ++k) sum += g.a[row * g.lda + k] * g.b[k * g.ldb + col];
    }
    // With beta 0, C may hold NaN, which must not reach the result.
    float& c = g.c[row * g.ldc + col];
    c = g.beta == 0 ? g.alpha * sum : g.alpha * sum + g.beta * c;
  }
}

cudaError_t my_sgemm(const kernelgate::SgemmArgs& g, cudaStream_t stream) {
  if (!kernelgate::is_valid(g)) return cudaErrorInvalidValue;
  if (g.m == 0 || g.n == 0) return cudaSuccess;
  const auto blocks = std::min<std::int64_t>((g.m * g.n + threads - 1) / threads, 1 << 20);
  multiply<<<static_cast<unsigned>(blocks), threads, 0, stream>>>(g);
  return cudaGetLastError();
}

const kernelgate::Register mine{"sgemm/mine", kernelgate::sgemm(my_sgemm)};

}  // namespace
