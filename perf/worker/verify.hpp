// Each throws with the first fault that it finds.
#pragma once

#include "worker/inspector.hpp"
#include "worker/lone_launch.hpp"

namespace kernelgate::worker {

struct VerifyOptions {
  std::uint64_t seed = 1;
  bool smallest = false;  // of its kernel's cases, so it is judged twice however large it is
  bool aligned = false;   // its buffers keep their 256-byte alignment throughout
  bool extremes = true;
};

// Every check: `verify_values`, new values at the same addresses, unmapped pages at both ends of
// each buffer, large poison, and extreme inputs.
void verify(Case::State& c, const VerifyOptions& options, cudaStream_t stream);

// Launches the case on an idle GPU, looks for a leak, and launches it in the order of its stream.
// Returns the inspector, for checks that go on from there.
Inspector verify_values(Case::State& c, std::uint64_t seed, cudaStream_t stream);

// The same, where the first launch is a timed one whose results the snapshots hold, and
// `traced` is an earlier one. `stream` is the launch's own.
void verify_snapshots(Case::State& c, Inspector& inspector, const LoneLaunch& traced,
                      cudaStream_t stream);

// What a case's Layout of three numbers means, where taking it for three sizes could be the cause.
std::string layout_hint(const Case::State& c, const std::string& cause);

}  // namespace kernelgate::worker
