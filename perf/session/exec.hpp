// `--exec CMD`: a benchmark that is no suite of ours.
#pragma once

#include "model/run.hpp"
#include "session/options.hpp"

namespace kernelgate::session {

// Runs the command once in the shell and reads its results. The caller holds the lock on `device`.
model::Run run_benchmark(const Options& options, const model::Device& device);

}  // namespace kernelgate::session
