#include "cost.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "tiles.hpp"

namespace kernelgate::kernels {
namespace {

struct Sizes {
  explicit Sizes(const SgemmArgs& g)
      : m(static_cast<double>(g.m)), n(static_cast<double>(g.n)), k(static_cast<double>(g.k)) {}
  double m, n, k;
};

// The part of C that one block computes.
struct BlockShape {
  int m, n;
  int warps;
  int per_sm;  // at once
};

BlockShape block_of(const Candidate& candidate, const AnyForm& shape) {
  if (is_split(candidate.method)) return {128, 128, 8, 1};
  if (candidate.method == Method::gemv) {
    const auto [lines, threads, per_sm] = gemv_block(candidate.along_k);
    BlockShape block{lines, gemv_group(shape), threads / 32, per_sm};
    if (!a_is_gemv_matrix(shape)) std::swap(block.m, block.n);
    return block;
  }
  const Tile& tile = tiles[candidate.tile];
  return {tile.m, tile.n, tile.m * tile.n / (tile.warp_m * tile.warp_n), tile.blocks_per_sm};
}

Terms split_counts(const Sizes& s, double multiprocessors) {
  constexpr double store_k = 200;  // storing a tile takes as long as this many values of k
  const auto padded = [](double size) { return 128 * std::ceil(size / 128); };
  // Where tiles are few, they are half as high.
  const double tiles_per_sm = padded(s.m) * padded(s.n) / (128 * 128) / multiprocessors;
  Terms counts{};
  counts[term::call] = 1;
  counts[term::block] = tiles_per_sm <= 0.5 ? 0.6 : std::ceil(tiles_per_sm);
  counts[term::multiply_add] = counts[term::block] * 128 * 128 * (padded(s.k) + store_k);
  counts[term::value_packed] =
      std::max((padded(s.m) + padded(s.n)) / multiprocessors, 16.0) * padded(s.k);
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
    list.push_back({.name = "gemv_along_k", .method = Method::gemv, .along_k = true});
    list.push_back({.name = "gemv_across_k", .method = Method::gemv});
    return list;
  }();
  return all;
}

bool applies(const Candidate& candidate, const AnyForm& shape) {
  constexpr Index most_vectors = 8;
  if (candidate.method == Method::gemv) {
    return gemv_vectors(shape).count <= most_vectors && candidate.along_k == gemv_is_along_k(shape);
  }
  return is_split(candidate.method) || is_plain(shape) || tiles[candidate.tile].any_form;
}

int most_slices(const Candidate& candidate, Index k) {
  return is_split(candidate.method) ? 1 : static_cast<int>(std::clamp<Index>(k / 32, 1, 256));
}

double blocks_of(const Candidate& candidate, const AnyForm& shape) {
  const Sizes s(shape);
  const BlockShape block = block_of(candidate, shape);
  return std::ceil(s.m / block.m) * std::ceil(s.n / block.n);
}

Terms counts_of(const Candidate& candidate, int slices, const AnyForm& shape, const Card& card) {
  constexpr double start_and_store_k = 20;
  const Sizes s(shape);
  if (is_split(candidate.method)) return split_counts(s, card.multiprocessors);
  const BlockShape block = block_of(candidate, shape);
  const double blocks = std::ceil(blocks_of(candidate, shape) * slices / card.multiprocessors);
  Terms counts{};
  counts[term::call] = 1;
  counts[term::block] = blocks;
  counts[term::multiply_add] = blocks * block.m * block.n * (s.k / slices + start_and_store_k);
  counts[term::unhidden] =
      counts[term::multiply_add] / (std::min<double>(blocks, block.per_sm) * block.warps);
  counts[term::value_moved] = (s.m * s.k + s.k * s.n + s.m * s.n) / card.multiprocessors;
  if (slices > 1) {
    counts[term::second_launch] = 1;
    counts[term::partial_sum] = s.m * s.n * slices / card.multiprocessors;
  }
  return counts;
}

// Weighted so, arithmetic and traffic cost their 4-norm: their maximum, with its corner rounded.
Terms exposed_counts(const Terms& counts, const Terms& prices) {
  const double traffic = counts[term::value_moved] * prices[term::value_moved];
  if (traffic == 0) return counts;
  double arithmetic = 0;
  for (int i = term::block; i < term::value_moved; ++i) arithmetic += counts[i] * prices[i];
  const double both = std::sqrt(std::hypot(arithmetic * arithmetic, traffic * traffic));
  const auto cubed = [](double share) { return share * share * share; };
  Terms exposed = counts;
  for (int i = term::block; i < term::value_moved; ++i) exposed[i] *= cubed(arithmetic / both);
  exposed[term::value_moved] *= cubed(traffic / both);
  return exposed;
}

double cost(const Terms& counts, const Terms& prices) {
  const Terms exposed = exposed_counts(counts, prices);
  return std::inner_product(exposed.begin(), exposed.end(), prices.begin(), 0.0);
}

}  // namespace kernelgate::kernels
