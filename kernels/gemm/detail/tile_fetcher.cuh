// Copies one tile of k after another from A and B into the stages of `pipelined`.
#pragma once

#include "../../ptx/cp_async.cuh"
#include "common.cuh"
#include "tiles.hpp"

namespace kernelgate::kernels {

template <int M, int N, int K>
struct alignas(16) Stage {
  // Transposed. With the padding, the 8 k and 4 rows that a warp copies fall into 32 banks.
  float a[K][M + 4];
  float b[K][N];
};

// Past an edge of C it copies some other row or column, or nothing, since those sums are never
// stored. The one short tile of k comes first, so that the main loop needs no check along k.
// `QuadsOfB` copies B 16 bytes at a time, and needs aligned rows of whole quads.
template <int M, int N, int K, int Threads, bool QuadsOfB>
class TileFetcher {
 public:
  using Stage = kernels::Stage<M, N, K>;
  static constexpr bool in_quads = QuadsOfB;

  __device__ TileFetcher(const SgemmArgs& g, Origin origin, int missing_k) : b_step_(K * g.ldb) {
#pragma unroll
    for (int i = 0; i < a_passes; ++i) {
      const Index row = min(origin.row + a_row() + i * a_pass_rows, g.m - 1);
      a_[i] = g.a + row * g.lda + a_k() - missing_k;
    }
    cols_left_ = static_cast<int>(min(g.n - origin.col, Index{N})) - b_col();
    const Index col = cols_left_ > 0 ? origin.col + b_col() : 0;
#pragma unroll
    for (int i = 0; i < b_passes; ++i) {
      b_[i] = g.b + (b_k() + i * b_pass_k - missing_k) * g.ldb + col;
    }
  }

  // Copies part `part` of `parts` of the next tile. Its first `missing_k` values of k become zeros.
  __device__ void fetch(std::uint32_t stage, bool is_needed, int part, int parts,
                        int missing_k = 0) {
    const auto is_due = [=](int pass) { return pass * parts / (a_passes + b_passes) == part; };
    const auto exists = [=](int k) { return missing_k == 0 || k >= missing_k; };
    const std::uint32_t a = stage + sizeof(float) * (a_k() * (M + 4) + a_row());
    const std::uint32_t b = stage + sizeof(float) * (K * (M + 4) + b_k() * N + b_col());
#pragma unroll
    for (int i = 0; i < a_passes; ++i) {
      if (!is_due(i)) continue;
#pragma unroll
      for (int k = 0; k < K; k += 8) {
        const std::uint32_t target = a + sizeof(float) * (k * (M + 4) + i * a_pass_rows);
        if (is_needed) ptx::cp_async<4>(target, a_[i] + k, exists(a_k() + k) ? 4 : 0);
      }
      a_[i] += K;
    }
#pragma unroll
    for (int i = 0; i < b_passes; ++i) {
      if (!is_due(a_passes + i)) continue;
#pragma unroll
      for (int col = 0; col < N; col += b_copy_floats * b_row_threads) {
        constexpr int bytes = b_copy_floats * sizeof(float);
        const std::uint32_t target = b + sizeof(float) * (i * b_pass_k * N + col);
        if (is_needed && (repeats_a_column || col < cols_left_)) {
          ptx::cp_async<bytes>(target, b_[i] + col, exists(b_k() + i * b_pass_k) ? bytes : 0);
        }
      }
      b_[i] += b_step_;
    }
  }

 private:
  static constexpr bool repeats_a_column = QuadsOfB && M * N > largest_checked_tile;
  static constexpr int a_pass_rows = Threads / 8;
  static constexpr int a_passes = M / a_pass_rows;
  static constexpr int b_copy_floats = QuadsOfB ? 4 : 1;
  static constexpr int b_row_threads = N / 4;
  static constexpr int b_pass_k = Threads / b_row_threads;
  static constexpr int b_passes = K / b_pass_k;
  static_assert(K % 8 == 0 && M % a_pass_rows == 0, "the threads copy A in whole passes");
  static_assert(Threads % b_row_threads == 0 && K % b_pass_k == 0,
                "the threads copy B in whole passes");

  __device__ static int a_row() { return threadIdx.x / 8; }
  __device__ static int a_k() { return threadIdx.x % 8; }
  __device__ static int b_k() { return threadIdx.x / b_row_threads; }
  __device__ static int b_col() { return threadIdx.x % b_row_threads * b_copy_floats; }

  const float* a_[a_passes];
  const float* b_[b_passes];
  Index b_step_;
  int cols_left_;
};

}  // namespace kernelgate::kernels
