// How the tensor-core rungs emulate FP32 with FP16, and how they hold A and B in the workspace.
//
// A line is a row of A or a column of B. Each is scaled by a power of two that puts its largest
// value in a fixed range, and each value x becomes two FP16 numbers with x = hi + lo / 2048. Then
//   a b = a.hi b.hi + (a.hi b.lo + a.lo b.hi) / 2048
// to within 2^-21, in three tensor-core products.
//
// Every sum of a line with Inf or NaN is Inf or NaN, and only signs decide which, unless finite
// products overflow too. So hi holds that line's signs, and lo its Inf and NaN.
//
// 32 values of a line take 128 bytes: four 16-byte words of hi, then four of lo, permuted as
// wgmma's 128-byte swizzle expects. The same 32 values of k of all lines make a k-tile. Its lines
// follow each other, padded with zeros. So a block's part of it is one contiguous copy, whatever
// the shape and alignment of the inputs.
#pragma once

#include "../common.cuh"
#include "../tiles.hpp"

namespace kernelgate::kernels::emulation {

constexpr int tile_k = 32;
constexpr int line_bytes = 128;
constexpr int line_words = line_bytes / sizeof(uint4);
constexpr int first_lo_word = 4;
constexpr float lo_scale = 2048;
constexpr int k_tile_padding = packed_side / tile_k;

__host__ __device__ constexpr int swizzled(int word, int line) { return word ^ (line & 7); }

// A value under 2^-13 loses at most 2^-36 to rounding, and 2^-37 with the product of the two lo
// parts. A value under 2^-36 counts as only part of a loss. In a sum of at least
// `trusted_sum_per_loss` times their count, the losses make a relative error under 2^-22.
constexpr float least_exact_value = 0x1p-13f;
constexpr float most_lost = 0x1p-36f;

// For corrections that are summed in FP32.
struct WideFormat {
  static constexpr bool has_fp16_sums = false;
  static constexpr int top_exponent = 14;  // a line's largest value is in [2^14, 2^15)
  static constexpr float least_lossless_value = least_exact_value;
  // A value's partner is under 2^15, so one loss costs a sum under 2^-20.
  static constexpr float trusted_sum_per_loss = 4;
};

// For corrections that are summed in FP16, over one k-tile.
struct NarrowFormat {
  static constexpr bool has_fp16_sums = true;
  // hi is at most 32 and lo at most 16, so a k-tile's 64 products reach at most 2^15.
  static constexpr int top_exponent = 4;
  // Subnormal sums can cost a term 2^-34. That is under 2^-22 of it if both factors are at least
  // this large. A smaller factor counts as the least part of a loss.
  static constexpr float least_lossless_value = 0x1p-6f;
  // A partner under 2^5 makes a loss cost 2^-30. The lo of such a value may be all of it, and
  // rounding its product in four FP16 sums costs up to 2^-29 more.
  static constexpr float trusted_sum_per_loss = 0x1p-6f;
};

// What the first pass found out about one line.
struct alignas(8) LineScale {
  short exponent;           // of the power of two that the line was multiplied by
  bool has_narrow_range;    // few of its values are far below the largest: see `scale_of`
  bool fallback_requested;  // in A's first line only: see fallback.cuh
  // A scaled sum at least this large outweighs what the line lost. -Inf for a line of zeros or one
  // with NaN, whose sums are right whatever the other line lost.
  float least_trusted_sum;
};

// A NaN counts as 0: it may come from Inf times a value that was lost.
__device__ inline bool is_trusted(float sum, LineScale a, LineScale b) {
  return fmaxf(fabsf(sum), 0) >= a.least_trusted_sum + b.least_trusted_sum;
}

struct Operand {
  uint4* words;
  LineScale* scales;
  Index padded_lines;

  __device__ uint4* at(Index k_tile, Index line) const {
    return words + (k_tile * padded_lines + line) * line_words;
  }
};

struct Operands {
  Operand a;
  Operand b;
  Index k_tiles;
  bool has_fallback_kernel;  // see fallback.cuh
};

// Writes A and B to the workspace in this format. Refuses one that is too small.
template <class Format = WideFormat>
cudaError_t pack(const TransposableArgs& g, Operands& packed, cudaStream_t stream);

// Where tile `number` starts. Tiles that run together form a near square, and so share their
// inputs through L2.
__device__ inline Origin grouped_origin(const SgemmArgs& g, unsigned number, int tile_m,
                                        int tile_n) {
  constexpr unsigned group_rows = 8;
  const auto down = static_cast<unsigned>(ceil_div(g.m, tile_m));
  const unsigned group_tiles = group_rows * static_cast<unsigned>(ceil_div(g.n, tile_n));
  const unsigned first_row = number / group_tiles * group_rows;
  const unsigned rows = min(group_rows, down - first_row);
  const unsigned within = number % group_tiles;
  return {Index{first_row + within % rows} * tile_m, Index{within / rows} * tile_n};
}

}  // namespace kernelgate::kernels::emulation
