// GEMMs of every type and layout: right ones under "gemm/", and wrong or misregistered ones.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <mma.h>

#include <cstddef>
#include <type_traits>

#include <kernelgate/sgemm.hpp>

namespace kernelgate::faults {
namespace {

namespace wmma = nvcuda::wmma;
using bf16 = __nv_bfloat16;

constexpr int side = 16;

struct Way {
  bool column_major = false;
  bool b_transposed = false;
  bool truncates_to_tf32 = false;
  int longest_k = 1 << 30;  // a longer sum loses its last term
};

template <class Sum, class AB, class C>
__global__ void loops(Way way, int m, int n, int k, float alpha, const AB* a, const AB* b,
                      float beta, C* c) {
  const int row = blockIdx.y * side + threadIdx.y;
  const int col = blockIdx.x * side + threadIdx.x;
  if (row >= m || col >= n) return;
  const unsigned kept_bits = way.truncates_to_tf32 ? 0xFFFFE000U : ~0U;
  const auto factor = [=](float x) { return __uint_as_float(__float_as_uint(x) & kept_bits); };
  float sum = 0;
  for (int i = 0; i < (k > way.longest_k ? k - 1 : k); ++i) {
    const float x = a[way.column_major ? i * m + row : row * k + i];
    const float y = b[way.column_major != way.b_transposed ? col * k + i : i * n + col];
    sum = static_cast<Sum>(sum + factor(x) * factor(y));
  }
  C& result = c[way.column_major ? col * m + row : row * n + col];
  result = static_cast<C>(alpha * sum + beta * static_cast<float>(result));
}

dim3 tiles_of(int m, int n) { return dim3((n + side - 1) / side, (m + side - 1) / side); }

template <class AB, class C, class Sum = float, class Scalar = float>
auto looping(Way way = {}) {
  return [=](int m, int n, int k, Scalar alpha, const AB* a, const AB* b, Scalar beta, C* c,
             cudaStream_t stream) {
    loops<Sum><<<tiles_of(m, n), dim3(side, side), 0, stream>>>(
        way, m, n, k, static_cast<float>(alpha), a, b, static_cast<float>(beta), c);
  };
}

// A warp for each tile of C. B is stored transposed.
template <class AB, class Factor, int Depth, class C>
__device__ void multiply_tile(const AB* a, const AB* b, C* c, int n, int k) {
  const int row = blockIdx.y * side;
  const int col = blockIdx.x * side;
  wmma::fragment<wmma::matrix_a, side, side, Depth, Factor, wmma::row_major> a_tile;
  wmma::fragment<wmma::matrix_b, side, side, Depth, Factor, wmma::col_major> b_tile;
  wmma::fragment<wmma::accumulator, side, side, Depth, C> sum;
  wmma::fill_fragment(sum, static_cast<C>(0.0F));
  for (int i = 0; i < k; i += Depth) {
    wmma::load_matrix_sync(a_tile, a + row * k + i, k);
    wmma::load_matrix_sync(b_tile, b + col * k + i, k);
    wmma::mma_sync(sum, a_tile, b_tile, sum);
  }
  wmma::store_matrix_sync(c + row * n + col, sum, n, wmma::mem_row_major);
}

template <class AB, class C>
__global__ void tiles(const AB* a, const AB* b, C* c, int n, int k) {
  if constexpr (std::is_same_v<AB, __half>) {
    multiply_tile<AB, AB, side>(a, b, c, n, k);
  } else {
#if __CUDA_ARCH__ >= 800
    multiply_tile<AB, wmma::precision::tf32, 8>(a, b, c, n, k);
#endif
  }
}

template <class AB, class C, class Size = int>
cudaError_t on_tensor_cores(AB* a, AB* b, C* c, Size m, Size n, Size k) {
  cudaFuncAttributes compiled{};
  check(cudaFuncGetAttributes(&compiled, tiles<AB, C>));
  if (std::is_same_v<AB, float> && compiled.ptxVersion < 80) return cudaErrorNotSupported;
  tiles<<<tiles_of(static_cast<int>(m), static_cast<int>(n)), 32>>>(a, b, c, static_cast<int>(n),
                                                                    static_cast<int>(k));
  return cudaGetLastError();
}

void sizes_first(unsigned m, unsigned n, unsigned k, const bf16* a, const bf16* b, float* c) {
  looping<bf16, float>()(m, n, k, 1, a, b, 0, c, nullptr);
}

template <class F>
Register gemm(const std::string& name, F launcher, SgemmOptions options = {}) {
  options.timed = {{256, 384, 512}};
  return {name, plain_gemm(launcher, options)};
}

SgemmOptions whole_tiles(Precision precision = Precision::fp32) {
  return {.multiple_of = {side, side, side}, .transposed = {.b = true}, .precision = precision};
}

const Register gemms[]{
    gemm("gemm/float_columns", looping<float, float>({.column_major = true}),
         {.column_major = true}),
    gemm("gemm/half", looping<__half, __half, float, __half>()),
    gemm("gemm/half_sums", looping<__half, __half, __half>({.column_major = true}),
         {.precision = Precision::fp16, .column_major = true}),
    gemm("gemm/bf16",
         looping<bf16, bf16, float, bf16>({.column_major = true, .b_transposed = true}),
         {.transposed = {.b = true}, .column_major = true}),
    gemm("gemm/bf16_to_float", sizes_first),
    gemm("gemm/wmma", on_tensor_cores<__half, float, std::size_t>, whole_tiles()),
    gemm("gemm/wmma_half_sums", on_tensor_cores<__half, __half>, whole_tiles(Precision::fp16)),
    gemm("gemm/wmma_tf32", on_tensor_cores<float, float>, whole_tiles(Precision::tf32)),

    gemm("is_column_major", looping<float, float>({.column_major = true})),
    gemm("is_row_major", looping<bf16, bf16>(), {.column_major = true}),
    gemm("has_b_transposed", on_tensor_cores<__half, float>, {.multiple_of = {side, side, side}}),
    gemm("is_tf32", looping<float, float>({.truncates_to_tf32 = true})),
    gemm("is_tf32_in_columns",
         looping<float, float>({.column_major = true, .truncates_to_tf32 = true})),
    gemm("sums_in_half", on_tensor_cores<__half, __half>, whole_tiles()),
    gemm("loses_a_deep_term", looping<float, float>({.longest_k = 4000})),
    gemm("loses_a_half_term", looping<__half, __half, __half>({.longest_k = 4000}),
         {.precision = Precision::fp16}),
};

}  // namespace
}  // namespace kernelgate::faults
