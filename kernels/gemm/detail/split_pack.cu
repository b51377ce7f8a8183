// The first pass of the split rungs: finds each line's scale, and writes its FP16 parts.
#include <cuda_fp16.h>

#include <kernelgate/kernels.hpp>

#include "card.hpp"
#include "quads.cuh"
#include "split_format.cuh"

namespace kernelgate::kernels {
namespace split {
namespace {

constexpr int block_lines = 8;
constexpr int most_threads = 1024;
constexpr int unroll = 4;
constexpr int word_values = 8;

constexpr float least_large_value = 0x1p8f;
constexpr unsigned infinity_bits = 0x7F800000;

struct Values {
  float x[word_values];
};

template <bool IsA>
__device__ Values load_values(const SgemmArgs& g, Index line, Index k) {
  if constexpr (IsA) {
    const float4 first = load_a_quad(g, line, k);
    const float4 second = load_a_quad(g, line, k + 4);
    return {first.x, first.y, first.z, first.w, second.x, second.y, second.z, second.w};
  } else {
    Values values;
#pragma unroll
    for (int i = 0; i < word_values; ++i) values.x[i] = load_b(g, k + i, line);
    return values;
  }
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

struct Tally {
  unsigned largest_bits;  // as an integer, a magnitude sorts below Inf, and Inf below NaN
  unsigned lossy;
  unsigned large;
};

template <bool IsA>
__device__ void pack_lines(const SgemmArgs& g, const Operand& out, Index slabs, Index first_line,
                           Tally (&tallies)[block_lines]) {
  // Neighbouring threads read neighbouring memory: along a row of A, across the columns of B.
  const int line_threads = blockDim.x / block_lines;
  const int local = (IsA ? threadIdx.x / 4 : threadIdx.x) % block_lines;
  const int first_word = IsA ? threadIdx.x / 32 * 4 + threadIdx.x % 4 : threadIdx.x / block_lines;
  const Index line = first_line + local;
  const Index words = slabs * first_lo_word;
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
  atomicMax(&tallies[local].largest_bits, largest_bits);
  __syncthreads();
  largest_bits = tallies[local].largest_bits;
  // At most 2^126, which is still enough to hold every subnormal exactly.
  const int exponent = min(14 - (static_cast<int>(largest_bits >> 23) - 127), 126);
  const float scale = __int_as_float((exponent + 127) << 23);

  // Backwards: the last round is still in registers, and the ones before it in L2.
  unsigned lossy = 0;
  unsigned large = 0;
  for (Index round = rounds - 1; round >= 0; --round) {
    if (round < rounds - 1) load_round(round);
#pragma unroll
    for (int i = 0; i < unroll; ++i) {
      const Index word = word_of(round, i);
      if (word >= words) continue;
      uint4* target = out.at(word / first_lo_word, line);
      const int hi_word = static_cast<int>(word % first_lo_word);
#pragma unroll
      for (const float x : values[i].x) lossy += x != 0 && fabsf(x * scale) < least_exact_value;
      // One value of each word is sample enough.
      large += fabsf(values[i].x[i] * scale) >= least_large_value;
      write_parts(values[i], scale, target[swizzled(hi_word, local)],
                  target[swizzled(first_lo_word + hi_word, local)]);
    }
  }
  if (lossy != 0) atomicAdd(&tallies[local].lossy, lossy);
  atomicAdd(&tallies[local].large, large);
  __syncthreads();
  if (first_word != 0) return;
  float least_trusted_sum = trusted_sum_per_loss * tallies[local].lossy;
  if (largest_bits == 0) least_trusted_sum = -INFINITY;
  if (largest_bits >= infinity_bits) least_trusted_sum = NAN;
  out.lines[line] = {static_cast<short>(exponent),
                     4 * word_values * Index{tallies[local].large} >= g.k, false,
                     least_trusted_sum};
}

// It does not call `let_next_kernel_start`: a split kernel that waits beside it loses 4 us.
__global__ void __launch_bounds__(most_threads) split_pack(SgemmArgs g, Operands packed) {
  __shared__ Tally tallies[block_lines];
  if (threadIdx.x < block_lines) tallies[threadIdx.x] = {};
  __syncthreads();
  const Index line = Index{blockIdx.x} * block_lines;
  if (line < packed.b.padded_lines) {
    pack_lines<false>(g, packed.b, packed.slabs, line, tallies);
  } else {
    pack_lines<true>(g, packed.a, packed.slabs, line - packed.b.padded_lines, tallies);
  }
}

Index padded(Index lines) { return ceil_div(lines, line_padding) * line_padding; }
Index slabs_of(Index k) { return ceil_div(k, slab_k * slab_padding) * slab_padding; }

void start_packing(const SgemmArgs& g, const Operands& packed, cudaStream_t stream) {
  const Index lines = packed.a.padded_lines + packed.b.padded_lines;
  // Up to a k of 4096, enough to keep the lines in registers between finding their scale and using
  // it.
  const auto threads = static_cast<unsigned>(
      std::clamp<Index>(packed.slabs * first_lo_word / unroll * block_lines, 32, most_threads));
  split_pack<<<static_cast<unsigned>(lines / block_lines), threads, 0, stream>>>(g, packed);
}

// A transposed B lies in memory as a plain A does, and a transposed A as a plain B.
void start_packing_one(const Lines& in, Index k, const Operand& out, Index slabs,
                       cudaStream_t stream) {
  if (in.k_step == 1) {
    start_packing({.m = in.count, .k = k, .a = in.first, .lda = in.line_step}, {out, {}, slabs},
                  stream);
  } else {
    start_packing({.n = in.count, .k = k, .b = in.first, .ldb = in.k_step}, {{}, out, slabs},
                  stream);
  }
}

}  // namespace

cudaError_t pack(const AnyForm& g, Operands& packed, cudaStream_t stream) {
  if (!has_workspace(g, sgemm_split_workspace(g))) return cudaErrorInvalidValue;
  const Index slabs = slabs_of(g.k);
  const Index lines = padded(g.m) + padded(g.n);
  auto* words = static_cast<uint4*>(g.workspace);
  auto* scales = reinterpret_cast<Line*>(words + lines * slabs * line_words);
  packed = {{words, scales, padded(g.m)},
            {words + padded(g.m) * slabs * line_words, scales + padded(g.m), padded(g.n)},
            slabs};
  // Good data pays for that launch too, which only a large problem hides.
  constexpr Index least_products_per_sm = Index{1} << 24;
  packed.has_stand_in =
      g.m * g.n >= least_products_per_sm * current_card().multiprocessors / std::max<Index>(g.k, 1);
  if (is_plain(g)) {
    start_packing(g, packed, stream);
  } else {
    start_packing_one(rows_of_a(g), g.k, packed.a, slabs, stream);
    start_packing_one(columns_of_b(g), g.k, packed.b, slabs, stream);
  }
  return cudaGetLastError();
}

}  // namespace split

std::size_t sgemm_split_workspace(const SgemmArgs& g) {
  if (g.m <= 0 || g.n <= 0 || g.k < 0) return 0;
  return (split::padded(g.m) + split::padded(g.n)) *
         (split::slabs_of(g.k) * split::line_bytes + sizeof(split::Line));
}

}  // namespace kernelgate::kernels
