// An 8x8 register tile, which needs about 96 registers a thread. It is compiled, never launched.
#ifndef BLOCKS_PER_SM
#define BLOCKS_PER_SM 1  // 4 leaves a thread 64 registers, so the tile spills
#endif
#ifndef SHARED_BYTES
#define SHARED_BYTES 0
#endif
#ifdef NO_BOUNDS
#define BOUNDS
#else
#define BOUNDS __launch_bounds__(256, BLOCKS_PER_SM)
#endif

namespace {

template <int Tile>
__global__ void BOUNDS outer_products(const float* a, const float* b, float* c, int depth) {
  asm volatile("// dynamic shared bytes: %0" ::"n"(SHARED_BYTES));
  float sums[Tile * Tile] = {};
#pragma unroll 1
  for (int k = 0; k < depth; ++k) {
    const int first = (k * blockDim.x + threadIdx.x) * Tile;
#pragma unroll
    for (int i = 0; i < Tile * Tile; ++i) sums[i] += a[first + i / Tile] * b[first + i % Tile];
  }
#pragma unroll
  for (int i = 0; i < Tile * Tile; ++i) c[threadIdx.x * Tile * Tile + i] = sums[i];
}

}  // namespace

void launch_outer_products(const float* a, const float* b, float* c, int depth) {
  outer_products<8><<<1, 256, SHARED_BYTES>>>(a, b, c, depth);
}
