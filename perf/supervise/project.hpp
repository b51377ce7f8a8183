// The suites of a CMake project, as kernelgate_add_suite lists them in its build folder.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

namespace kernelgate::supervise {

// The built suites of the build folders in `folder` and up to three levels below it, or else of the
// one around it.
std::vector<std::filesystem::path> project_suites(const std::filesystem::path& folder);

// A source, or a header that one includes in quotes, which has changed since `suite` was linked.
std::optional<std::filesystem::path> source_newer_than(const std::filesystem::path& suite);

}  // namespace kernelgate::supervise
