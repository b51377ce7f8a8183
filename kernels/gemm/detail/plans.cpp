#include "plans.hpp"

#include <cmath>
#include <set>

#include "gemv_blocks.hpp"

namespace kernelgate::kernels {
namespace {

// Whole tiles of k, which also keeps every slice as aligned as the first.
constexpr Index slice_step = 32;
constexpr int most_slices = 256;
constexpr int most_blocks_in_grid_y = 65535;

std::string name_of(BlockShape block) {
  return std::to_string(block.m) + "x" + std::to_string(block.n);
}

bool can_cluster(const Plan& plan) {
  if (plan.slices > most_cluster_blocks) return false;
  return plan.method == Method::tf32_split ||
         (plan.method == Method::cuda_cores && has_shares(tiles[plan.tile]));
}

// 32 x 32 is always left, which also takes transposed operands.
bool is_mostly_padding(const Tile& tile, const TransposableArgs& shape) {
  const auto overhangs = [](int side, Index size) { return side > std::max<Index>(2 * size, 32); };
  return overhangs(tile.m, shape.m) || overhangs(tile.n, shape.n);
}

std::vector<Plan> kernels_to_slice(const TransposableArgs& shape, const HardwareInfo& card) {
  std::vector<Plan> plans;
  for (int tile = 0; tile < std::ssize(tiles); ++tile) {
    if (can_run(tiles[tile], shape) && !is_mostly_padding(tiles[tile], shape))
      plans.push_back({Method::cuda_cores, tile});
  }
  // With a second pass over the matrix, a tile is faster.
  if (gemv_vectors(shape).count <= gemv_group(shape)) plans.push_back({Method::gemv});
  for (int tile = 0; card.is_hopper && tile < std::ssize(tf32_tiles); ++tile)
    plans.push_back({Method::tf32_split, tile});
  return plans;
}

// The small ones, powers of two, and those that just fill a wave of blocks.
std::set<int> slice_counts(Plan plan, const TransposableArgs& shape, const HardwareInfo& card) {
  constexpr int most_waves = 4;
  const int most_blocks_for_an_sm = plan.method == Method::gemv ? 100 : 8;
  const double to_fill_a_wave = card.multiprocessors / tiles_of(plan, shape);
  std::set<int> counts{1};
  const auto add = [&](double slices) {
    if (slices < 2 || slices > most_slices || slices > most_blocks_for_an_sm * to_fill_a_wave)
      return;
    plan.slices = static_cast<int>(slices);
    counts.insert(slices_of(plan, shape.k));
  };
  for (int slices = 2; slices < most_cluster_blocks; ++slices) add(slices);
  for (int slices = most_cluster_blocks; slices <= most_slices; slices *= 2) add(slices);
  for (int waves = 1; waves <= most_waves; ++waves) add(waves * to_fill_a_wave);
  return counts;
}

}  // namespace

BlockShape block_of(const Plan& plan, const TransposableArgs& shape) {
  if (plan.method == Method::cuda_cores) return {tiles[plan.tile].m, tiles[plan.tile].n};
  if (plan.method == Method::tf32_split) return tf32_tiles[plan.tile];
  if (packs(plan.method)) return {packed_side, packed_side};
  const int vectors = gemv_group(shape);
  const int lines = gemv_block(gemv_is_along_k(shape), vectors).lines;
  return a_is_gemv_matrix(shape) ? BlockShape{lines, vectors} : BlockShape{vectors, lines};
}

double tiles_of(const Plan& plan, const TransposableArgs& shape) {
  const BlockShape block = block_of(plan, shape);
  return std::ceil(static_cast<double>(shape.m) / block.m) *
         std::ceil(static_cast<double>(shape.n) / block.n);
}

Index slice_k_of(const Plan& plan, Index k) {
  return (std::max<Index>(k - 1, 0) / (plan.slices * slice_step) + 1) * slice_step;
}

int slices_of(const Plan& plan, Index k) {
  return static_cast<int>(std::max<Index>(k - 1, 0) / slice_k_of(plan, k) + 1);
}

Index head_start_of(const Tile& tile, const SgemmArgs& shape, int multiprocessors) {
  constexpr Index least_saved_multiply_adds = 1 << 22;  // of an SM, to outweigh a launch
  // Whole tiles of k. One such step is left for a block to start and finish.
  constexpr Index step = 16;
  const Index blocks = ceil_div(shape.m, tile.m) * ceil_div(shape.n, tile.n);
  const Index wave = Index{tile.blocks_per_sm} * multiprocessors;
  if (!takes_head_start(tile) || blocks <= wave || blocks % multiprocessors == 0) return 0;
  const Index idle = multiprocessors - blocks % multiprocessors;
  const Index head_k = (shape.k / ceil_div(wave, idle) / step - 1) * step;
  return head_k * tile.blocks_per_sm * tile.m * tile.n >= least_saved_multiply_adds ? head_k : 0;
}

bool is_valid(const Plan& plan) {
  if (packs(plan.method)) return true;
  const auto choices =
      plan.method == Method::tf32_split ? std::ssize(tf32_tiles) : std::ssize(tiles);
  return plan.tile >= 0 && plan.tile < choices && plan.slices >= 1 &&
         plan.slices <= most_blocks_in_grid_y && (!plan.clustered || can_cluster(plan));
}

std::vector<Plan> plans_for(const TransposableArgs& shape, const HardwareInfo& card) {
  std::vector<Plan> plans;
  for (Plan plan : kernels_to_slice(shape, card)) {
    for (const int slices : slice_counts(plan, shape, card)) {
      plan.slices = slices;
      plans.push_back(plan);
      if (slices > 1 && card.is_hopper && can_cluster(plan))
        plans.push_back({plan.method, plan.tile, slices, true});
    }
  }
  if (card.capability >= 80) plans.push_back({Method::tensor_split});
  if (card.capability >= 80 && shape.k >= least_geforce_k) plans.push_back({Method::geforce_split});
  if (card.is_hopper) plans.push_back({Method::hopper_split});
  return plans;
}

std::string name_of(const Plan& plan) {
  if (plan.method == Method::tensor_split) return "tensor_split";
  if (plan.method == Method::geforce_split) return "geforce_split";
  if (plan.method == Method::hopper_split) return "hopper_split";
  const std::string prefix = plan.method == Method::tf32_split ? "tf32_" : "";
  return (plan.method == Method::gemv ? "gemv" : prefix + name_of(block_of(plan, {}))) + "," +
         std::to_string(plan.slices) + (plan.clustered ? ",cluster" : "");
}

std::vector<std::string> tile_names() {
  std::vector<std::string> names;
  names.reserve(tiles.size());
  for (const Tile& tile : tiles) names.push_back(name_of(BlockShape{tile.m, tile.n}));
  return names;
}

}  // namespace kernelgate::kernels
