// Four neighbouring floats as one 16-byte access, or one by one where edge or alignment forbid it.
#pragma once

#include "common.cuh"

namespace kernelgate::kernels {

// Whether every fourth column of every row starts on a multiple of 16 bytes.
__host__ __device__ inline bool has_aligned_quads(const float* matrix, Index ld) {
  return reinterpret_cast<std::uintptr_t>(matrix) % 16 == 0 && ld % 4 == 0;
}

// Whether these lines lie in rows of aligned quads with nothing left over.
__host__ __device__ inline bool has_whole_quads(const Lines& lines, bool along_k, Index k) {
  return has_aligned_quads(lines.first, along_k ? lines.line_step | k : lines.k_step | lines.count);
}

__device__ inline float4& quad_at(float* first) { return *reinterpret_cast<float4*>(first); }

__device__ inline const float4& quad_at(const float* first) {
  return *reinterpret_cast<const float4*>(first);
}

// `k` and `col` are multiples of 4.
__device__ inline float4 load_a_quad(const SgemmArgs& g, Index row, Index k) {
  if (has_aligned_quads(g.a, g.lda) && row < g.m && k + 4 <= g.k) {
    return quad_at(g.a + row * g.lda + k);
  }
  return {load_a(g, row, k), load_a(g, row, k + 1), load_a(g, row, k + 2), load_a(g, row, k + 3)};
}

__device__ inline float4 load_b_quad(const SgemmArgs& g, Index k, Index col) {
  if (has_aligned_quads(g.b, g.ldb) && k < g.k && col + 4 <= g.n) {
    return quad_at(g.b + k * g.ldb + col);
  }
  return {load_b(g, k, col), load_b(g, k, col + 1), load_b(g, k, col + 2), load_b(g, k, col + 3)};
}

__device__ inline void store_c_quad(const SgemmArgs& g, Index row, Index col, const float* sums) {
  if (!has_aligned_quads(g.c, g.ldc) || row >= g.m || col + 4 > g.n) {
#pragma unroll
    for (int i = 0; i < 4; ++i) store_c(g, row, col + i, sums[i]);
    return;
  }
  float4& c = quad_at(g.c + row * g.ldc + col);
  float4 result{g.alpha * sums[0], g.alpha * sums[1], g.alpha * sums[2], g.alpha * sums[3]};
  if (g.beta != 0) {
    const float4 old = c;
    result = {result.x + g.beta * old.x, result.y + g.beta * old.y, result.z + g.beta * old.z,
              result.w + g.beta * old.w};
  }
  c = result;
}

// Copies four aligned floats into registers.
__device__ inline void read_quad(float* registers, const float* source) {
  const float4 quad = quad_at(source);
  registers[0] = quad.x;
  registers[1] = quad.y;
  registers[2] = quad.z;
  registers[3] = quad.w;
}

}  // namespace kernelgate::kernels
