// How `gemv` divides a product among its blocks.
#pragma once

#include <algorithm>

#include "transposable_args.hpp"

namespace kernelgate::kernels {

// `gemv` takes the operand with more lines as its matrix, and the other as its vectors.
__host__ __device__ inline bool a_is_gemv_matrix(const TransposableArgs& g) { return g.m >= g.n; }

__host__ __device__ inline Lines gemv_matrix(const TransposableArgs& g) {
  return a_is_gemv_matrix(g) ? rows_of_a(g) : columns_of_b(g);
}

__host__ __device__ inline Lines gemv_vectors(const TransposableArgs& g) {
  return a_is_gemv_matrix(g) ? columns_of_b(g) : rows_of_a(g);
}

// Whether each line of the matrix is contiguous.
inline bool gemv_is_along_k(const TransposableArgs& g) {
  return a_is_gemv_matrix(g) ? !g.transposed.a : g.transposed.b;
}

__host__ __device__ constexpr int largest_gemv_group(bool along_k) { return along_k ? 4 : 8; }

// How many vectors share one pass over the matrix: one, or an even number.
inline int gemv_group(const TransposableArgs& g) {
  const auto count = std::min<Index>(gemv_vectors(g).count, largest_gemv_group(gemv_is_along_k(g)));
  return count <= 1 ? 1 : static_cast<int>(count + count % 2);
}

struct GemvBlock {
  int lines;  // of the matrix
  int most_threads;
  int threads_per_sm;  // caps the registers
  int batch;           // steps of k whose loads are in flight together
};

// More vectors take more registers.
__host__ __device__ constexpr GemvBlock gemv_block(bool along_k, int group) {
  if (!along_k)
    return {.lines = 32,
            .most_threads = 512,
            .threads_per_sm = 512,
            .batch = group == 1   ? 16
                     : group <= 4 ? 8
                                  : 4};
  if (group == 1) return {.lines = 4, .most_threads = 128, .threads_per_sm = 1024, .batch = 2};
  return {.lines = 8, .most_threads = 128, .threads_per_sm = 512, .batch = 1};
}

constexpr int fewest_gemv_threads = 128;

// Where an SM gets several blocks they are smaller, so that one loads while another ends.
inline int gemv_threads(const GemvBlock& block, Index blocks_for_an_sm) {
  if (blocks_for_an_sm > 2) return fewest_gemv_threads;
  return std::max(block.most_threads / static_cast<int>(blocks_for_an_sm), fewest_gemv_threads);
}

}  // namespace kernelgate::kernels
