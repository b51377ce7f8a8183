// The last step of the split rungs: undoes the scaling, and mends the few sums that it cannot
// trust.
#pragma once

#include "../../ptx/warpgroup.cuh"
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

  // Stores the sums of the whole warpgroup, or else returns false and leaves its C untouched.
  __device__ bool finish(const AnyForm& g, const Operands& packed, Sums& sums) const {
    // A sum that is small by chance, as under a peaked softmax, should not cost the whole tile. But
    // each reads a whole column of B, so more would cost more than the tile.
    constexpr int most_recomputed = 12;
    const Mask untrusted = unscale(packed, sums);
    int in_warp = __popcll(untrusted);
    for (int distance = 16; distance > 0; distance /= 2) {
      in_warp += __shfl_xor_sync(~0U, in_warp, distance);
    }
    if (ptx::any_in_warpgroup(in_warp > most_recomputed)) return false;
    recompute_each(g, untrusted, sums);
    store(g, sums);
    return true;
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

  __device__ static float first_half(Line line) { return power_of_two(-line.exponent >> 1); }
  __device__ static float second_half(Line line) { return power_of_two((1 - line.exponent) >> 1); }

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
          sum = sum * (first_half(a) * first_half(b)) * (second_half(a) * second_half(b));
        }
      }
    }
    return untrusted;
  }

  // The whole warp shares each of these sums along k.
  __device__ void recompute_each(const AnyForm& g, Mask untrusted, Sums& sums) const {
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
