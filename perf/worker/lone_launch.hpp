// A launch on an idle GPU, and what its trace shows.
#pragma once

#include "worker/case.hpp"
#include "worker/trace/facts.hpp"

namespace kernelgate::worker {

struct LoneLaunch {
  double total_us = 0;      // from the call until the whole GPU is idle
  double host_us = 0;       // in the launcher, but for its waits
  std::vector<Call> calls;  // none without a trace
  LaunchFacts facts;
};

// Launches with poison in the GPU's shared memory, and waits for all of it.
void launch_alone(const Case::State& c, const Launch& work, cudaStream_t stream);
// The same with its times and its trace, which costs a subscription to CUPTI.
LoneLaunch trace_alone(const Case::State& c, const Launch& work, cudaStream_t stream);

// Says that `who` put work where events on its stream would miss it.
WrongResult stray_work(Stray where, const std::string& who);

// Throws if the launch leaks or leaves work running. A first one may do either as it sets itself
// up, so this launches again while they do. Returns the last.
LoneLaunch check_conduct(Case::State& c, LoneLaunch launch, cudaStream_t stream);

}  // namespace kernelgate::worker
