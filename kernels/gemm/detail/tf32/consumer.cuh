// The warpgroups of `tf32_split` that multiply. While one waits for its products, the other splits.
#pragma once

#include "../../../ptx/wgmma.cuh"
#include "format.cuh"

namespace kernelgate::kernels::tf32 {

__device__ inline int own_thread() { return threadIdx.y * ptx::warpgroup + threadIdx.x; }

// The first of this thread's two wide lines, which lie 8 apart.
__device__ inline int own_wide_line() { return own_thread() / 32 * 16 + own_thread() % 32 / 4; }

// A thread's share of one stage of the wide side, as four operands of wgmma.
using WideParts = float[4][4];

template <class B, bool AlongK>
__device__ void read_wide(float (&values)[16], const typename B::Stage& stage) {
  constexpr int line_step = AlongK ? B::wide_row(true) : 1;
  constexpr int k_step = AlongK ? 1 : B::wide_row(false);
  const float* own = &stage.wide[own_wide_line() * line_step + threadIdx.x % 4 * k_step];
#pragma unroll
  for (int n = 0; n < 16; ++n) values[n] = own[n % 2 * 8 * line_step + n / 2 * 4 * k_step];
}

// The corrections come first, while the sum is small, since tensor cores round toward zero.
template <class Sums, class Stage>
__device__ void multiply_stage(Sums& partial, WideParts& hi, WideParts& lo, const Stage& stage) {
  const std::uint64_t narrow_hi = ptx::operand_descriptor(ptx::shared_address(stage.hi));
  const std::uint64_t narrow_lo = narrow_hi + sizeof stage.hi / 16;
  ptx::fence_registers(hi);
  ptx::fence_registers(lo);
  ptx::wgmma_fence();
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    ptx::wgmma_tf32(partial, hi[i], narrow_lo + 2 * i, i > 0);
    ptx::wgmma_tf32(partial, lo[i], narrow_hi + 2 * i, true);
  }
#pragma unroll
  for (int i = 0; i < 4; ++i) ptx::wgmma_tf32(partial, hi[i], narrow_hi + 2 * i, true);
  ptx::wgmma_commit();
  ptx::wgmma_wait<0>();
  ptx::fence_registers(partial);
}

// For a part whose scaled sums may have overflowed.
template <class B>
__device__ void multiply_in_fp32(const Lines& a, const Lines& b, int k,
                                 typename B::Shared& shared) {
  constexpr int rows_at_once = B::consumers * ptx::warpgroup / B::n;
  constexpr int batch = 16;
  const int col = own_thread() % B::n;
  const float* column = b.first + min(Index{col}, b.count - 1) * b.line_step;
  for (int first = own_thread() / B::n; first < a.count; first += batch * rows_at_once) {
    const float* rows[batch];
    float sums[batch] = {};
#pragma unroll
    for (int i = 0; i < batch; ++i)
      rows[i] = a.first + min(Index{first + i * rows_at_once}, a.count - 1) * a.line_step;
#pragma unroll 2
    for (int at = 0; at < k; ++at) {
      const float factor = column[at * b.k_step];
#pragma unroll
      for (int i = 0; i < batch; ++i) sums[i] += rows[i][at * a.k_step] * factor;
    }
#pragma unroll
    for (int i = 0; i < batch; ++i) shared.shares.sums[0][first + i * rows_at_once][col] = sums[i];
  }
}

// Returns whether it met a huge value.
template <class B, bool AlongK, int Fragments>
__device__ __forceinline__ bool multiply(float (&sums)[Fragments][4], int k,
                                         typename B::Shared& shared, PipelineState<B::stages>& at) {
  float partial[Fragments][4] = {};
  unsigned met_huge_value = 0;
#pragma unroll 1
  for (int left = k; left > 0; left -= stage_k, at.advance()) {
    const auto& stage = shared.stage[at.stage];
    ptx::barrier_wait(shared.ring.full[at.stage], at.parity);
    // Here it costs least. In a producer, it would wait for the copies in flight.
    ptx::fence_async_proxy();
    float values[16];
    read_wide<B, AlongK>(values, stage);
    met_huge_value |= reinterpret_cast<const unsigned&>(shared.has_huge_value[at.stage]);
    WideParts hi, lo;
    met_huge_value |= with_split(values, [&](auto& split) {
#pragma unroll
      for (int n = 0; n < 16; ++n) split(values[n], hi[n / 4][n % 4], lo[n / 4][n % 4]);
    });
    multiply_stage(partial, hi, lo, stage);
    ptx::barrier_arrive(shared.ring.empty[at.stage]);
#pragma unroll
    for (int n = 0; n < 4 * Fragments; ++n)
      sums[n / 4][n % 4] += partial[n / 4][n % 4] * (1 / (scale * scale));
  }
  return met_huge_value != 0;
}

template <class B>
__device__ __forceinline__ void consume_part(const TransposableArgs& g, const Part& part,
                                             typename B::Shared& shared,
                                             PipelineState<B::stages>& at, int cluster_blocks) {
  constexpr int own_sums = B::narrow_lines / 2;
  const int k = static_cast<int>(g.k);
  float sums[own_sums / 4][4] = {};
  const bool met_huge_value = Sides<B>(g, part).wide.k_step == 1
                                  ? multiply<B, true>(sums, k, shared, at)
                                  : multiply<B, false>(sums, k, shared, at);

  // Epilogue. Huge values are rare, and harmless while every sum stays finite. The first vote also
  // waits until the part before this one has left `shares`.
  bool overflows = false;
  if (ptx::any_in_first_warpgroups<B::consumers>(met_huge_value)) [[unlikely]] {
#pragma unroll
    for (int n = 0; n < own_sums; ++n) overflows |= !isfinite(sums[n / 4][n % 4]);
    overflows = ptx::any_in_first_warpgroups<B::consumers>(overflows);
  }
  if (overflows) [[unlikely]] {
    const auto [wide, narrow] = Sides<B>(g, part);
    multiply_in_fp32<B>(B::a_is_wide ? wide : narrow, B::a_is_wide ? narrow : wide, k, shared);
  } else {
#pragma unroll
    for (int n = 0; n < own_sums; ++n) {
      const int own = own_wide_line() + n % 4 / 2 * 8;
      const int common = n / 4 * 8 + threadIdx.x % 4 * 2 + n % 2;
      auto& target = shared.shares.sums[0];
      (B::a_is_wide ? target[own][common] : target[common][own]) = sums[n / 4][n % 4];
    }
  }
  SgemmArgs to_its_end = g;
  to_its_end.m = min(g.m, part.end_row);
  shared.shares.store(to_its_end, part.origin, g.alpha, own_thread(), cluster_blocks);
}

// `for_each_part` is the one that the producer gets.
template <class B, class ForEachPart>
__device__ __forceinline__ void consume(const TransposableArgs& g, typename B::Shared& shared,
                                        ForEachPart for_each_part, int cluster_blocks = 1) {
  PipelineState<B::stages> at;
  for_each_part([&](const Part& part) { consume_part<B>(g, part, shared, at, cluster_blocks); });
}

}  // namespace kernelgate::kernels::tf32
