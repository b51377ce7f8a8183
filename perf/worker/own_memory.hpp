// The arrays that a launch gets from its library. A pool hides their ends and their number, so
// these launches go without it.
#pragma once

#include "worker/case.hpp"

namespace kernelgate::worker {

// Launches with poison in each of those arrays, and a guard band behind it. Throws for an overrun.
// Returns the most bytes that they take at once.
std::size_t launch_without_pool(Case::State& c, cudaStream_t stream);

std::size_t peak_bytes_of_reference(Case::State& c, cudaStream_t stream);

}  // namespace kernelgate::worker
