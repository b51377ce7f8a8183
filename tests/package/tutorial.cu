// An SGEMM as a tutorial has it, with its own main, and with a registration added.
#include <cstdio>

#include <kernelgate/sgemm.hpp>

constexpr int tile = 32;

__global__ void multiply(int m, int n, int k, const float* a, const float* b, float* c) {
  __shared__ float a_tile[tile][tile];
  __shared__ float b_tile[tile][tile + 1];
  const int x = threadIdx.x, y = threadIdx.y;
  const int row = blockIdx.y * tile + y, col = blockIdx.x * tile + x;
  float sum = 0;
  for (int start = 0; start < k; start += tile) {
    a_tile[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0;
    b_tile[x][y] = col < n && start + y < k ? b[(start + y) * n + col] : 0;
    __syncthreads();
    for (int i = 0; i < tile; ++i) sum += a_tile[y][i] * b_tile[x][i];
    __syncthreads();
  }
  if (row < m && col < n) c[row * n + col] = sum;
}

void launch(int m, int n, int k, const float* a, const float* b, float* c) {
  const dim3 blocks((n + tile - 1) / tile, (m + tile - 1) / tile);
  multiply<<<blocks, dim3(tile, tile)>>>(m, n, k, a, b, c);
}

static const kernelgate::Register mine{"sgemm/mine", kernelgate::plain_sgemm(launch)};

float* matrix_from_another_file();

int main() {
  float* data = matrix_from_another_file();
  launch(1, 1, 1, data, data, data);
  std::puts(cudaGetErrorString(cudaDeviceSynchronize()));
}
