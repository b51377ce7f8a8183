// What `auto` assumes of a card that was not tuned. Callers may have kept the size of the workspace
// that these plans need, so an edit must not give any shape a larger one.
#include <algorithm>
#include <bit>
#include <cmath>

#include "cost.hpp"

namespace kernelgate::kernels {
namespace {

// Of the first tiles, on an H200. Over 22 shapes from 128 cubed to 128 x 128 x 65536, the choice
// took at most 8% longer than the best plan there.
constexpr std::array shares_of_peak{0.85, 0.85, 0.83, 0.83, 0.58, 0.66, 0.5};
// Of a block. They stay as they are when a tile changes, so that the plans do.
constexpr std::array assumed_warps{4, 8, 8, 4, 2, 4, 4};

// Over the peak of the CUDA cores. By the data sheets, an A100's tensor cores give sixteen times
// that. A GeForce card's give far less, so only a measurement can choose them there.
double tensor_core_speed(Method method, const HardwareInfo& card) {
  if (method == Method::tensor_split) return card.capability == 80 ? 3.0 : 0;
  return card.capability == 90 ? 4.3 : 0;
}

}  // namespace

bool uses_tensor_cores_by_default(const HardwareInfo& card) {
  return tensor_core_speed(Method::tensor_split, card) +
             tensor_core_speed(Method::hopper_split, card) >
         0;
}

double default_cost(const Candidate& candidate, int slices, const TransposableArgs& shape,
                    const HardwareInfo& card) {
  const double cores = card.capability == 80 ? 64 : 128;
  if (uses_tensor_cores(candidate.method)) {
    const double speed = tensor_core_speed(candidate.method, card);
    if (speed == 0) return HUGE_VAL;
    const Terms counts = counts_of(candidate, 1, shape, card);
    return 15000 + counts[term::multiply_add] / (cores * speed) + 0.9 * counts[term::value_packed];
  }
  if (candidate.method == Method::gemv || candidate.tile >= std::ssize(shares_of_peak) ||
      !std::has_single_bit(static_cast<unsigned>(slices))) {
    return HUGE_VAL;
  }
  const BlockShape block = block_of(candidate, shape);
  const double blocks = std::ceil(blocks_of(candidate, shape) * slices / card.multiprocessors);
  const double multiply_adds =
      blocks * block.m * block.n * (static_cast<double>(shape.k) / slices + 20);
  const double resident_warps =
      std::min<double>(blocks, block.per_sm) * assumed_warps[candidate.tile];
  const double partial_sums =
      static_cast<double>(shape.m) * static_cast<double>(shape.n) * slices / card.multiprocessors;
  return multiply_adds * (1 + 0.6 / resident_warps) / (cores * shares_of_peak[candidate.tile]) +
         (slices > 1 ? 6000 + 0.3 * partial_sums : 0);
}

}  // namespace kernelgate::kernels
