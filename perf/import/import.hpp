// Turns the results of benchmarks that a project already has into a run.
#pragma once

#include <filesystem>
#include <optional>

#include "model/run.hpp"

namespace kernelgate::importer {

// Reads nvbench JSON, Google Benchmark JSON or a run file, whichever `file` holds. `device` is the
// id of one of nvbench's devices; the default is the first that was measured. Google Benchmark
// knows of no GPU, so its run is named after the host. Throws io::Error.
model::Run import_run(const std::filesystem::path& file, std::optional<int> device = {});

}  // namespace kernelgate::importer
