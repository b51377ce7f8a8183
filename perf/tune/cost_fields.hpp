// Each member of kernels::Costs, in its order.
#pragma once

#include <array>

#include "gemm/detail/cost.hpp"

namespace kernelgate::tune {

struct CostField {
  const char* name;
  double kernels::Costs::*value;
};

inline constexpr std::array cost_fields{
    CostField{"launch_cycles", &kernels::Costs::launch_cycles},
    CostField{"next_launch_cycles", &kernels::Costs::next_launch_cycles},
    CostField{"cluster_cycles", &kernels::Costs::cluster_cycles},
    CostField{"load_cycles", &kernels::Costs::load_cycles},
    CostField{"dram_bytes", &kernels::Costs::dram_bytes},
    CostField{"l2_bytes", &kernels::Costs::l2_bytes},
    CostField{"cluster_bytes", &kernels::Costs::cluster_bytes},
    CostField{"store_bytes", &kernels::Costs::store_bytes},
    CostField{"sum_cycles", &kernels::Costs::sum_cycles},
    CostField{"fp32_multiply_adds", &kernels::Costs::fp32_multiply_adds},
    CostField{"a_copy_slots", &kernels::Costs::a_copy_slots},
    CostField{"b_copy_slots", &kernels::Costs::b_copy_slots},
    CostField{"warp_cycles", &kernels::Costs::warp_cycles},
    CostField{"stalled_warps", &kernels::Costs::stalled_warps},
    CostField{"gemv_bytes", &kernels::Costs::gemv_bytes},
    CostField{"pack_bytes", &kernels::Costs::pack_bytes},
    CostField{"mma_multiply_adds", &kernels::Costs::mma_multiply_adds},
    CostField{"fp16_sum_multiply_adds", &kernels::Costs::fp16_sum_multiply_adds},
    CostField{"wgmma_multiply_adds", &kernels::Costs::wgmma_multiply_adds},
    CostField{"packed_tile_cycles", &kernels::Costs::packed_tile_cycles},
    CostField{"tf32_line_cycles", &kernels::Costs::tf32_line_cycles},
    CostField{"tf32_stage_cycles", &kernels::Costs::tf32_stage_cycles},
    CostField{"tf32_tile_cycles", &kernels::Costs::tf32_tile_cycles},
};
static_assert(cost_fields.size() * sizeof(double) == sizeof(kernels::Costs));

}  // namespace kernelgate::tune
