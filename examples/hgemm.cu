// FP16 inputs and a library as the reference: a tensor-core GEMM, checked against cublasGemmEx
// and timed in turns with it.
#include <cuda_fp16.h>
#include <mma.h>

#include <cstddef>

#include <kernelgate/cublas.hpp>
#include <kernelgate/kernelgate.hpp>

namespace {

namespace kg = kernelgate;
namespace wmma = nvcuda::wmma;

constexpr int tile = 16;

// Row-major C = A B, summed in FP32. One warp for each tile of C; sizes are multiples of the tile.
__global__ void hgemm(const __half* a, const __half* b, float* c, int n, int k) {
  const std::size_t row = blockIdx.y * tile;
  const std::size_t col = blockIdx.x * tile;
  wmma::fragment<wmma::matrix_a, tile, tile, tile, __half, wmma::row_major> a_tile;
  wmma::fragment<wmma::matrix_b, tile, tile, tile, __half, wmma::row_major> b_tile;
  wmma::fragment<wmma::accumulator, tile, tile, tile, float> sum;
  wmma::fill_fragment(sum, 0.0f);
  for (std::size_t i = 0; i < static_cast<std::size_t>(k); i += tile) {
    wmma::load_matrix_sync(a_tile, a + row * k + i, k);
    wmma::load_matrix_sync(b_tile, b + i * n + col, n);
    wmma::mma_sync(sum, a_tile, b_tile, sum);
  }
  wmma::store_matrix_sync(c + row * n + col, sum, n, wmma::mem_row_major);
}

kg::Setup hgemm_case(int m, int n, int k) {
  return [=](kg::Case& c) {
    auto a = c.input<__half>("A", {m, k});
    auto b = c.input<__half>("B", {k, n});
    // A sum near zero keeps the rounding of all k products, so the tolerance grows with k.
    auto out = c.output<float>("C", {m, n}, {.absolute = 1e-6 * k});
    // cuBLAS is column-major, where the same memory holds C' = B' A'.
    auto with_cublas = [=](cublasHandle_t handle) {
      const float one = 1;
      const float zero = 0;
      kg::cublas::check(cublasGemmEx(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, b, CUDA_R_16F,
                                     n, a, CUDA_R_16F, k, &zero, out, CUDA_R_32F, n,
                                     CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
    };
    c.flops(2.0 * m * n * k);
    c.launch(
        [=](cudaStream_t s) { hgemm<<<dim3(n / tile, m / tile), 32, 0, s>>>(a, b, out, n, k); });
    c.expect([=](cudaStream_t s) { with_cublas(kg::cublas::exact(s)); });
    kg::cublas::reference(c, [=](cudaStream_t s) { with_cublas(kg::cublas::timed(s)); });
  };
}

const kg::Register registration("hgemm/wmma", [](kg::Kernel& k) {
  k.test("16x16x16", hgemm_case(16, 16, 16));
  k.test("48x80x112", hgemm_case(48, 80, 112));
  k.time("2048x2048x2048", hgemm_case(2048, 2048, 2048));
});

}  // namespace
