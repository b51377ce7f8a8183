// The epilogue of the tensor-core rungs: undoes the scaling, and recomputes the few sums that it
// cannot trust.
#pragma once

#include "../../../ptx/cache_hints.cuh"
#include "../../../ptx/warpgroup.cuh"
#include "format.cuh"

namespace kernelgate::kernels::emulation {

// A warp's own, for 16 rows of 32 sums on their way to C. The padding avoids bank conflicts.
struct alignas(8) Staging {
  float sums[16][32 + 8];
};

// A warp holds Down x Across fragments of 16 x 8 sums. Of each, a thread has two neighbouring
// columns in two rows that lie 8 apart. `first` is the element of its sums[0][0][0].
template <int Down, int Across>
class Fragments {
 public:
  using Sums = float[Down][Across][4];

  __device__ explicit Fragments(Origin warp)
      : first_{warp.row + threadIdx.x % 32 / 4, warp.col + threadIdx.x % 4 * 2} {}

  // What `finish` reads first, a sector for each lane.
  __device__ static void prefetch_scales(const Operands& packed, Origin warp) {
    const int line = threadIdx.x % 32 * (32 / sizeof(LineScale));
    ptx::prefetch_to_l1(packed.a.scales + warp.row + line % (16 * Down));
    ptx::prefetch_to_l1(packed.b.scales + warp.col + line % (8 * Across));
  }

  // Stores the sums of the whole warpgroup, or else returns false and leaves its C untouched.
  __device__ bool finish(const TransposableArgs& g, const Operands& packed, Sums& sums,
                         Staging& staging) const {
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
    store(g, sums, staging);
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

  __device__ static float first_factor(LineScale line) { return power_of_two(-line.exponent >> 1); }
  __device__ static float second_factor(LineScale line) {
    return power_of_two((1 - line.exponent) >> 1);
  }

  // Returns the sums for which the emulation was not exact enough.
  __device__ Mask unscale(const Operands& packed, Sums& sums) const {
    Mask untrusted = 0;
#pragma unroll
    for (int i = 0; i < Down; ++i) {
#pragma unroll
      for (int j = 0; j < Across; ++j) {
#pragma unroll
        for (int e = 0; e < 4; ++e) {
          const LineScale a = packed.a.scales[row(i, e / 2)];
          const LineScale b = packed.b.scales[col(j, e % 2)];
          float& sum = sums[i][j][e];
          if (!is_trusted(sum, a, b)) untrusted |= Mask{1} << ((i * Across + j) * 4 + e);
          // In two steps, as the whole factor may lie outside FP32 while the result does not.
          sum = sum * (first_factor(a) * first_factor(b)) * (second_factor(a) * second_factor(b));
        }
      }
    }
    return untrusted;
  }

  // The whole warp shares each of these sums along k.
  __device__ void recompute_each(const TransposableArgs& g, Mask untrusted, Sums& sums) const {
    const Lines a = rows_of_a(g);
    const Lines b = columns_of_b(g);
    const int lane = threadIdx.x % 32;
    while (const unsigned waiting = __ballot_sync(~0U, untrusted != 0)) {
      const int owner = __ffs(waiting) - 1;
      const int mine = __ffsll(untrusted) - 1;
      const Index r = min(__shfl_sync(~0U, row(mine / 4 / Across, mine % 4 / 2), owner), g.m - 1);
      const Index c = min(__shfl_sync(~0U, col(mine / 4 % Across, mine % 2), owner), g.n - 1);
      float sum = 0;
      const float* next_a = a.first + r * a.line_step + lane * a.k_step;
      const float* next_b = b.first + c * b.line_step + lane * b.k_step;
      // The block waits for this, and each turn waits for DRAM.
#pragma unroll 32
      for (Index k = lane; k < g.k; k += 32, next_a += 32 * a.k_step, next_b += 32 * b.k_step) {
        sum += *next_a * *next_b;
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

  // Stored as they lie, a warp's sums would touch 8 rows at a time, and the L2 takes as long for
  // each as for a whole line.
  __device__ void store(const SgemmArgs& g, const Sums& sums, Staging& staging) const {
    const int lane = threadIdx.x % 32;
#pragma unroll
    for (int round = 0; round < Down * Across / 4; ++round) {
      const int i = round / (Across / 4);
      const int first_j = round % (Across / 4) * 4;
#pragma unroll
      for (int n = 0; n < 8; ++n) {
        const float* pair = &sums[i][first_j + n / 2][n % 2 * 2];
        float& target = staging.sums[lane / 4 + n % 2 * 8][n / 2 * 8 + lane % 4 * 2];
        reinterpret_cast<float2&>(target) = {g.alpha * pair[0], g.alpha * pair[1]};
      }
      __syncwarp();
      store_rows(g, {row(i, 0) - lane / 4, col(first_j, 0) - lane % 4 * 2 + lane}, staging);
      __syncwarp();
    }
  }

  // `own` is this thread's first element.
  __device__ static void store_rows(const SgemmArgs& g, Origin own, const Staging& staging) {
    const int rows = own.col < g.n ? static_cast<int>(min(g.m - own.row, Index{16})) : 0;
    float* c = g.c + own.row * g.ldc + own.col;
    float results[16];
#pragma unroll
    for (int r = 0; r < 16; ++r) results[r] = staging.sums[r][threadIdx.x % 32];
    store_column(c, g.ldc, g.beta, results, [&](int r) { return r < rows; });
  }

  Origin first_;
};

}  // namespace kernelgate::kernels::emulation
