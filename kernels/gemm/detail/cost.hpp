// How `auto` predicts a plan's time, when it is called in a loop.
#pragma once

#include "plans.hpp"

namespace kernelgate::kernels {

// What a card takes, in cycles of an SM, and what it gives in one cycle. Rates are of one SM unless
// they say otherwise. The values here are an H100's, but for those that `default_costs` derives.
struct Costs {
  double launch_cycles = 2210;       // of a call's first kernel
  double next_launch_cycles = 3460;  // of each further one
  double cluster_cycles = 838;       // for its blocks to wait for each other
  double load_cycles = 702;          // from asking for a value until it can be used

  double dram_bytes = 0;        // of the whole card
  double l2_bytes = 28;         // that an SM reads
  double cluster_bytes = 15.6;  // that it reads from the other SMs of its cluster
  double store_bytes = 12.9;    // that it writes
  double sum_cycles = 4.53;     // for a thread to store each of its sums

  double fp32_multiply_adds = 0;  // of the CUDA cores
  double a_copy_slots = 21.2;     // the multiply-adds that one cp.async displaces; it transposes A
  double b_copy_slots = 9.52;     // the same for B
  double warp_cycles = 91.8;      // to start and finish one
  double stalled_warps = 0.805;   // of the warps on an SM, so few warps lose more
  double gemv_bytes = 21.6;       // that `gemv` reads

  double pack_bytes = 11.7;           // that the first pass reads and writes
  double mma_multiply_adds = 0;       // in FP16, for `tensor_split`
  double fp16_sum_multiply_adds = 0;  // for `geforce_split`, which only a measurement can choose
  double wgmma_multiply_adds = 1730;  // for `hopper_split`
  double packed_tile_cycles = 5020;   // to start and finish a tile of those three
  double tf32_line_cycles = 11.7;     // of `tf32_split`, for a stage of one narrow line
  double tf32_stage_cycles = 724;     // and for the rest of that stage
  double tf32_tile_cycles = 2610;     // to start and finish one of its tiles
};

Costs default_costs(const HardwareInfo& card);

// On the GPU. Infinite for a plan that needs a rate of zero.
double cycles_of(const Plan& plan, const TransposableArgs& shape, const HardwareInfo& card,
                 const Costs& costs);
int launches_of(const Plan& plan, Index k);

}  // namespace kernelgate::kernels
