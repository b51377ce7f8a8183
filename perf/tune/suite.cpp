// The suite that the `tune` target verifies and times.
#include <map>

#include <kernelgate/sgemm.hpp>

#include "../suites/sgemm_plan_cases.hpp"
#include "trials.hpp"

namespace kernelgate::tune {
namespace {

using suites::add_plan;

void add_trials(Kernel& k) {
  for (const kernels::Candidate& candidate : kernels::candidates()) {
    const auto plan = [&](int slices) {
      return kernels::Plan{candidate.method, candidate.tile, slices};
    };
    // Two slices run both the sliced path and, where k is short, the plain one. One gemv plan runs
    // all of its kernels.
    if (!candidate.along_k && candidate.group == 1)
      add_plan(k, plan(2), {.timed = {}, .prefix = candidate.name + "/"});
    const kernels::TransposableArgs both{{1, 1, 1}, {true, true}};
    if (applies(candidate, both)) {
      add_plan(k, plan(2),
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
    for (const auto& [slices, options] : by_slices) add_plan(k, plan(slices), options);
  }
}

const Register registration{kernel_name, add_trials};

}  // namespace
}  // namespace kernelgate::tune
