// The suite that the `tune` target verifies and times.
#include <map>

#include <kernelgate/sgemm.hpp>

#include "gemm/detail/launchers.hpp"
#include "trials.hpp"

namespace kernelgate::tune {
namespace {

void add_plan(Kernel& k, const kernels::Candidate& candidate, int slices, SgemmOptions options) {
  const kernels::Plan plan{candidate.method, candidate.tile, slices};
  options.workspace = [=](const SgemmArgs& g) { return sgemm_planned_workspace(plan, g); };
  const auto launch = [plan, form = options.transposed](const SgemmArgs& g, cudaStream_t stream) {
    return kernels::planned_with_transposes(plan, {g, form}, stream);
  };
  sgemm(launch, options)(k);
}

void add_trials(Kernel& k) {
  for (const kernels::Candidate& candidate : kernels::candidates()) {
    // Two slices run both the sliced path and, where k is short, the plain one. One gemv plan runs
    // all of its kernels.
    if (!candidate.along_k && candidate.group == 1)
      add_plan(k, candidate, 2, {.timed = {}, .prefix = candidate.name + "/"});
    const kernels::TransposableArgs both{{1, 1, 1}, {true, true}};
    if (applies(candidate, both)) {
      add_plan(k, candidate, 2,
               {.timed = {}, .prefix = candidate.name + ",TT/", .transposed = both.transposed});
    }
    std::map<int, SgemmOptions> by_slices;
    for (const Trial& trial : trials()) {
      if (trial.candidate != &candidate) continue;
      const SgemmOptions only_swept{
          .timed = {}, .tested = false, .prefix = trial.plan_name() + "/"};
      by_slices.try_emplace(trial.slices, only_swept)
          .first->second.swept.push_back({trial.shape.m, trial.shape.n, trial.shape.k});
    }
    for (const auto& [slices, options] : by_slices) add_plan(k, candidate, slices, options);
  }
}

const Register registration{kernel_name, add_trials};

}  // namespace
}  // namespace kernelgate::tune
