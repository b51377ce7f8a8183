// The first pass of the tensor-core rungs: finds each line's scale, and writes its FP16 parts.
#include <cuda_fp16.h>

#include <kernelgate/kernels.hpp>

#include "../../../ptx/cache_hints.cuh"
#include "../hardware_info.hpp"
#include "../quads.cuh"
#include "format.cuh"

namespace kernelgate::kernels {
namespace emulation {
namespace {

constexpr int block_lines = pack_block_lines;
constexpr int most_threads = 1024;
constexpr int unroll = 4;
constexpr int word_values = 8;

constexpr int parts_of_a_loss = 16;
constexpr float least_large_share = 0x1p-7f;  // of 2^top_exponent
constexpr unsigned infinity_bits = 0x7F800000;

struct Values {
  float x[word_values];
};

// Zeros past the matrix. The 64-bit checks of `load_a` and `load_b` would be most of the kernel.
template <bool IsA>
__device__ Values load_values(const SgemmArgs& g, Index line, Index k) {
  const Lines in = IsA ? rows_of_a(g) : columns_of_b(g);
  const Index left = (line < in.count ? g.k : 0) - k;
  const int inside = static_cast<int>(max(min(left, Index{word_values}), Index{0}));
  const float* next = in.first + line * in.line_step + k * in.k_step;
  Values values{};
  if (IsA && inside == word_values && has_aligned_quads(g.a, g.lda)) {
    read_quad(values.x, next);
    read_quad(values.x + 4, next + 4);
    return values;
  }
#pragma unroll
  for (int i = 0; i < word_values; ++i, next += in.k_step) {
    if (i < inside) values.x[i] = IsA ? *next : ptx::load_with_neighbours(next);
  }
  return values;
}

__device__ void write_parts(const Values& values, float scale, uint4& hi_word, uint4& lo_word) {
  alignas(16) __half2 hi[word_values / 2];
  alignas(16) __half2 lo[word_values / 2];
#pragma unroll
  for (int i = 0; i < word_values / 2; ++i) {
    const float2 x{values.x[2 * i] * scale, values.x[2 * i + 1] * scale};
    hi[i] = __float22half2_rn(x);
    const float2 rounded = __half22float2(hi[i]);
    lo[i] = __floats2half2_rn((x.x - rounded.x) * lo_scale, (x.y - rounded.y) * lo_scale);
  }
  hi_word = *reinterpret_cast<const uint4*>(hi);
  lo_word = *reinterpret_cast<const uint4*>(lo);
}

// For a line with Inf or NaN.
__device__ void write_signs(const Values& values, uint4& hi_word, uint4& lo_word) {
  const auto sign = [](float x) { return x == 0 ? 0 : copysignf(1, x); };
  const auto unless_finite = [](float x) { return isfinite(x) ? 0 : x; };
  alignas(16) __half2 hi[word_values / 2];
  alignas(16) __half2 lo[word_values / 2];
#pragma unroll
  for (int i = 0; i < word_values / 2; ++i) {
    hi[i] = __floats2half2_rn(sign(values.x[2 * i]), sign(values.x[2 * i + 1]));
    lo[i] = __floats2half2_rn(unless_finite(values.x[2 * i]), unless_finite(values.x[2 * i + 1]));
  }
  hi_word = *reinterpret_cast<const uint4*>(hi);
  lo_word = *reinterpret_cast<const uint4*>(lo);
}

struct LineStats {
  unsigned largest_bits;  // as an integer, a magnitude sorts below Inf, and Inf below NaN
  unsigned parts_lost;    // whole numbers, whose sum is the same in any order
  unsigned large_words;
};

// As a share of the most that a value can lose. It loses no more than itself, but any loss must
// count, as it may be all of a sum.
template <class Format>
__device__ float loss_of(float x, float scale) {
  const float scaled = fabsf(x * scale);
  if (x == 0 || scaled >= Format::least_lossless_value) return 0;
  // A value that is held exactly loses only the least part. A branch here would spill.
  const float per_value = Format::has_fp16_sums && scaled >= least_exact_value ? 0 : 1 / most_lost;
  return __saturatef(scaled * per_value + 1.0f / parts_of_a_loss);
}

template <class Format>
__device__ LineScale scale_of(const LineStats& stats, int exponent, Index k) {
  const bool is_exact = stats.largest_bits == 0 || stats.largest_bits > infinity_bits;
  const bool mostly_large = Index{stats.large_words} * word_values >= k - k / 8;
  // With FP16 sums most long lines lose something, and `should_fall_back` weighs how much.
  const bool is_narrow = mostly_large && (Format::has_fp16_sums || stats.parts_lost == 0);
  return {static_cast<short>(exponent), is_narrow, false,
          is_exact ? -INFINITY : Format::trusted_sum_per_loss / parts_of_a_loss * stats.parts_lost};
}

template <class Format, bool IsA>
__device__ void pack_lines(const SgemmArgs& g, const Operand& out, Index k_tiles, Index first_line,
                           LineStats (&block_stats)[block_lines]) {
  // Neighbouring threads read neighbouring memory: along a row of A, across the columns of B.
  const int line_threads = blockDim.x / block_lines;
  const int local = (IsA ? threadIdx.x / 4 : threadIdx.x) % block_lines;
  const int first_word = IsA ? threadIdx.x / 32 * 4 + threadIdx.x % 4 : threadIdx.x / block_lines;
  const Index line = first_line + local;
  const Index words = k_tiles * first_lo_word;
  const Index rounds = ceil_div(words, line_threads * unroll);
  const auto word_of = [&](Index round, int i) {
    return (round * unroll + i) * line_threads + first_word;
  };
  Values values[unroll];
  const auto load_round = [&](Index round) {
#pragma unroll
    for (int i = 0; i < unroll; ++i) {
      values[i] = load_values<IsA>(g, line, word_of(round, i) * word_values);
    }
  };

  unsigned largest_bits = 0;
  for (Index round = 0; round < rounds; ++round) {
    load_round(round);
#pragma unroll
    for (const Values& word : values) {
#pragma unroll
      for (const float x : word.x) largest_bits = max(largest_bits, __float_as_uint(x) << 1 >> 1);
    }
  }
  atomicMax(&block_stats[local].largest_bits, largest_bits);
  __syncthreads();
  largest_bits = block_stats[local].largest_bits;
  // At most 2^126, which is still enough to hold every subnormal exactly.
  const int exponent =
      min(Format::top_exponent - (static_cast<int>(largest_bits >> 23) - 127), 126);
  const float scale = __int_as_float((exponent + 127) << 23);

  const auto target = [&](Index word, int first) -> uint4& {
    const int in_line = first + static_cast<int>(word % first_lo_word);
    return out.at(word / first_lo_word, line)[swizzled(in_line, local)];
  };
  constexpr float least_large_value = least_large_share * (1 << Format::top_exponent);
  float lost = 0;
  unsigned large_words = 0;
  // Backwards: the last round is still in registers, and the ones before it in L2.
  for (Index round = rounds - 1; round >= 0; --round) {
    if (round < rounds - 1) load_round(round);
#pragma unroll
    for (int i = 0; i < unroll; ++i) {
      const Index word = word_of(round, i);
      if (word >= words) continue;
#pragma unroll
      for (const float x : values[i].x) lost += loss_of<Format>(x, scale);
      // One value of each word is sample enough.
      large_words += fabsf(values[i].x[i] * scale) >= least_large_value;
      write_parts(values[i], scale, target(word, 0), target(word, first_lo_word));
    }
  }
  const bool finite = largest_bits < infinity_bits;
  if (finite && lost != 0) {
    atomicAdd(&block_stats[local].parts_lost, __float2uint_ru(lost * parts_of_a_loss));
  }
  if (finite) atomicAdd(&block_stats[local].large_words, large_words);
  __syncthreads();
  if (first_word == 0) out.scales[line] = scale_of<Format>(block_stats[local], exponent, g.k);

  // A line with Inf or NaN is written again. This rare code comes last: the GPU fetches
  // instructions ahead in order, and a jump over it would have to wait for DRAM.
  if (finite) return;
#pragma unroll 1
  for (Index word = first_word; word < words; word += line_threads) {
    write_signs(load_values<IsA>(g, line, word * word_values), target(word, 0),
                target(word, first_lo_word));
  }
}

// It does not call `let_next_kernel_start`: a tensor-core kernel that waits beside it loses 4 us.
template <class Format>
__global__ void __launch_bounds__(most_threads) pack_operands(SgemmArgs g, Operands packed) {
  __shared__ LineStats block_stats[block_lines];
  if (threadIdx.x < block_lines) block_stats[threadIdx.x] = {};
  __syncthreads();
  const Index line = Index{blockIdx.x} * block_lines;
  if (line < packed.b.padded_lines) {
    pack_lines<Format, false>(g, packed.b, packed.k_tiles, line, block_stats);
  } else {
    pack_lines<Format, true>(g, packed.a, packed.k_tiles, line - packed.b.padded_lines,
                             block_stats);
  }
}

Index padded(Index lines) { return ceil_div(lines, packed_side) * packed_side; }
Index k_tiles_of(Index k) { return ceil_div(k, tile_k * k_tile_padding) * k_tile_padding; }

template <class Format>
void start_packing(const SgemmArgs& g, const Operands& packed, cudaStream_t stream) {
  const Index lines = packed.a.padded_lines + packed.b.padded_lines;
  // Up to a k of 4096, enough to keep the lines in registers between finding their scale and using
  // it.
  const auto threads = static_cast<unsigned>(
      std::clamp<Index>(packed.k_tiles * first_lo_word / unroll * block_lines, 32, most_threads));
  pack_operands<Format>
      <<<static_cast<unsigned>(lines / block_lines), threads, 0, stream>>>(g, packed);
}

// A transposed B lies in memory as an untransposed A does, and the other way round.
template <class Format>
void start_packing_one(const Lines& in, Index k, const Operand& out, Index k_tiles,
                       cudaStream_t stream) {
  if (in.k_step == 1) {
    start_packing<Format>({.m = in.count, .k = k, .a = in.first, .lda = in.line_step},
                          {out, {}, k_tiles}, stream);
  } else {
    start_packing<Format>({.n = in.count, .k = k, .b = in.first, .ldb = in.k_step},
                          {{}, out, k_tiles}, stream);
  }
}

}  // namespace

template <class Format>
cudaError_t pack(const TransposableArgs& g, Operands& packed, cudaStream_t stream) {
  if (!has_workspace(g, sgemm_split_workspace(g))) return cudaErrorInvalidValue;
  const Index k_tiles = k_tiles_of(g.k);
  const Index lines = padded(g.m) + padded(g.n);
  auto* words = static_cast<uint4*>(g.workspace);
  auto* scales = reinterpret_cast<LineScale*>(words + lines * k_tiles * line_words);
  packed = {{words, scales, padded(g.m)},
            {words + padded(g.m) * k_tiles * line_words, scales + padded(g.m), padded(g.n)},
            k_tiles};
  if (is_untransposed(g)) {
    start_packing<Format>(g, packed, stream);
  } else {
    start_packing_one<Format>(rows_of_a(g), g.k, packed.a, k_tiles, stream);
    start_packing_one<Format>(columns_of_b(g), g.k, packed.b, k_tiles, stream);
  }
  return cudaGetLastError();
}

template cudaError_t pack<WideFormat>(const TransposableArgs&, Operands&, cudaStream_t);
template cudaError_t pack<NarrowFormat>(const TransposableArgs&, Operands&, cudaStream_t);

}  // namespace emulation

std::size_t sgemm_split_workspace(const SgemmArgs& g) {
  if (g.m <= 0 || g.n <= 0 || g.k < 0) return 0;
  return (emulation::padded(g.m) + emulation::padded(g.n)) *
         (emulation::k_tiles_of(g.k) * emulation::line_bytes + sizeof(emulation::LineScale));
}

}  // namespace kernelgate::kernels
