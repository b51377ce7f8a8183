// `TileFetcher` for operands that may be transposed.
#pragma once

#include "tile_fetcher.cuh"

namespace kernelgate::kernels {

// One operand, float by float. Each round of copies covers 8 values of k of Threads / 8 lines,
// with neighbouring threads on neighbouring addresses, whichever way the lines lie in memory.
template <int TileLines, int K, int Threads>
class LineFetcher {
 public:
  static constexpr int round_lines = Threads / 8;
  static constexpr int rounds_across = TileLines / round_lines;
  static constexpr int rounds = rounds_across * K / 8;
  static_assert(K % 8 == 0 && TileLines % round_lines == 0, "the threads copy in whole rounds");

  __device__ LineFetcher(const Lines& lines, Index first_line, int missing_k)
      : step_across_(round_lines * lines.line_step),
        step_along_(8 * lines.k_step - (rounds_across - 1) * step_across_) {
    const int line = lines.k_step == 1 ? threadIdx.x / 8 : threadIdx.x % round_lines;
    k_ = lines.k_step == 1 ? threadIdx.x % 8 : threadIdx.x / round_lines;
    target_ = sizeof(float) * (k_ * (TileLines + 4) + line);
    lines_left_ = static_cast<int>(min(lines.count - first_line, Index{TileLines})) - line;
    next_ = lines.first + (first_line + line) * lines.line_step + (k_ - missing_k) * lines.k_step;
  }

  // Rounds come in order, because one pointer walks through them all.
  __device__ void copy(int round, std::uint32_t tile, bool is_needed, int missing_k) {
    const int line = round % rounds_across * round_lines;
    const int k = round / rounds_across * 8;
    if (is_needed && line < lines_left_) {
      ptx::cp_async<4>(tile + target_ + sizeof(float) * (k * (TileLines + 4) + line), next_,
                       missing_k == 0 || k_ + k >= missing_k ? 4 : 0);
    }
    next_ += line + round_lines < TileLines ? step_across_ : step_along_;
  }

 private:
  Index step_across_;
  Index step_along_;
  const float* next_;
  std::uint32_t target_;
  int k_;
  int lines_left_;
};

template <int M, int N, int K, int Threads>
class TransposableFetcher {
 public:
  // B may be transposed on its way in, so it is padded as A is.
  using Stage = kernels::Stage<M, N + 4, K>;
  static constexpr bool in_quads = false;

  __device__ TransposableFetcher(const TransposableArgs& g, Origin origin, int missing_k)
      : a_(rows_of_a(g), origin.row, missing_k), b_(columns_of_b(g), origin.col, missing_k) {}

  // Always in one burst.
  __device__ void fetch(std::uint32_t stage, bool is_needed, int /*part*/, int /*parts*/,
                        int missing_k = 0) {
#pragma unroll
    for (int round = 0; round < A::rounds + B::rounds; ++round) {
      if (round < A::rounds) {
        a_.copy(round, stage, is_needed, missing_k);
      } else {
        b_.copy(round - A::rounds, stage + sizeof(Stage::a), is_needed, missing_k);
      }
    }
  }

 private:
  using A = LineFetcher<M, K, Threads>;
  using B = LineFetcher<N, K, Threads>;

  A a_;
  B b_;
};

}  // namespace kernelgate::kernels
