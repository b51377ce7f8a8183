// The last step of the split rungs: undoes the scaling, or redoes the sums on CUDA cores.
#pragma once

#include "split_format.cuh"

namespace kernelgate::kernels::split {

// A warp holds Down x Across fragments of 16 x 8 sums. Of each, a thread has two neighbouring
// columns in two rows that lie 8 apart. `first` is the element of its sums[0][0][0].
template <int Down, int Across>
class Fragments {
 public:
  using Sums = float[Down][Across][4];

  __device__ explicit Fragments(Origin warp)
      : first_{warp.row + threadIdx.x % 32 / 4, warp.col + threadIdx.x % 4 * 2} {}

  template <class Args>
  __device__ void finish(const Args& g, const Operands& packed, Sums& sums) const {
    const Mask untrusted = unscale(packed, sums);
    // A sum that is small by chance, as under a peaked softmax, should not cost the whole tile.
    if (__all_sync(~0U, __popcll(untrusted) <= 3)) {
      recompute_each(g, untrusted, sums);
    } else {
      recompute_all(g, sums);
    }
    store(g, sums);
  }

 private:
  // Bit n stands for sums[n / 4 / Across][n / 4 % Across][n % 4].
  using Mask = unsigned long long;
  static_assert(Down * Across * 4 <= 64, "a mask has a bit for each of a thread's sums");

  __device__ Index row(int i, int half) const { return first_.row + 16 * i + 8 * half; }
  __device__ Index col(int j, int half) const { return first_.col + 8 * j + half; }

  __device__ static float power_of_two(int exponent) {
    return __int_as_float((exponent + 127) << 23);
  }

  // Returns the sums for which the split was not exact enough.
  __device__ Mask unscale(const Operands& packed, Sums& sums) const {
    Mask untrusted = 0;
#pragma unroll
    for (int i = 0; i < Down; ++i) {
#pragma unroll
      for (int j = 0; j < Across; ++j) {
#pragma unroll
        for (int e = 0; e < 4; ++e) {
          const Line a = packed.a.lines[row(i, e / 2)];
          const Line b = packed.b.lines[col(j, e % 2)];
          float& sum = sums[i][j][e];
          const bool trusted = fabsf(sum) >= a.least_trusted_sum + b.least_trusted_sum;
          if (!trusted) untrusted |= Mask{1} << ((i * Across + j) * 4 + e);
          // In two halves, as the whole factor may lie outside FP32 while the result does not.
          const int exponent = -(a.exponent + b.exponent);
          sum = sum * power_of_two(exponent >> 1) * power_of_two(exponent - (exponent >> 1));
        }
      }
    }
    return untrusted;
  }

  // The whole warp shares each of these sums along k.
  template <class Args>
  __device__ void recompute_each(const Args& g, Mask untrusted, Sums& sums) const {
    const Lines a = rows_of_a(g);
    const Lines b = columns_of_b(g);
    const int lane = threadIdx.x % 32;
    while (const unsigned waiting = __ballot_sync(~0U, untrusted != 0)) {
      const int owner = __ffs(waiting) - 1;
      const int mine = __ffsll(untrusted) - 1;
      const Index r = min(__shfl_sync(~0U, row(mine / 4 / Across, mine % 4 / 2), owner), g.m - 1);
      const Index c = min(__shfl_sync(~0U, col(mine / 4 % Across, mine % 2), owner), g.n - 1);
      float sum = 0;
#pragma unroll 16
      for (Index k = lane; k < g.k; k += 32) {
        sum += a.first[r * a.line_step + k * a.k_step] * b.first[k * b.k_step + c * b.line_step];
      }
      for (int distance = 16; distance > 0; distance /= 2) {
        sum += __shfl_xor_sync(~0U, sum, distance);
      }
      if (lane != owner) continue;
      untrusted &= untrusted - 1;
#pragma unroll
      for (int n = 0; n < Down * Across * 4; ++n) {
        float& target = sums[n / 4 / Across][n / 4 % Across][n % 4];
        target = n == mine ? sum : target;
      }
    }
  }

  // Past an edge it repeats the last row or column, so that no load waits behind a check.
  template <class Args>
  __device__ void recompute_all(const Args& g, Sums& sums) const {
    const Lines a = rows_of_a(g);
    const Lines b = columns_of_b(g);
#pragma unroll
    for (int n = 0; n < Down * Across * 4; ++n) sums[n / 4 / Across][n / 4 % Across][n % 4] = 0;
    const int last_col = static_cast<int>(min(g.n - 1 - first_.col, Index{8 * Across}));
    const float* b_at_k = b.first + first_.col * b.line_step;
#pragma unroll 2
    for (Index k = 0; k < g.k; ++k, b_at_k += b.k_step) {
#pragma unroll
      for (int n = 0; n < Down * Across * 4; ++n) {
        const int i = n / 4 / Across, j = n / 4 % Across, e = n % 4;
        sums[i][j][e] += __ldg(a.first + min(row(i, e / 2), g.m - 1) * a.line_step + k * a.k_step) *
                         __ldg(b_at_k + min(8 * j + e % 2, last_col) * b.line_step);
      }
    }
  }

  __device__ void store(const SgemmArgs& g, const Sums& sums) const {
    const bool in_pairs = reinterpret_cast<std::uintptr_t>(g.c) % 8 == 0 && g.ldc % 2 == 0 &&
                          row(Down - 1, 1) < g.m && col(Across - 1, 1) < g.n;
    if (!in_pairs) {
#pragma unroll
      for (int n = 0; n < Down * Across * 4; ++n) {
        const int i = n / 4 / Across, j = n / 4 % Across, e = n % 4;
        store_c(g, row(i, e / 2), col(j, e % 2), sums[i][j][e]);
      }
      return;
    }
#pragma unroll
    for (int n = 0; n < Down * Across * 4; n += 2) {
      const int i = n / 4 / Across, j = n / 4 % Across, e = n % 4;
      auto& c = *reinterpret_cast<float2*>(g.c + row(i, e / 2) * g.ldc + col(j, 0));
      float2 result{g.alpha * sums[i][j][e], g.alpha * sums[i][j][e + 1]};
      if (g.beta != 0) result = {result.x + g.beta * c.x, result.y + g.beta * c.y};
      c = result;
    }
  }

  Origin first_;
};

}  // namespace kernelgate::kernels::split
