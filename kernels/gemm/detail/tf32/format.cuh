// How `tf32_split` emulates FP32 in one pass, and what its blocks keep in shared memory.
//
// Each value is split as it arrives, into two TF32 numbers with x = hi + lo. Then
//   a b = a.hi b.hi + a.hi b.lo + a.lo b.hi
// to within 2^-21. TF32 runs at half the speed of FP16, but it has the range of FP32. So no line
// needs a scale of its own, which only a first pass could find.
//
// wgmma takes one operand from registers, so the consumers split the tile's wide side there. The
// producers copy that side as it is, and split the narrow side into shared memory.
#pragma once

#include "../ring.cuh"
#include "../shares.cuh"

namespace kernelgate::kernels::tf32 {

constexpr int stage_k = tf32_stage_k;
constexpr int consumer_lines = 64;
// A consumer's thread holds 64 sums, 64 partial sums and 32 parts. The producers get the rest.
constexpr int consumer_registers = 184;

// The consumers are a block's first warpgroups, and the producers its last.
template <int M, int N, int Consumers = 2, int Producers = 2>
struct Block {
  static constexpr int m = M, n = N, consumers = Consumers, producers = Producers;
  static constexpr int wide_lines = Consumers * consumer_lines;
  static constexpr bool a_is_wide = N != wide_lines;
  static constexpr int narrow_lines = a_is_wide ? N : M;
  static constexpr int stages = narrow_lines == 128 ? 3 : 4;
  // The wide side keeps the rows that it has in memory. With this padding, the 8 lines by 4 values
  // of k that a warp reads fall into 32 banks.
  __host__ __device__ static constexpr int wide_row(bool along_k) {
    return along_k ? stage_k + 4 : wide_lines + 8;
  }

  // The narrow side is swizzled as wgmma expects, which repeats every 1024 bytes.
  struct alignas(1024) Stage {
    float hi[narrow_lines][stage_k];
    float lo[narrow_lines][stage_k];
    float wide[wide_lines * (stage_k + 4)];
  };
  static_assert(stage_k * (wide_lines + 8) * sizeof(float) <= sizeof(Stage::wide));

  struct Shared {
    Stage stage[stages];
    Shares<M, N, 1, Consumers * ptx::warpgroup> shares;
    Ring<stages> ring;
    // In the narrow side, as each producer warp saw it. A consumer reads all four at once.
    alignas(4) bool has_huge_value[stages][4];

    // A producer thread arrives once itself, and once through its copies.
    __device__ void init() {
      if (threadIdx.x == 0 && threadIdx.y == 0)
        ring.init(2 * ptx::warpgroup, Consumers * ptx::warpgroup);
    }
  };
};

// The part of C that a block computes at a time.
struct Part {
  Origin origin;
  Index end_row;
};

// What a part multiplies.
template <class B>
struct Sides {
  Lines wide;
  Lines narrow;

  __device__ Sides(const TransposableArgs& g, const Part& part) {
    const auto between = [](Lines lines, Index first, Index end) {
      return Lines{lines.first + first * lines.line_step, min(end, lines.count) - first,
                   lines.line_step, lines.k_step};
    };
    const Lines a = between(rows_of_a(g), part.origin.row, part.end_row);
    const Lines b = between(columns_of_b(g), part.origin.col, part.origin.col + B::n);
    wide = B::a_is_wide ? a : b;
    narrow = B::a_is_wide ? b : a;
  }
};

// Keeps the low part of every FP32 value, subnormals too, out of TF32's own subnormals.
constexpr float scale = 0x1p24F;

// Above this, the scaled sums of a stage may overflow.
constexpr float huge_value = 0x1p36F;

// Veltkamp's split: adding 8192 times a value to it rounds away its last 13 bits.
__device__ inline void split(float value, float& hi, float& lo) {
  hi = fmaf(value, -8192 * scale, __fmul_rn(value, 8193 * scale));
  lo = fmaf(value, scale, -hi);
}

// An Inf or NaN goes to lo, and only its sign to hi. It then meets only the other value's hi, so it
// gives the same Inf or NaN as in FP32.
__device__ inline void split_any(float value, float& hi, float& lo) {
  const bool is_finite = isfinite(value);
  split(is_finite ? value : copysignf(1 / scale, value), hi, lo);
  if (!is_finite) lo = value * scale;  // a NaN then shows in the bits that TF32 keeps
}

// Calls `use` with a function that splits these values. Returns whether the warp has a finite value
// that is huge.
template <int Count, class Use>
__device__ __forceinline__ bool with_split(const float (&values)[Count], Use use) {
  float magnitudes[2] = {};
#pragma unroll
  for (int i = 0; i < Count; ++i) magnitudes[i % 2] += fabsf(values[i]);
  if (__all_sync(~0U, magnitudes[0] + magnitudes[1] < huge_value)) {
    use(split);
    return false;
  }
  use(split_any);
  bool is_huge = false;
#pragma unroll
  for (const float value : values) is_huge |= isfinite(value) && fabsf(value) >= huge_value;
  return __any_sync(~0U, is_huge);
}

}  // namespace kernelgate::kernels::tf32
