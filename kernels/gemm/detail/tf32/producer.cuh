// The warpgroups of `tf32_split` that fill the stages. Two take turns, so that one splits while the
// other waits for its loads. Any form and alignment of A and B will do.
#pragma once

#include "../../../ptx/cache_hints.cuh"
#include "../../../ptx/cp_async.cuh"
#include "../../../ptx/opaque.cuh"
#include "format.cuh"

namespace kernelgate::kernels::tf32 {

// In memory, one stage of some lines is rows of neighbouring floats. A thread has `Width` floats in
// each of several successive rows.
template <int LineCount, bool AlongK, int Width>
struct Rows {
  static constexpr bool along_k = AlongK;
  static constexpr int width = Width;
  static constexpr int own_values = LineCount * stage_k / ptx::warpgroup;
  static constexpr int row_threads = (AlongK ? stage_k : LineCount) / Width;

  unsigned thread = ptx::opaque(static_cast<int>(threadIdx.x));
  int row = thread / row_threads * (own_values / Width);
  int col = thread % row_threads * Width;

  // Calls `use(i, source, exists)` for each row i of this thread.
  template <class Use>
  __device__ void visit(const Lines& lines, int first_k, int k, Use use) const {
    const int count = static_cast<int>(lines.count);
    const bool has_col = col < (AlongK ? k - first_k : count);
    const int rows = has_col ? (AlongK ? count : k - first_k) - row : 0;
    const Index step = AlongK ? lines.line_step : lines.k_step;
    const float* source =
        lines.first + (AlongK ? row * step + (first_k + col) : (first_k + row) * step + col);
#pragma unroll
    for (int i = 0; i < own_values / Width; ++i, source += step) {
      source = ptx::opaque(source);
      use(i, source, i < rows);
    }
  }
};

template <class B, bool AlongK, int Width>
__device__ void copy_wide(const Lines& lines, int first_k, int k, typename B::Stage& stage) {
  constexpr int bytes = Width * sizeof(float);
  const Rows<B::wide_lines, AlongK, Width> own{};
  const std::uint32_t target =
      ptx::shared_address(&stage.wide[own.row * B::wide_row(AlongK) + own.col]);
  own.visit(lines, first_k, k, [&](int i, const float* source, bool exists) {
    ptx::cp_async<bytes>(target + i * B::wide_row(AlongK) * sizeof(float), source,
                         exists ? bytes : 0);
  });
}

// Stores the parts of a thread's values of the narrow side.
template <class R, class Stage, class Split>
__device__ void store_narrow(const R& own, const float (&values)[R::own_values], Stage& stage,
                             Split& split) {
  constexpr int run = R::along_k ? R::width : 4;  // values that follow each other along k
  struct alignas(run * sizeof(float)) Run {
    float x[run];
  };
#pragma unroll
  for (int n = 0; n < R::own_values; n += run) {
    const unsigned line = R::along_k ? own.row + n / run : own.col;
    const int k = (R::along_k ? own.col : own.row + n) ^ line % 8 * 4;
    Run hi, lo;
#pragma unroll
    for (int i = 0; i < run; ++i) split(values[n + i], hi.x[i], lo.x[i]);
    reinterpret_cast<Run&>(stage.hi[line][k]) = hi;
    reinterpret_cast<Run&>(stage.lo[line][k]) = lo;
  }
}

template <class B, class Narrow>
__device__ __forceinline__ void fill_stage(const Sides<B>& sides, int first_k, int k,
                                           typename B::Shared& shared,
                                           PipelineState<B::stages> at) {
  const Narrow own{};
  alignas(16) float values[Narrow::own_values];
  own.visit(sides.narrow, first_k, k, [&](int i, const float* source, bool exists) {
    if constexpr (Narrow::width == 4) {
      quad_at(&values[4 * i]) = exists ? ptx::load_once(&quad_at(source)) : float4{};
    } else {
      values[i] = exists ? ptx::load_with_neighbours(source) : 0;
    }
  });

  auto& stage = shared.stage[at.stage];
  ptx::barrier_wait(shared.ring.empty[at.stage], at.parity ^ 1);
  const bool in_quads = has_whole_quads(sides.wide, sides.wide.k_step == 1, k);
  if (sides.wide.k_step == 1) {
    in_quads ? copy_wide<B, true, 4>(sides.wide, first_k, k, stage)
             : copy_wide<B, true, 1>(sides.wide, first_k, k, stage);
  } else {
    in_quads ? copy_wide<B, false, 4>(sides.wide, first_k, k, stage)
             : copy_wide<B, false, 1>(sides.wide, first_k, k, stage);
  }
  ptx::barrier_arrive_after_copies(shared.ring.full[at.stage]);

  const bool is_huge =
      with_split(values, [&](auto& split) { store_narrow(own, values, stage, split); });
  if (threadIdx.x % 32 == 0) shared.has_huge_value[at.stage][threadIdx.x / 32] = is_huge;
  ptx::barrier_arrive(shared.ring.full[at.stage]);
}

// `for_each_part` calls its argument with each Part of this block.
template <class B, class ForEachPart>
__device__ __forceinline__ void produce(const TransposableArgs& g, typename B::Shared& shared,
                                        ForEachPart for_each_part) {
  const int k = static_cast<int>(g.k);
  PipelineState<B::stages> at;
  unsigned turn = ptx::uniform(threadIdx.y) - B::consumers;
  for_each_part([&](const Part& part) {
    const Sides<B> sides(g, part);
#pragma unroll 1
    for (int first_k = 0; first_k < k; first_k += stage_k, at.advance()) {
      if (turn++ % B::producers != 0) continue;
      // Across k, a warp that took quads would store them to only a few banks.
      if (sides.narrow.k_step != 1) {
        fill_stage<B, Rows<B::narrow_lines, false, 1>>(sides, first_k, k, shared, at);
      } else if (has_whole_quads(sides.narrow, true, k)) {
        fill_stage<B, Rows<B::narrow_lines, true, 4>>(sides, first_k, k, shared, at);
      } else {
        fill_stage<B, Rows<B::narrow_lines, true, 1>>(sides, first_k, k, shared, at);
      }
    }
  });
  ptx::cp_async_commit();
  ptx::cp_async_wait<0>();
}

}  // namespace kernelgate::kernels::tf32
