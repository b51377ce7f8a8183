// The reader of each benchmark tool, behind import.hpp.
#pragma once

#include <filesystem>
#include <optional>

#include "io/document.hpp"
#include "model/run.hpp"

namespace kernelgate::importer {

// `file` locates the samples that `--jsonbin` writes beside it.
model::Run nvbench_run(const io::Node& root, const std::filesystem::path& file,
                       std::optional<int> device);

model::Run google_benchmark_run(const io::Node& root);

}  // namespace kernelgate::importer
