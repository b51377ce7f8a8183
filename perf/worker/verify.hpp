#pragma once

#include "worker/case.hpp"

namespace kernelgate::worker {

// Launches the case once. Throws with the first fault.
void verify(Case::State& c, std::uint64_t seed, cudaStream_t stream);

// Judges the launch whose results the snapshots hold: guard bands, inputs, then every element.
void verify_snapshots(Case::State& c, cudaStream_t stream);

}  // namespace kernelgate::worker
