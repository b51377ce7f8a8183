// SGEMMs as tutorials write them, with and without their usual faults.
#include <cstdio>
#include <cstdlib>

#include "planted.cuh"

namespace kernelgate::faults {
namespace {

enum class Slip { none, reads_past_a, stale_shared, transposes, accumulates, swaps_m_and_n };

__global__ void __launch_bounds__(tile* tile)
    tutorial(Slip slip, int M, int N, int K, float alpha, const float* A, const float* B,
             float beta, float* C) {
  __shared__ float a[tile][tile];
  __shared__ float b[tile][tile];
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  const int row = blockIdx.y * tile + y;
  const int col = blockIdx.x * tile + x;
  float sum = 0;
  for (int start = 0; start < K; start += tile) {
    // Both faults count on the zeros in b to cancel whatever lands in a.
    if (row < M && (start + x < K || slip == Slip::reads_past_a)) {
      a[y][x] = A[row * K + start + x];
    } else if (slip != Slip::stale_shared) {
      a[y][x] = 0;
    }
    b[y][x] = start + y < K && col < N ? B[(start + y) * N + col] : 0;
    __syncthreads();
    for (int k = 0; k < tile; ++k) sum += a[y][k] * b[k][x];
    __syncthreads();
  }
  if (row >= M || col >= N) return;
  float& c = slip == Slip::transposes ? C[col * M + row] : C[row * N + col];
  c = alpha * sum + (slip == Slip::accumulates ? 1 : beta) * c;
}

void launch(Slip slip, int M, int N, int K, float alpha, const float* A, const float* B, float beta,
            float* C, cudaStream_t stream = nullptr) {
  dim3 blocks(tiles_in(N), tiles_in(M));
  if (slip == Slip::swaps_m_and_n) std::swap(blocks.x, blocks.y);
  tutorial<<<blocks, dim3(tile, tile), 0, stream>>>(slip, M, N, K, alpha, A, B, beta, C);
}

Register plain(const std::string& name, Slip slip, const SgemmOptions& options = {}) {
  const auto launcher = [=](int M, int N, int K, const float* A, const float* B, float* C) {
    launch(slip, M, N, K, 1, A, B, 0, C);
  };
  return {name, plain_sgemm(launcher, options)};
}

cudaError_t sizes_last(float* A, float* B, float* C, std::size_t M, std::size_t N, std::size_t K,
                       cudaStream_t stream) {
  launch(Slip::none, static_cast<int>(M), static_cast<int>(N), static_cast<int>(K), 1, A, B, 0, C,
         stream);
  return cudaGetLastError();
}

void with_scalars(int M, int N, int K, float alpha, float* A, float* B, float beta, float* C) {
  launch(Slip::none, M, N, K, alpha, A, B, beta, C);
  cudaDeviceSynchronize();
}

void exits(int, int, int, const float*, const float*, float*) {
  std::fputs("CUDA error at tutorial.cu:12\n", stderr);
  std::exit(1);
}

const Register tutorials[]{
    plain("plain/sizes_first", Slip::none),
    {"plain/sizes_last", plain_sgemm(sizes_last)},
    {"plain/with_scalars", plain_sgemm(with_scalars)},
    plain("plain/whole_tiles", Slip::reads_past_a, {.multiple_of = {1, 1, tile}}),
    plain("plain/square", Slip::swaps_m_and_n, {.square_only = true}),
    plain("plain/untested", Slip::none, {.timed = {{100, 90, 80}}, .tested = false}),
    plain("reads_past_a", Slip::reads_past_a),
    plain("stale_shared", Slip::stale_shared),
    plain("transposes", Slip::transposes),
    plain("accumulates", Slip::accumulates),
    plain("swaps_m_and_n", Slip::swaps_m_and_n),
    {"exits", plain_sgemm(exits)},
};

// The faults below lie in the case, not in the kernel.
__global__ void doubles(const float* x, float* y, int count, int wrong_one) {
  for (int i = threadIdx.x; i < count; i += blockDim.x) y[i] = i == wrong_one ? 9 : 2 * x[i];
}

template <class Extent>
Setup doubling(Extent extent, int count, int wrong_one = -1, Tolerance tolerance = {}) {
  return [=](Case& c) {
    const float* x = c.input<float>("x", extent);
    float* y = c.output<float>("y", extent, tolerance);
    c.launch([=] { doubles<<<1, 64>>>(x, y, count, wrong_one); });
    c.expect([=] { doubles<<<1, 64>>>(x, y, count, -1); });
  };
}

Setup without_answer(const std::string& why) {
  return [=](Case& c) {
    const float* x = c.input<float>("x", shape(48));
    float* y = c.output<float>("y", shape(48));
    c.launch([=] { doubles<<<1, 64>>>(x, y, 48, 0); });
    if (!why.empty()) c.unchecked(why);
  };
}

void add_cases(Kernel& k) {
  k.test("coordinates", doubling(shape(2, 3, 8), 48, 37));
  k.test("three_numbers", doubling(Layout{2, 3, 8}, 48));
  k.test("three_numbers_descending", doubling(Layout{2, 8, 3}, 48));
  k.test("loose", doubling(shape(48), 48, -1, {.absolute = 5}));
  k.test("loose_and_wrong", doubling(shape(48), 48, 0, {.absolute = 50}));
  k.test("no_expect", without_answer(""));
  k.test("unchecked", without_answer("its order is random"));
  k.test("tight", doubling(shape(48), 48, -1, close));
}

const Register cases{"doubles", add_cases};

}  // namespace
}  // namespace kernelgate::faults
