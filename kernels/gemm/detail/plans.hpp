// The plans that `auto` chooses from.
#pragma once

#include <string>
#include <vector>

#include <kernelgate/kernels.hpp>

#include "hardware_info.hpp"
#include "tiles.hpp"

namespace kernelgate::kernels {

// Whether a first pass writes A and B to the workspace.
inline bool packs(Method method) {
  return method == Method::tensor_split || method == Method::geforce_split ||
         method == Method::hopper_split;
}

BlockShape block_of(const Plan& plan, const TransposableArgs& shape);
double tiles_of(const Plan& plan, const TransposableArgs& shape);  // blocks for each slice
// The length of a slice. The last is shorter, and rounding may leave fewer than `plan.slices`.
Index slice_k_of(const Plan& plan, Index k);
int slices_of(const Plan& plan, Index k);

// Where whole tiles of `pipelined` do not divide evenly, some SMs get one fewer. They can use that
// time to sum the first values of k for each tile of the last wave. Returns how many, or 0 where
// that gains little.
Index head_start_of(const Tile& tile, const SgemmArgs& shape, int multiprocessors);

bool is_valid(const Plan& plan);
// Every one that can run this shape on the card, and has a chance to win.
std::vector<Plan> plans_for(const TransposableArgs& shape, const HardwareInfo& card);

// Such as "64x64,4", "tf32_128x128,2,cluster" or "hopper_split".
std::string name_of(const Plan& plan);

}  // namespace kernelgate::kernels
