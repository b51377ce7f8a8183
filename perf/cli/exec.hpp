// `--exec CMD`: a benchmark that is no suite of ours.
#pragma once

#include "cli/options.hpp"
#include "gate/run.hpp"

namespace kernelgate::cli {

// Runs the command once in the shell and reads its results. The caller holds the lock on `device`.
gate::Run run_benchmark(const Options& options, const gate::Device& device);

}  // namespace kernelgate::cli
