// Launches a case with its buffers against unmapped pages. An access past them crashes the kernel,
// even a read whose value is dropped, and the case's stage then tells what it did.
#pragma once

#include "worker/case.hpp"

namespace kernelgate::worker {

// Runs the Setup with that side of every buffer at the edge of its pages, and launches once.
// Returns false if the Setup does not declare the same again.
bool launch_fenced(Case::State& c, Side side, bool aligned, cudaStream_t stream);

// For a case whose margins are mapped: unmaps one at a time, so that a crash names its buffer.
void locate_stray_access(Case::State& c, bool aligned, cudaStream_t stream);

}  // namespace kernelgate::worker
