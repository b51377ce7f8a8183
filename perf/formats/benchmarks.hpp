// The reader of each benchmark tool, behind import.hpp.
#pragma once

#include <filesystem>
#include <optional>

#include "gate/document.hpp"
#include "gate/run.hpp"

namespace kernelgate::formats {

// `file` locates the samples that `--jsonbin` writes beside it.
gate::Run nvbench_run(const gate::Node& root, const std::filesystem::path& file,
                      std::optional<int> device);

gate::Run google_benchmark_run(const gate::Node& root);

}  // namespace kernelgate::formats
