#pragma once

#include "cli/options.hpp"
#include "gate/error.hpp"
#include "gate/run.hpp"

namespace kernelgate::cli {

// Reports a run without times to the terminal, --json and GitHub.
gate::Exit report_verification(const Options& options, const gate::Run& run);

}  // namespace kernelgate::cli
