#include "cost.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "tiles.hpp"

namespace kernelgate::kernels {
namespace {

// Whole tiles of k, which also keeps every slice as aligned as the first.
constexpr Index slice_step = 32;

struct Sizes {
  explicit Sizes(const SgemmArgs& g)
      : m(static_cast<double>(g.m)), n(static_cast<double>(g.n)), k(static_cast<double>(g.k)) {}
  double m, n, k;
};

// On an RTX 4060, shared memory holds fewer blocks of most tiles than the registers do.
int resident_blocks(const Candidate& candidate, const BlockShape& block, const HardwareInfo& card) {
  if (candidate.method == Method::gemv) return block.per_sm;
  constexpr int reserved_bytes = 1024;
  const int bytes = shared_bytes_of(tiles[candidate.tile]) + reserved_bytes;
  return std::clamp(card.shared_bytes / bytes, 1, block.per_sm);
}

double ragged_stores(const Sizes& s) { return std::fmod(s.n, 4) == 0 ? 0 : s.m * s.n; }

Terms tensor_core_counts(const Sizes& s, double multiprocessors) {
  constexpr double store_k = 200;       // storing a tile takes as long as this many values of k
  constexpr double values_in_l2 = 4e6;  // as read and as packed; the fit is as good from 3e6 to 8e6
  const auto padded = [](double size) { return 128 * std::ceil(size / 128); };
  // Where tiles are few, they are half as high.
  const double tiles_per_sm = padded(s.m) * padded(s.n) / (128 * 128) / multiprocessors;
  Terms counts{};
  counts[term::call] = 1;
  counts[term::block] = tiles_per_sm <= 0.5 ? 0.6 : std::ceil(tiles_per_sm);
  counts[term::multiply_add] = counts[term::block] * 128 * 128 * (padded(s.k) + store_k);
  const double lines = padded(s.m) + padded(s.n);
  counts[term::value_packed] = std::max(lines / multiprocessors, 16.0) * padded(s.k);
  counts[term::packed_past_l2] =
      std::max(lines * padded(s.k) - values_in_l2, 0.0) / multiprocessors;
  counts[term::ragged_store] = ragged_stores(s) / multiprocessors;
  return counts;
}

}  // namespace

const std::vector<Candidate>& candidates() {
  static const std::vector<Candidate> all = [] {
    std::vector<Candidate> list{{"tensor_split", Method::tensor_split},
                                {"hopper_split", Method::hopper_split}};
    for (int tile = 0; const std::string& name : tile_names()) {
      list.push_back({name, Method::cuda_cores, tile++});
    }
    list.push_back({"gemv1_along_k", Method::gemv, 0, true, 1});
    list.push_back({"gemv1_across_k", Method::gemv, 0, false, 1});
    list.push_back({"gemv4_along_k", Method::gemv, 0, true, 4});
    return list;
  }();
  return all;
}

bool applies(const Candidate& candidate, const TransposableArgs& shape) {
  if (candidate.method == Method::gemv) {
    // With a second pass over the matrix, a tile is faster.
    return gemv_vectors(shape).count <= candidate.group && candidate.group == gemv_group(shape) &&
           candidate.along_k == gemv_is_along_k(shape);
  }
  return uses_tensor_cores(candidate.method) || is_untransposed(shape) ||
         tiles[candidate.tile].transposable;
}

bool is_mostly_padding(const Candidate& candidate, const TransposableArgs& shape) {
  if (candidate.method != Method::cuda_cores) return false;
  const Tile& tile = tiles[candidate.tile];
  // So that 32 x 32 is always left, which also takes transposed operands.
  const auto overhangs = [](int side, Index size) { return side > std::max<Index>(2 * size, 32); };
  return overhangs(tile.m, shape.m) || overhangs(tile.n, shape.n);
}

Index slice_k_of(int slices, Index k) {
  return (std::max<Index>(k - 1, 0) / (slices * slice_step) + 1) * slice_step;
}

int most_slices(const Candidate& candidate, Index k) {
  if (uses_tensor_cores(candidate.method)) return 1;
  return static_cast<int>(std::clamp<Index>(k / slice_step, 1, 256));
}

std::vector<int> slice_counts(const Candidate& candidate, const TransposableArgs& shape,
                              const HardwareInfo& card) {
  constexpr int most_waves = 8;
  const int most = most_slices(candidate, shape.k);
  std::vector<int> counts;
  for (int slices = 1; slices <= most; slices *= 2) counts.push_back(slices);
  for (int waves = 1; waves <= most_waves; ++waves) {
    const auto slices =
        static_cast<int>(waves * card.multiprocessors / blocks_of(candidate, shape));
    if (slices <= 2 || slices > most) continue;
    counts.push_back(static_cast<int>((shape.k - 1) / slice_k_of(slices, shape.k) + 1));
  }
  return counts;
}

BlockShape block_of(const Candidate& candidate, const TransposableArgs& shape) {
  if (uses_tensor_cores(candidate.method)) return {128, 128, 8, 1};
  if (candidate.method == Method::gemv) {
    const GemvBlock gemv = gemv_block(candidate.along_k, gemv_group(shape));
    BlockShape block{gemv.lines, gemv_group(shape), gemv.most_threads / 32,
                     gemv.threads_per_sm / gemv.most_threads};
    if (!a_is_gemv_matrix(shape)) std::swap(block.m, block.n);
    return block;
  }
  const Tile& tile = tiles[candidate.tile];
  return {tile.m, tile.n, tile.teams * tile.m * tile.n / (tile.warp_m * tile.warp_n),
          tile.blocks_per_sm};
}

double blocks_of(const Candidate& candidate, const TransposableArgs& shape) {
  const Sizes s(shape);
  const BlockShape block = block_of(candidate, shape);
  return std::ceil(s.m / block.m) * std::ceil(s.n / block.n);
}

Terms counts_of(const Candidate& candidate, int slices, const TransposableArgs& shape,
                const HardwareInfo& card) {
  constexpr double start_and_store_k = 20;
  const Sizes s(shape);
  if (uses_tensor_cores(candidate.method)) return tensor_core_counts(s, card.multiprocessors);
  const BlockShape block = block_of(candidate, shape);
  const auto slice_k = static_cast<double>(std::min(slice_k_of(slices, shape.k), shape.k));
  const double used_slices = std::ceil(s.k / slice_k);
  const double blocks = std::ceil(blocks_of(candidate, shape) * used_slices / card.multiprocessors);
  const int resident = resident_blocks(candidate, block, card);
  const double stage_k = candidate.method == Method::gemv ? 1 : tiles[candidate.tile].k;
  const double padded_k = stage_k * std::ceil(slice_k / stage_k);
  const double per_block = block.m * block.n * (padded_k + start_and_store_k);
  Terms counts{};
  counts[term::call] = 1;
  counts[term::block] = blocks;
  counts[term::multiply_add] = blocks * per_block;
  counts[term::by_one_warp] = std::ceil(blocks / resident) * per_block / block.warps;
  counts[term::by_lone_block] = std::fmod(blocks - 1, resident) == 0 ? per_block : 0;
  counts[term::value_moved] = (s.m * s.k + s.k * s.n + s.m * s.n) / card.multiprocessors;
  if (candidate.method == Method::cuda_cores) {
    counts[term::ragged_store] = ragged_stores(s) / card.multiprocessors;
  }
  if (used_slices > 1) {
    counts[term::second_launch] = 1;
    counts[term::partial_sum] = s.m * s.n * used_slices / card.multiprocessors;
  }
  return counts;
}

// Weighted so, arithmetic and traffic cost their 3-norm: their maximum, with its corner rounded.
Terms exposed_counts(const Terms& counts, const Terms& prices) {
  const double traffic = counts[term::value_moved] * prices[term::value_moved];
  if (traffic == 0) return counts;
  double arithmetic = 0;
  for (int i = term::block; i < term::value_moved; ++i) arithmetic += counts[i] * prices[i];
  const double both = std::cbrt(arithmetic * arithmetic * arithmetic + traffic * traffic * traffic);
  const auto squared = [](double share) { return share * share; };
  Terms exposed = counts;
  for (int i = term::block; i < term::value_moved; ++i) exposed[i] *= squared(arithmetic / both);
  exposed[term::value_moved] *= squared(traffic / both);
  return exposed;
}

double cost(const Terms& counts, const Terms& prices) {
  const Terms exposed = exposed_counts(counts, prices);
  return std::inner_product(exposed.begin(), exposed.end(), prices.begin(), 0.0);
}

}  // namespace kernelgate::kernels
