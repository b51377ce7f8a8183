// Shared by the sweep `sgemm_plan` and by the suite of the `tune` target.
#pragma once

#include <kernelgate/sgemm.hpp>

#include "../../kernels/gemm/detail/plans.hpp"

namespace kernelgate::suites {

// Adds the cases that `options` describes, for one of the plans that `auto` can choose.
inline void add_plan(Kernel& k, const kernels::Plan& plan, SgemmOptions options) {
  options.prefix = name_of(plan) + "/";
  options.workspace = [=](const SgemmArgs& g) { return sgemm_planned_workspace(plan, g); };
  const auto launch = [plan](const SgemmArgs& g, cudaStream_t stream) {
    return sgemm_planned(plan, g, stream);
  };
  sgemm(launch, options)(k);
}

}  // namespace kernelgate::suites
