#include "session/exec.hpp"

#include "session/output.hpp"
#include "supervise/benchmark.hpp"
#include "supervise/gpu_lock.hpp"

namespace kernelgate::session {

model::Run run_benchmark(const Options& options, const model::Device& device) {
  supervise::Benchmark benchmark{options.exec, {{supervise::lock_held_variable, device.uuid}}};
  // The benchmark's first card must be the one that is locked and watched.
  if (options.device) benchmark.variables["CUDA_VISIBLE_DEVICES"] = device.uuid;
  if (options.timeout_s) benchmark.timeout = supervise::Seconds(*options.timeout_s);
  print_progress("Running " + options.exec);
  return supervise::run_benchmark(benchmark);
}

}  // namespace kernelgate::session
