// What every rung shares: argument checks, the grid of tiles, and the final alpha and beta.
#pragma once

#include <climits>
#include <cstdint>

#include "transposable_args.hpp"

namespace kernelgate::kernels {

// Calls `launch` only for valid arguments and a C that has elements. With alpha 0 it passes k 0,
// so that no kernel reads A or B.
template <class Args, class Launch>
cudaError_t checked(Args g, Launch launch) {
  if (!is_valid(g)) return cudaErrorInvalidValue;
  if (g.m == 0 || g.n == 0) return cudaSuccess;
  if (g.alpha == 0 || g.k == 0) {
    g.alpha = 0;
    g.k = 0;
  }
  return launch(g);
}

inline bool has_workspace(const SgemmArgs& g, std::size_t bytes) {
  if (bytes == 0) return true;
  return g.workspace != nullptr && reinterpret_cast<std::uintptr_t>(g.workspace) % 256 == 0 &&
         g.workspace_bytes >= bytes;
}

// One block for each tile of C, all along grid.x, because grid.y stops at 65,535.
inline cudaError_t launch_tiles(void (*kernel)(SgemmArgs), int tile_m, int tile_n, dim3 threads,
                                const SgemmArgs& args, cudaStream_t stream) {
  return checked(args, [&](const SgemmArgs& g) {
    const Index tiles = ceil_div(g.m, tile_m) * ceil_div(g.n, tile_n);
    if (tiles > INT_MAX) return cudaErrorInvalidValue;
    kernel<<<static_cast<unsigned>(tiles), threads, 0, stream>>>(g);
    return cudaGetLastError();
  });
}

struct Origin {
  Index row;
  Index col;
};

// Where a tile starts in C.
__device__ inline Origin tile_origin(const SgemmArgs& g, int tile_m, int tile_n,
                                     unsigned tile = blockIdx.x) {
  const auto across = static_cast<unsigned>(ceil_div(g.n, tile_n));
  return {Index{tile / across} * tile_m, Index{tile % across} * tile_n};
}

// Past the matrix these give 0, which adds nothing to a sum.
__device__ inline float load_a(const SgemmArgs& g, Index row, Index k) {
  return row < g.m && k < g.k ? g.a[row * g.lda + k] : 0.0f;
}

__device__ inline float load_b(const SgemmArgs& g, Index k, Index col) {
  return k < g.k && col < g.n ? g.b[k * g.ldb + col] : 0.0f;
}

// With beta 0, C may hold NaN and must not be read.
__device__ inline void store_c(const SgemmArgs& g, Index row, Index col, float sum) {
  if (row >= g.m || col >= g.n) return;
  float& c = g.c[row * g.ldc + col];
  c = g.beta == 0 ? g.alpha * sum : g.alpha * sum + g.beta * c;
}

// The same for several results, which hold alpha already. All of C is read before any is written,
// or each row would wait for the one before.
template <int Rows, class Exists>
__device__ __forceinline__ void store_column(float* c, Index step, float beta,
                                             float (&results)[Rows], Exists exists) {
  if (beta != 0) {
#pragma unroll
    for (int i = 0; i < Rows; ++i) {
      if (exists(i)) results[i] += beta * c[i * step];
    }
  }
#pragma unroll
  for (int i = 0; i < Rows; ++i) {
    if (exists(i)) c[i * step] = results[i];
  }
}

}  // namespace kernelgate::kernels
