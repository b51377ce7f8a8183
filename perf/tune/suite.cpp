// The suite that the `tune` target times.
#include <kernelgate/sgemm.hpp>

#include "../suites/sgemm_plan_cases.hpp"
#include "trials.hpp"

namespace kernelgate::tune {
namespace {

void add_trials(Kernel& k) {
  for (const Trial& trial : trials_for(kernels::current_hardware())) {
    const SgemmShape shape{trial.shape.m, trial.shape.n, trial.shape.k};
    for (const kernels::Plan& plan : trial.plans)
      suites::add_plan(k, plan, {.timed = {shape}, .tested = false});
  }
}

const Register registration{kernel_name, add_trials};

}  // namespace
}  // namespace kernelgate::tune
