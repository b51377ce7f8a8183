// Predicts whether the data fits FP16's range, from a few of its sums. Every thread of a block
// takes part, and all blocks agree. A wrong guess costs only time.
#pragma once

#include "../../../ptx/mma.cuh"
#include "../../../ptx/warpgroup.cuh"
#include "format.cuh"

namespace kernelgate::kernels::emulation {

constexpr int sample_lines = 16;
constexpr int sample_sums = sample_lines * sample_lines;
constexpr int sample_bytes = sample_sums * sizeof(float) + sample_lines * sizeof(Origin);  // shared

// Multiplies the hi parts of the sampled rows and columns. Each of the first `sample_sums` threads
// returns whether its own sum is anywhere near too small to trust.
__device__ inline bool is_sample_sum_too_small(const Operands& packed,
                                               const Origin (&sample)[sample_lines]) {
  // One untrusted sum in 170 spoils a tile. With this margin, a sample so small can see that.
  constexpr float margin = 32;
  const int lane = threadIdx.x % 32;
  const int warp = threadIdx.y * 4 + threadIdx.x / 32;
  const int warps = blockDim.y * 4;
  // mma.sync expects another order of k, but any will do that A and B share.
  const auto word = [=](const Operand& operand, Index k_tile, Index line) {
    return operand.at(k_tile, line)[swizzled(lane % 4, static_cast<int>(line))];
  };
  const Origin first = sample[lane / 4];
  const Origin second = sample[lane / 4 + 8];
  float own[2][4] = {};
#pragma unroll 2
  for (Index k_tile = warp; k_tile < packed.k_tiles; k_tile += warps) {
    const uint4 upper = word(packed.a, k_tile, first.row);
    const uint4 lower = word(packed.a, k_tile, second.row);
#pragma unroll
    for (int j = 0; j < 2; ++j) {
      const uint4 column = word(packed.b, k_tile, j == 0 ? first.col : second.col);
      const std::uint32_t b[]{column.x, column.y, column.z, column.w};
      ptx::mma_16x8x16(own[j], {upper.x, lower.x, upper.y, lower.y}, b);
      ptx::mma_16x8x16(own[j], {upper.z, lower.z, upper.w, lower.w}, b + 2);
    }
  }

  // In turns, since atomics would round differently in each block.
  __shared__ float sums[sample_lines][sample_lines];
#pragma unroll 1
  for (int turn = 0; turn < warps; ++turn) {
#pragma unroll
    for (int n = 0; n < 8; ++n) {
      float& sum = sums[lane / 4 + n % 4 / 2 * 8][n / 4 * 8 + lane % 4 * 2 + n % 2];
      if (turn == warp) sum = own[n / 4][n % 4] + (turn == 0 ? 0 : sum);
    }
    __syncthreads();
  }
  const int thread = warp * 32 + lane;
  if (thread >= sample_sums) return false;
  const int i = thread / sample_lines;
  const int j = thread % sample_lines;
  return !is_trusted(sums[i][j] / margin, packed.a.scales[sample[i].row],
                     packed.b.scales[sample[j].col]);
}

// Whether most tiles would be recomputed anyway, by 128 pairs of a row and a column. What they lost
// settles it for most data. Otherwise it multiplies the worst pair of each 8.
template <class Format = WideFormat>
__device__ inline bool should_fall_back(const SgemmArgs& g, const Operands& packed) {
  constexpr int few_pairs = 3;
  constexpr int lossy_one_in = 32;
  static_assert(sample_lines * 8 == ptx::warpgroup);
  // One line of each 128th, at a place that follows no period of the data.
  const auto sampled = [](Index lines, unsigned part) {
    return lines * (part * 256 + part * 157 % 256) / (256 * ptx::warpgroup);
  };
  const Origin pair{sampled(g.m, threadIdx.x), sampled(g.n, threadIdx.x * 37 % ptx::warpgroup)};
  const LineScale a = packed.a.scales[pair.row];
  const LineScale b = packed.b.scales[pair.col];
  const float least_trusted_sum = a.least_trusted_sum + b.least_trusted_sum;
  // Against a line of narrow range, the other's largest value makes a large sum. With FP16 sums
  // that is only about 2^7, and fewer than one in 170 may fall short.
  const bool may_lose_more = Format::has_fp16_sums && least_trusted_sum > 0.25f;
  const bool safe =
      threadIdx.y != 0 || ((a.has_narrow_range || b.has_narrow_range) && !may_lose_more);
  const float lost = safe ? 0 : fmaxf(least_trusted_sum, 0) / Format::trusted_sum_per_loss;
  if (__syncthreads_count(lost > 0) <= few_pairs) return false;
  // With FP16 sums, harmless data can lose that much too.
  if (!Format::has_fp16_sums && __syncthreads_count(lost * lossy_one_in > g.k) > few_pairs)
    return true;

  __shared__ Origin sample[sample_lines];
  unsigned worst = __float_as_uint(lost) / 8 * 8 + threadIdx.x % 8;
  for (int distance = 4; distance > 0; distance /= 2) {
    worst = max(worst, __shfl_xor_sync(~0U, worst, distance));
  }
  if (threadIdx.y == 0 && worst % 8 == threadIdx.x % 8) sample[threadIdx.x / 8] = pair;
  __syncthreads();
  // A single bad line gives 16 small sums, and is no reason to give up.
  return __syncthreads_count(is_sample_sum_too_small(packed, sample)) > sample_lines;
}

}  // namespace kernelgate::kernels::emulation
