#include "cost.hpp"

#include <algorithm>
#include <cmath>

#include "gemv_blocks.hpp"

namespace kernelgate::kernels {
namespace {

constexpr double float_bytes = sizeof(float);
// The share of the SMs that clusters of each size can fill. A cluster lies within one group of
// about 16, and the groups differ in size.
constexpr std::array<double, most_cluster_blocks + 1> usable_in_clusters{1,   1,   1,   .89, .91,
                                                                         .78, .78, .78, .91};

double padded(double side) { return packed_side * std::ceil(side / packed_side); }

// Of two things that happen at the same time: the longer, with its corner rounded.
double overlapped(double a, double b) { return std::cbrt(a * a * a + b * b * b); }

// One plan at one shape, on the busiest SM.
class Estimate {
 public:
  Estimate(const Plan& plan, const TransposableArgs& g, const HardwareInfo& card,
           const Costs& costs)
      : plan_(plan),
        shape_(g),
        card_(card),
        costs_(costs),
        block_(block_of(plan, g)),
        m_(static_cast<double>(g.m)),
        n_(static_cast<double>(g.n)),
        k_(static_cast<double>(g.k)),
        slices_(packs(plan.method) ? 1 : slices_of(plan, g.k)),
        slice_k_(packs(plan.method) ? k_
                                    : std::min(static_cast<double>(slice_k_of(plan, g.k)), k_)) {
    const double usable = plan.clustered ? usable_in_clusters[static_cast<int>(slices_)] : 1;
    blocks_ = std::ceil(tiles_of(plan, g) * slices_ / std::floor(usable * card.multiprocessors));
  }

  [[nodiscard]] double cycles() const {
    const double launches =
        costs_.launch_cycles + (launches_of(plan_, shape_.k) - 1) * costs_.next_launch_cycles;
    if (packs(plan_.method)) return launches + pack_pass() + packed_tiles();
    const double work = plan_.method == Method::gemv         ? gemv()
                        : plan_.method == Method::tf32_split ? tf32_tiles_cycles()
                                                             : fp32_tiles();
    return launches + overlapped(work, dram(m_ * k_ + k_ * n_ + m_ * n_) * tail()) +
           adding_slices();
  }

 private:
  // Half of the L2 keeps what a loop uses again.
  [[nodiscard]] double dram(double floats) const {
    const double bytes = floats * float_bytes;
    return std::clamp(2 * bytes / card_.l2_bytes - 1, 0.0, 1.0) * bytes / costs_.dram_bytes;
  }

  // The SMs that get an extra block of `gemv` cannot keep the DRAM busy by themselves.
  [[nodiscard]] double tail() const {
    if (plan_.method != Method::gemv || blocks_ == 1) return 1;
    const double mean_blocks = tiles_of(plan_, shape_) * slices_ / card_.multiprocessors;
    return 1 + (blocks_ / mean_blocks - 1) / 4;
  }

  [[nodiscard]] double rows() const { return std::min<double>(block_.m, m_); }
  [[nodiscard]] double cols() const { return std::min<double>(block_.n, n_); }

  // These two are of one block.
  [[nodiscard]] double loading(double times_of_b = 1) const {
    return (rows() + times_of_b * cols()) * slice_k_ * float_bytes / costs_.l2_bytes;
  }

  [[nodiscard]] double storing() const {
    return rows() * cols() * float_bytes / costs_.store_bytes / (plan_.clustered ? slices_ : 1);
  }

  // Of each round of blocks that run at once.
  [[nodiscard]] double clustering() const {
    if (!plan_.clustered) return 0;
    const int teams = plan_.method == Method::cuda_cores ? tiles[plan_.tile].teams : 1;
    return costs_.cluster_cycles + teams * rows() * block_.n * float_bytes / costs_.cluster_bytes;
  }

  [[nodiscard]] double fp32_tiles() const {
    constexpr int reserved_bytes = 1024;
    const Tile& tile = tiles[plan_.tile];
    const bool in_quads = shape_.n % 4 == 0 && is_untransposed(shape_);
    const double resident =
        std::clamp(card_.shared_bytes / (shared_bytes_of(tile) + reserved_bytes), 1,
                   in_quads ? tile.blocks_per_sm : unaligned_blocks_per_sm(tile));
    const double warps = 1.0 * tile.teams * tile.m * tile.n / (tile.warp_m * tile.warp_n);
    const double b_slots = costs_.b_copy_slots / (in_quads ? 4 : 1);
    // Float by float, a warp copies 32 bytes or less from each row of a narrow B, across two
    // sectors.
    const double loads = loading(in_quads || tile.n > 32 ? 1 : 2);
    const double slots_for_each_k =
        tile.m * tile.n + tile.m * costs_.a_copy_slots + tile.n * b_slots;
    const double steps = std::ceil(slice_k_ / tile.k);
    const double multiplying = steps * tile.k * slots_for_each_k / costs_.fp32_multiply_adds;
    const double ending = costs_.sum_cycles * tile.warp_m * tile.warp_n / 32;
    const auto round_of = [&](double blocks) {
      const double busy = blocks * (overlapped(multiplying, loads) + costs_.warp_cycles * warps);
      const double stalled = multiplying * costs_.stalled_warps / warps;
      const double waiting = costs_.load_cycles * steps / tile.stages;
      return overlapped(busy + stalled, waiting) + costs_.load_cycles + clustering() + ending;
    };
    const double full_rounds = std::ceil(blocks_ / resident) - 1;
    double rounds = full_rounds * round_of(resident) + round_of(blocks_ - full_rounds * resident);
    if (const Index head_k = slices_ == 1 ? head_start_of(tile, shape_, card_.multiprocessors) : 0)
      rounds += costs_.next_launch_cycles -
                round_of(tile.blocks_per_sm) * static_cast<double>(head_k) / k_;
    // The blocks of later rounds drift apart, so that one stores while the others multiply.
    const double later_stores = (blocks_ - 1) * storing();
    return overlapped(rounds + storing() + later_stores / resident, later_stores);
  }

