#pragma once

#include "cli/options.hpp"
#include "io/error.hpp"
#include "model/run.hpp"

namespace kernelgate::cli {

// Reports a run without times to the terminal, --json and GitHub.
io::Exit report_verification(const Options& options, const model::Run& run);

}  // namespace kernelgate::cli
