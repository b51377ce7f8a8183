// One tile of C in FP32 on Hopper's tensor cores, straight from A and B.
//
// Each value is split as it arrives, into two TF32 numbers with x = hi + lo. Then
//   a b = a.hi b.hi + a.hi b.lo + a.lo b.hi
// to within 2^-21. TF32 runs at half the speed of FP16, but it has the range of FP32. So no line
// needs a scale of its own, which only a first pass could find.
//
// wgmma takes one operand from registers, so the tile's wide side is split there. Its narrow side
// is split into shared memory. All loads are of single floats, so any alignment will do.
#pragma once

#include "../../ptx/cache_hints.cuh"
#include "../../ptx/cp_async.cuh"
#include "../../ptx/tma.cuh"
#include "../../ptx/warpgroup.cuh"
#include "../../ptx/wgmma.cuh"
#include "line_reader.cuh"
#include "shares.cuh"
#include "tiles.hpp"

namespace kernelgate::kernels::tf32 {

constexpr int stage_k = 32;
constexpr int line_bytes = stage_k * sizeof(float);
constexpr int wide_lines = 128;
constexpr int warps = wide_lines / 16;
constexpr int threads = 32 * warps;
// Of the narrow side: one is written, and each warpgroup may be reading another.
constexpr int stages = 3;
constexpr int wide_stages = 4;
// The padding lets a warp copy 32 values along either side, and read its 8 lines by 4 values of k.
using WideStage = float[stage_k][wide_lines + 1];

template <int Number>
struct Block {
  static constexpr Tf32Tile tile = tf32_tiles[Number];
  static constexpr bool a_is_wide = tile.m > tile.n;
  static constexpr int narrow_lines = std::min(tile.m, tile.n);
  static constexpr int part_bytes = narrow_lines * line_bytes;  // of hi, or of lo
  static constexpr int narrow_bytes = stages * 2 * part_bytes;
  // The swizzle repeats every 1024 bytes, so the first stage is moved up to such a boundary.
  static constexpr int shared_bytes = narrow_bytes + wide_stages * sizeof(WideStage) + 1024;
  using Staging = Shares<tile.m, tile.n, 1, threads>;
  using Sums = float[narrow_lines / 8][4];
  static_assert(std::max(tile.m, tile.n) == wide_lines && sizeof(Staging) + 1024 <= shared_bytes);
};

#ifdef __CUDA_ARCH_FEAT_SM90_ALL

// Keeps the low part of every FP32 value, subnormals too, out of TF32's own subnormals.
constexpr float scale = 0x1p24F;

// Veltkamp's split: adding 8192 times a value to it rounds away its last 13 bits. An Inf makes both
// parts NaN.
__device__ inline void split(float value, float& hi, float& lo) {
  hi = fmaf(value, -8192 * scale, __fmul_rn(value, 8193 * scale));
  lo = fmaf(value, scale, -hi);
}

// From line `first` on, and at most `most` of them.
__device__ inline Lines part_of(Lines lines, Index first, int most) {
  return {lines.first + first * lines.line_step, min(lines.count - first, Index{most}),
          lines.line_step, lines.k_step};
}

// Each thread asks for 128 bytes of a later stage.
class Prefetcher {
 public:
  __device__ Prefetcher(const Lines& lines, int piece) : step_(stage_k * lines.k_step) {
    const bool along_k = lines.k_step == 1;
    const int line = along_k ? piece : piece / 32 * 32;
    k_ = line < lines.count ? 4 * stage_k + (along_k ? 0 : piece % 32) : INT_MAX;
    next_ = lines.first + line * lines.line_step + Index{k_} * lines.k_step;
  }

  __device__ void advance(int k_left) {
    if (k_ < k_left) ptx::prefetch_to_l2(next_);
    next_ += step_;
  }