  [[nodiscard]] double gemv() const {
    const bool along_k = gemv_is_along_k(shape_);
    const GemvBlock block = gemv_block(along_k, gemv_group(shape_));
    const int threads = gemv_threads(block, static_cast<Index>(blocks_));
    const int k_at_once = block.batch * (along_k ? threads * 4 : threads * 4 / block.lines);
    const double rounds = std::ceil(blocks_ * threads / block.threads_per_sm);
    const double waiting = rounds * (std::ceil(slice_k_ / k_at_once) + 1.5) * costs_.load_cycles;
    const double floats = blocks_ * (block_.m + block_.n) * slice_k_;
    // At the end, each warp adds up its lanes for every vector.
    const double ending = blocks_ * threads / 32 * gemv_group(shape_) * costs_.warp_cycles / 4;
    return overlapped(floats * float_bytes / costs_.gemv_bytes + ending, waiting);
  }

  [[nodiscard]] double tf32_tiles_cycles() const {
    const double stage =
        costs_.tf32_stage_cycles + std::min(block_.m, block_.n) * costs_.tf32_line_cycles;
    const double multiplying = std::ceil(slice_k_ / tf32_stage_k) * stage;
    const double starting = costs_.tf32_tile_cycles + clustering();
    // Without split-K a block stays, and loads its next tile while it stores one.
    const double continuing = slices_ == 1 ? costs_.load_cycles : starting;
    return blocks_ * (overlapped(multiplying, loading()) + storing()) + starting +
           (blocks_ - 1) * continuing;
  }

  [[nodiscard]] double adding_slices() const {
    if (slices_ == 1 || plan_.clustered) return 0;
    const double floats = m_ * n_ * (slices_ + 1);
    return floats * float_bytes / card_.multiprocessors / costs_.store_bytes + dram(2 * floats);
  }

  [[nodiscard]] double pack_pass() const {
    const double lines = padded(m_) + padded(n_);
    const double floats = 2 * lines * padded(k_);
    const double busy_sms = std::min<double>(lines / pack_block_lines, card_.multiprocessors);
    return overlapped(floats * float_bytes / busy_sms / costs_.pack_bytes, dram(floats));
  }

  [[nodiscard]] double packed_tiles() const {
    const double each = plan_.method == Method::hopper_split    ? 3 / costs_.wgmma_multiply_adds
                        : plan_.method == Method::geforce_split ? 3 / costs_.fp16_sum_multiply_adds
                                                                : 3 / costs_.mma_multiply_adds;
    // Where tiles are few, those of `hopper_split` are half as high, and nearly half as long.
    const bool halved = plan_.method == Method::hopper_split &&
                        has_half_height_tiles(shape_, card_.multiprocessors);
    const double tile = block_.m * block_.n * padded(k_) * each + storing();
    return blocks_ * ((halved ? 0.6 : 1) * tile + costs_.packed_tile_cycles);
  }

  const Plan& plan_;
  const TransposableArgs& shape_;
  const HardwareInfo& card_;
  const Costs& costs_;
  BlockShape block_;
  double m_, n_, k_;
  double slices_;
  double slice_k_;
  double blocks_;  // that the SM gets
};

}  // namespace

Costs default_costs(const HardwareInfo& card) {
  Costs costs;
  costs.dram_bytes = card.dram_bytes_per_us / card.cycles_per_us;
  // From the data sheets. A desktop card's integer instructions share its FP32 lanes, and its
  // tensor cores sum in FP32 at half speed.
  const bool is_desktop = card.capability % 10 != 0 || card.capability >= 120;
  costs.fp32_multiply_adds = card.capability == 80 ? 62 : is_desktop ? 85 : 125;
  costs.mma_multiply_adds = is_desktop ? 230 : 765;
  return costs;
}

double cycles_of(const Plan& plan, const TransposableArgs& shape, const HardwareInfo& card,
                 const Costs& costs) {
  if (plan.method == Method::geforce_split && costs.fp16_sum_multiply_adds == 0) return HUGE_VAL;
  return Estimate(plan, shape, card, costs).cycles();
}

int launches_of(const Plan& plan, Index k) {
  return packs(plan.method) || (slices_of(plan, k) > 1 && !plan.clustered) ? 2 : 1;
}

}  // namespace kernelgate::kernels
