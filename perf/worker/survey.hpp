// A case's figures other than its times on the GPU.
#pragma once

#include "worker/inspector.hpp"

namespace kernelgate::worker {

struct Survey {
  double host_us = 0;
  std::size_t memory_bytes = 0;    // zero without a trace
  std::optional<RmsError> error;   // empty without an answer
  std::optional<bool> repeatable;  // empty without results
  std::optional<std::size_t> reference_memory_bytes;
};

// Launches the case a few times more. Its results must be those of a launch that `inspector` has
// found right, on the same inputs.
Survey survey(Case::State& c, Inspector& inspector, cudaStream_t stream);

}  // namespace kernelgate::worker
