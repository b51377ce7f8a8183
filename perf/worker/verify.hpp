// Each throws with the first fault that it finds.
#pragma once

#include "worker/case.hpp"

namespace kernelgate::worker {

// Launches the case on an idle GPU, and again in the order of its stream.
void verify(Case::State& c, std::uint64_t seed, cudaStream_t stream);

// The same, where the first launch is a timed one whose results the snapshots hold. It also checks
// that the reference keeps to its stream.
void verify_snapshots(Case::State& c, cudaStream_t stream);

// What a case's Layout of three numbers means, where taking it for three sizes could be the cause.
std::string layout_hint(const Case::State& c, const std::string& cause);

}  // namespace kernelgate::worker
