// The epilogue of the tensor-core rungs: undoes the scaling, and recomputes the few sums that it
// cannot trust.
#pragma once

#include "../../../ptx/cache_hints.cuh"
#include "../../../ptx/warpgroup.cuh"
#include "format.cuh"

namespace kernelgate::kernels::emulation {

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
  __device__ bool finish(const TransposableArgs& g, const Operands& packed, Sums& sums) const {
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

  __device__ void store(const SgemmArgs& g, const Sums& sums) const {
    const bool aligned = reinterpret_cast<std::uintptr_t>(g.c) % 8 == 0 && g.ldc % 2 == 0;
    if (aligned && (g.n % 2 == 0 || col(Across - 1, 1) < g.n)) {
      store_in<2>(g, sums);
    } else {
      store_in<1>(g, sums);
    }
  }

  // `Width` neighbours at a time. `store_c` for each sum would be so much code that fetching it
  // takes microseconds.
  template <int Width>
  __device__ void store_in(const SgemmArgs& g, const Sums& sums) const {
    struct alignas(Width * sizeof(float)) Vector {
      float x[Width];
    };
    const int cols_left = static_cast<int>(min(g.n - first_.col, Index{8 * Across}));
#pragma unroll
    for (int down = 0; down < 2 * Down; ++down) {
      const Index r = row(down / 2, down % 2);
      const int inside = r < g.m ? cols_left : 0;
      float* c = g.c + r * g.ldc + first_.col;
#pragma unroll
      for (int across = 0; across < 2 * Across; across += Width) {
        const int offset = across / 2 * 8 + across % 2;
        Vector& target = *reinterpret_cast<Vector*>(c + offset);
        Vector stored{};
        if (offset < inside && g.beta != 0) stored = target;
#pragma unroll
        for (int i = 0; i < Width; ++i) {
          const float sum = sums[down / 2][across / 2][down % 2 * 2 + across % 2 + i];
          stored.x[i] = g.beta == 0 ? g.alpha * sum : g.alpha * sum + g.beta * stored.x[i];
        }
        if (offset < inside) target = stored;
      }
    }
  }

  Origin first_;
};

}  // namespace kernelgate::kernels::emulation
