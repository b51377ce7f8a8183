// How `auto` predicts a plan's time, when it is called in a loop.
#pragma once

#include "plans.hpp"

namespace kernelgate::kernels {

// What a card takes, in cycles of an SM, and what it gives in one cycle. Rates are of one SM unless
// they say otherwise. The values here are an H100's, but for those that `default_costs` derives.
struct Costs {
  double launch_cycles = 2850;       // of a call's first kernel
  double next_launch_cycles = 2850;  // of each further one
  double cluster_cycles = 1520;      // for its blocks to wait for each other
  double load_cycles = 590;          // from asking for a value until it can be used

  double dram_bytes = 0;           // of the whole card
  double l2_bytes = 26;            // that an SM reads
  double cluster_bytes = 14.4;     // that it reads from the other SMs of its cluster
  double store_bytes = 14.6;       // that it writes
  double ragged_store_bytes = 13;  // to rows of C that do not start on a sector

  double fp32_multiply_adds = 0;
  double a_copy_slots = 21;     // the multiply-adds that one cp.async displaces; it transposes A
  double b_copy_slots = 7.8;    // the same for B
  double warp_cycles = 124;     // to start and finish one
  double stalled_warps = 1.07;  // of the warps on an SM, so few warps lose more
  double gemv_bytes = 18.4;

  double pack_bytes = 11.2;  // read and written
  double mma_multiply_adds = 0;
  double fp16_sum_multiply_adds = 0;  // for `geforce_split`, which only a measurement can choose
  double wgmma_multiply_adds = 1600;
  double packed_tile_cycles = 5500;  // to start and finish one
  double tf32_line_cycles = 14.7;    // for a stage of one narrow line
  double tf32_stage_cycles = 710;    // and for the rest of that stage
  double tf32_tile_cycles = 2480;
};

Costs default_costs(const HardwareInfo& card);

// On the GPU. Infinite for a plan that needs a rate of zero.
double cycles_of(const Plan& plan, const TransposableArgs& shape, const HardwareInfo& card,
                 const Costs& costs);
int launches_of(const Plan& plan, Index k);

}  // namespace kernelgate::kernels
