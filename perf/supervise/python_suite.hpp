// A suite that is a Python file, which the package's worker serves.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace kernelgate::supervise {

bool is_python(const std::filesystem::path& suite);

// The words before the file's name. An empty `interpreter` is KERNELGATE_PYTHON, which the
// package's own command sets, or else the one on PATH.
std::vector<std::string> python_worker(std::string interpreter);

// Each file has a folder of its own, since a card has one baseline in a folder.
std::filesystem::path python_baselines(const std::filesystem::path& suite);

}  // namespace kernelgate::supervise
