#include "tuning.hpp"

#include <algorithm>
#include <cmath>

namespace kernelgate::kernels {
namespace {

struct Tuning {
  int capability;
  double cores_per_sm;
  int large_tile;
  Method split;        // cuda_cores where no split can win
  double split_speed;  // of its main loop, over the peak of the CUDA cores
  // What each tile reaches of that peak at a large size. The sweep `sgemm_plan/*` shows it.
  std::array<double, tiles.size()> share_of_peak{0.85, 0.85, 0.83, 0.83, 0.58, 0.66, 0.5};
};

// Only sm_90 is measured. The tensor cores of a GeForce card give twice its FP32 peak, and a split
// needs three products, so such cards stay on CUDA cores. An A100's give sixteen times.
constexpr Tuning tunings[]{
    {80, 64, 0, Method::tensor_split, 3.0},
    {89, 128, 0, Method::cuda_cores, 0},
    {90, 128, 0, Method::hopper_split, 4.3},
};
constexpr Tuning other_cards{0, 128, 0, Method::cuda_cores, 0};

const Tuning& tuning_for(const Card& card) {
  const auto* found = std::ranges::find(tunings, card.capability, &Tuning::capability);
  return found == std::end(tunings) ? other_cards : *found;
}

struct Sizes {
  double m, n, k, multiprocessors;
};

// Both estimates are in cycles of the busiest SM. On an H200, over 22 shapes from 128 cubed to
// 128 x 128 x 65536, their choice took at most 8% longer than the best plan.
double cuda_core_cycles(const Sizes& s, const Tuning& tuning, int number, int slices) {
  constexpr double start_and_store_k = 20;
  constexpr double unhidden_warps = 0.6;
  constexpr double second_launch = 6000;
  constexpr double per_partial_sum = 0.3;
  const Tile& tile = tiles[number];
  const double blocks = std::ceil(s.m / tile.m) * std::ceil(s.n / tile.n) * slices;
  const double per_sm = std::ceil(blocks / s.multiprocessors);
  const double warps =
      std::min<double>(per_sm, tile.blocks_per_sm) * tile.m * tile.n / (tile.warp_m * tile.warp_n);
  const double work = per_sm * tile.m * tile.n * (s.k / slices + start_and_store_k);
  const double cycles =
      work / (tuning.cores_per_sm * tuning.share_of_peak[number]) * (1 + unhidden_warps / warps);
  if (slices == 1) return cycles;
  return cycles + second_launch + per_partial_sum * s.m * s.n * slices / s.multiprocessors;
}

double split_cycles(const Sizes& s, const Tuning& tuning) {
  constexpr double second_launch = 15000;
  constexpr double per_packed_value = 0.9;
  constexpr double store_k = 200;
  const auto padded = [](double size) { return 128 * std::ceil(size / 128); };
  const double lines = padded(s.m) + padded(s.n);
  const double packing = std::max(lines / s.multiprocessors, 16.0) * padded(s.k);
  // Where tiles are few, they are half as high.
  const double tiles_per_sm = padded(s.m) * padded(s.n) / (128 * 128) / s.multiprocessors;
  const double rounds = tiles_per_sm <= 0.5 ? 0.6 : std::ceil(tiles_per_sm);
  const double products = rounds * 128 * 128 * (padded(s.k) + store_k);
  return second_launch + per_packed_value * packing +
         products / (tuning.cores_per_sm * tuning.split_speed);
}

}  // namespace

Card current_card() {
  int device = 0;
  int major = 0;
  int minor = 0;
  Card card;
  if (cudaGetDevice(&device) != cudaSuccess) return card;
  cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, device);
  cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, device);
  cudaDeviceGetAttribute(&card.multiprocessors, cudaDevAttrMultiProcessorCount, device);
  card.capability = 10 * major + minor;
  return card;
}

int large_tile(const Card& card) { return tuning_for(card).large_tile; }

Plan choose_plan(const SgemmArgs& shape, const Card& card) {
  if (shape.m <= 0 || shape.n <= 0 || shape.k <= 0) return {};
  const Tuning& tuning = tuning_for(card);
  const Sizes sizes{static_cast<double>(shape.m), static_cast<double>(shape.n),
                    static_cast<double>(shape.k), static_cast<double>(card.multiprocessors)};
  Plan best{tuning.split};
  double least = tuning.split == Method::cuda_cores ? HUGE_VAL : split_cycles(sizes, tuning);
  for (int tile = 0; tile < static_cast<int>(tiles.size()); ++tile) {
    for (int slices = 1; slices == 1 || (slices <= 256 && slices <= shape.k / 32); slices *= 2) {
      const double cycles = cuda_core_cycles(sizes, tuning, tile, slices);
      if (cycles >= least) continue;
      least = cycles;
      best = {Method::cuda_cores, tile, slices};
    }
  }
  return best;
}

}  // namespace kernelgate::kernels
