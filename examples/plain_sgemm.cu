// An SGEMM as tutorials write it. The last line is all that kernelgate needs.
#include <kernelgate/sgemm.hpp>

constexpr int tile = 32;

__global__ void tiled(int M, int N, int K, const float* A, const float* B, float* C) {
  __shared__ float a[tile][tile];
  __shared__ float b[tile][tile];
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  const int row = blockIdx.y * tile + y;
  const int col = blockIdx.x * tile + x;
  float sum = 0;
  for (int start = 0; start < K; start += tile) {
    a[y][x] = row < M && start + x < K ? A[row * K + start + x] : 0;
    b[y][x] = start + y < K && col < N ? B[(start + y) * N + col] : 0;
    __syncthreads();
    for (int k = 0; k < tile; ++k) sum += a[y][k] * b[k][x];
    __syncthreads();
  }
  if (row < M && col < N) C[row * N + col] = sum;
}

void launch_tiled(int M, int N, int K, const float* A, const float* B, float* C) {
  const dim3 blocks((N + tile - 1) / tile, (M + tile - 1) / tile);
  tiled<<<blocks, dim3(tile, tile)>>>(M, N, K, A, B, C);
}

static const kernelgate::Register mine{"sgemm/tiled", kernelgate::plain_sgemm(launch_tiled)};