 private:
  const float* next_;
  Index step_;
  int k_;
};

// A lane of wgmma has every fourth value of k, but one that reads a WideStage takes 8 in a row. So
// value k goes to the place 4 (k % 8) + k / 8, and a thread's four values lie together.
template <class Reader>
__device__ void store_narrow(const float (&values)[Reader::groups][4], char* stage) {
  char* target = stage + Reader::line() * line_bytes + (Reader::k() ^ Reader::line() % 8) * 16;
#pragma unroll
  for (int i = 0; i < Reader::groups; ++i, target += 32 * line_bytes) {
    float hi[4];
    float lo[4];
#pragma unroll
    for (int j = 0; j < 4; ++j) split(values[i][j], hi[j], lo[j]);
    *reinterpret_cast<float4*>(target) = {hi[0], hi[1], hi[2], hi[3]};
    *reinterpret_cast<float4*>(target + Reader::groups * 32 * line_bytes) = {lo[0], lo[1], lo[2],
                                                                             lo[3]};
  }
}

// The corrections come first, while the sum is small, since tensor cores round toward zero.
template <class Sums>
__device__ void issue_products(Sums& partial, float (&hi)[4][4], float (&lo)[4][4],
                               std::uint64_t narrow_hi, std::uint64_t narrow_lo) {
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
}

// The first of this thread's two wide lines, which lie 8 apart.
__device__ inline int own_wide_line() { return own_thread() / 32 * 16 + own_thread() % 32 / 4; }

template <class B, bool WideAlongK, bool NarrowAlongK>
__device__ __forceinline__ void multiply(typename B::Sums& sums, const Lines& wide_side,
                                         const Lines& narrow_side, int k, char* shared,
                                         ptx::Barrier (&full)[stages]) {
  using Wide = LineReader<wide_lines, WideAlongK>;
  using Narrow = LineReader<B::narrow_lines, NarrowAlongK>;
  const int steps = (k + stage_k - 1) / stage_k;
  const int first_missing_k = steps * stage_k - k;
  Wide wide(wide_side, first_missing_k);
  Narrow narrow(narrow_side, first_missing_k);
  Prefetcher prefetcher(own_thread() < 128 ? wide_side : narrow_side, own_thread() % 128);
  const auto* wide_ring = reinterpret_cast<const WideStage*>(shared + B::narrow_bytes);
  float narrow_values[Narrow::groups][4] = {};

  const auto fetch_wide = [&](unsigned step, int missing_k = 0) {
    const std::uint32_t target =
        ptx::shared_address(&wide_ring[step % wide_stages][Wide::k()][Wide::line()]);
    wide.read(step < steps, [&](int i, int j, const float* source) {
      const bool exists = missing_k == 0 || Wide::k() + 8 * j >= missing_k;
      ptx::cp_async<4>(target + sizeof(float) * (8 * j * (wide_lines + 1) + 32 * i), source,
                       exists ? 4 : 0);
    });
    ptx::cp_async_commit();
  };
  const auto load_narrow = [&](int step, int missing_k = 0) {
    narrow.read(step < steps, [&](int i, int j, const float* source) {
      if (missing_k == 0 || Narrow::k() + 8 * j >= missing_k)
        narrow_values[i][j] = ptx::load_with_neighbours(source);
    });
  };
  const auto publish = [&](int stage) {
    store_narrow<Narrow>(narrow_values, shared + stage * 2 * B::part_bytes);
    ptx::cp_async_wait<1>();
    ptx::fence_async_proxy();
    __syncwarp();
    if (own_thread() % 32 == 0) ptx::barrier_arrive(full[stage]);
  };

  // Prologue: the first stage is in shared memory, and the next ones are on their way.
  load_narrow(0, first_missing_k);
  fetch_wide(0, first_missing_k);
  fetch_wide(1);
  publish(0);
  load_narrow(1);
  fetch_wide(2);
  // Main loop: while one warpgroup waits for its products, the other splits.
  typename B::Sums partial = {};
  int stage = 0;
  int parity = 0;
#pragma unroll 1
  for (unsigned step = 0; step < steps; ++step) {
    // Every warp has then finished with the stages that this step refills.
    ptx::barrier_wait(full[stage], parity);
    const float* own = &wide_ring[step % wide_stages][own_thread() % 4 * 8][own_wide_line()];
    float hi[4][4];
    float lo[4][4];
#pragma unroll
    for (int n = 0; n < 16; ++n)
      split(own[n / 2 * (wide_lines + 1) + n % 2 * 8], hi[n / 4][n % 4], lo[n / 4][n % 4]);
    const int following = stage == stages - 1 ? 0 : stage + 1;
    // In a branch of their own, or ptxas would put the loads behind the products.
    if (step + 1 < steps) {
      publish(following);
      load_narrow(step + 2);
      prefetcher.advance(k - step * stage_k);
    }
    const std::uint32_t source = ptx::shared_address(shared) + stage * 2 * B::part_bytes;
    issue_products(partial, hi, lo, ptx::operand_descriptor(source),
                   ptx::operand_descriptor(source + B::part_bytes));
    fetch_wide(step + 3);
    ptx::wgmma_wait<0>();
    ptx::fence_registers(partial);
#pragma unroll
    for (int n = 0; n < B::narrow_lines / 2; ++n) sums[n / 4][n % 4] += partial[n / 4][n % 4];
    parity ^= following == 0;
    stage = following;
  }
}

// For a block that has met an Inf, a NaN or a sum over 2^80.
template <class B>
__device__ void multiply_in_fp32(const Lines& a, const Lines& b, int k,
                                 typename B::Staging& shares) {
  constexpr int rows_at_once = threads / B::tile.n;
  constexpr int batch = 16;
  const int col = own_thread() % B::tile.n;
  const float* column = b.first + min(Index{col}, b.count - 1) * b.line_step;
  for (int first = own_thread() / B::tile.n; first < a.count; first += batch * rows_at_once) {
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
    for (int i = 0; i < batch; ++i) shares.sums[0][first + i * rows_at_once][col] = sums[i];
  }
}

// For the block's first two warpgroups. `first_stage` is shared memory on a boundary of 1024 bytes.
template <class B>
__device__ __forceinline__ void multiply_tile(const TransposableArgs& g, Origin origin,
                                              char* first_stage) {
  __shared__ ptx::Barrier full[stages];
  if (own_thread() < stages) ptx::barrier_init(full[own_thread()], warps);
  ptx::sync_first_warpgroups<2>();

  const Lines a = part_of(rows_of_a(g), origin.row, B::tile.m);
  const Lines b = part_of(columns_of_b(g), origin.col, B::tile.n);
  const Lines wide = B::a_is_wide ? a : b;
  const Lines narrow = B::a_is_wide ? b : a;
  const bool wide_along_k = B::a_is_wide ? !g.transposed.a : g.transposed.b;
  const bool narrow_along_k = B::a_is_wide ? g.transposed.b : !g.transposed.a;
  const int k = static_cast<int>(g.k);
  typename B::Sums sums = {};
  if (wide_along_k && narrow_along_k) {
    multiply<B, true, true>(sums, wide, narrow, k, first_stage, full);
  } else if (wide_along_k) {
    multiply<B, true, false>(sums, wide, narrow, k, first_stage, full);
  } else if (narrow_along_k) {
    multiply<B, false, true>(sums, wide, narrow, k, first_stage, full);
  } else {
    multiply<B, false, false>(sums, wide, narrow, k, first_stage, full);
  }

  // Epilogue: undo the scaling. Zero times a sum is zero unless that is Inf or NaN.
  float nothing[2] = {};
#pragma unroll
  for (int n = 0; n < B::narrow_lines / 2; ++n) nothing[n % 4 / 2] += 0 * sums[n / 4][n % 4];
  auto& shares = *reinterpret_cast<typename B::Staging*>(first_stage);
  // A wide line outside the matrix holds whatever was in shared memory.
  const bool overflows = (nothing[0] != 0 && own_wide_line() < wide.count) ||
                         (nothing[1] != 0 && own_wide_line() + 8 < wide.count);
  if (ptx::any_in_first_warpgroups<2>(overflows)) {
    multiply_in_fp32<B>(a, b, k, shares);
  } else {
#pragma unroll
    for (int n = 0; n < B::narrow_lines / 2; ++n) {
      const int own = own_wide_line() + n % 4 / 2 * 8;
      const int common = n / 4 * 8 + own_thread() % 4 * 2 + n % 2;
      auto& sum = B::a_is_wide ? shares.sums[0][own][common] : shares.sums[0][common][own];
      sum = sums[n / 4][n % 4] * (1 / (scale * scale));
    }
  }
  if (own_thread() < stages) ptx::barrier_invalidate(full[own_thread()]);
  shares.store(g, origin, g.alpha, own_thread());
}

#endif

}  // namespace kernelgate::kernels::tf32
