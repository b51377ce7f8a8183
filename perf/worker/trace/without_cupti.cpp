// In place of the folder `cupti`, for a toolkit that was installed without it.
#include "worker/trace/tracer.hpp"

namespace kernelgate::worker {

std::string why_no_trace() { return "kernelgate was built with a CUDA toolkit that lacks CUPTI"; }

void trace_calls(const std::function<void()>& work,
                 const std::function<void(const Call&)>& /*listener*/) {
  work();
}

GuardedAllocations guard_allocations(const std::function<void()>& work, std::uint32_t /*poison*/) {
  work();
  return {};
}

void watch_loaded_code() {}

std::vector<KernelRecord> trace_kernels(const std::function<void()>& work) {
  work();
  return {};
}

}  // namespace kernelgate::worker
