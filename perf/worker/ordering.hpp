// Tests that work stays between two points of its stream, as a timing assumes. Work that keeps to
// them passes in whatever order, and however late, the driver runs it.
#pragma once

#include "worker/inspector.hpp"

namespace kernelgate::worker {

struct LoneLaunch {
  double total_us;  // from the call until the whole GPU is idle
  bool may_outlast_stream;
};

// Launches on an idle GPU with poison in its shared memory, and waits for all of it.
LoneLaunch launch_alone(const Case::State& c, const Launch& work, cudaStream_t stream);

// Whether the GPU is still busy when `stream` is done. Settles what `may_outlast_stream` suspects.
bool outlasts_stream(Case::State& c, const Launch& work, cudaStream_t stream);

// Launches the case behind a delay that ends with the writing of its inputs, and compares right
// behind it. Work that starts early reads zeros, and work that ends late is missing. With
// `overlaps`, the kernel ahead lets a dependent launch start before the inputs are complete.
bool is_right_in_order(Case::State& c, Inspector& inspector, cudaStream_t stream, double lone_us,
                       bool overlaps);

// Whether `work` writes to a buffer while `stream` is still busy with what came before.
bool starts_early(Case::State& c, Inspector& inspector, const Launch& work, cudaStream_t stream,
                  double lone_us);

}  // namespace kernelgate::worker
