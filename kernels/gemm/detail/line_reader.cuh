// Walks 256 threads along k through some lines of a matrix, 32 values of k at a time.
#pragma once

#include "../../ptx/warpgroup.cuh"
#include "transposable_args.hpp"

namespace kernelgate::kernels {

// Of two warpgroups.
__device__ inline unsigned own_thread() { return threadIdx.y * ptx::warpgroup + threadIdx.x; }

// A thread has the lines line() + 32 i, and in each the values k() + 8 j. Whichever of the two lies
// along memory is a constant offset, so it needs only four pointers. The one short step comes
// first, and lacks its first `missing_k` values, so that no later one needs a check along k.
template <int LineCount, bool AlongK>
class LineReader {
 public:
  static constexpr int step_k = 32;
  static constexpr int groups = LineCount / 32;

  __device__ static int line() { return AlongK ? lane() / 8 * 8 + warp() : lane(); }
  __device__ static int k() { return AlongK ? lane() % 8 : warp(); }

  __device__ LineReader(const Lines& lines, int missing_k)
      : step_(AlongK ? step_k : step_k * lines.k_step),
        lines_left_(static_cast<int>(lines.count) - line()) {
    const float* first = lines.first + line() * lines.line_step + (k() - missing_k) * lines.k_step;
#pragma unroll
    for (int n = 0; n < pointers; ++n)
      next_[n] = first + n * (AlongK ? 32 * lines.line_step : 8 * lines.k_step);
  }

  // Calls `use(i, j, source)` for each value whose line exists, and moves on.
  template <class Use>
  __device__ void read(bool is_needed, Use use) {
#pragma unroll
    for (int i = 0; i < groups; ++i) {
#pragma unroll
      for (int j = 0; j < 4; ++j) {
        if (is_needed && 32 * i < lines_left_)
          use(i, j, AlongK ? next_[i] + 8 * j : next_[j] + 32 * i);
      }
    }
#pragma unroll
    for (int n = 0; n < pointers; ++n) {
      next_[n] += AlongK ? step_k : step_;
      // Hides its origin, or the compiler would derive each address anew from the step's number.
      asm volatile("" : "+l"(next_[n]));
    }
  }

 private:
  static constexpr int pointers = AlongK ? groups : 4;
  __device__ static int lane() { return threadIdx.x % 32; }
  __device__ static int warp() { return own_thread() / 32; }

  const float* next_[pointers];
  Index step_;
  int lines_left_;
};

}  // namespace kernelgate::kernels
