// The suites of a CMake project, as kernelgate_add_suite lists them in its build folder.
#pragma once

#include <filesystem>
#include <vector>

namespace kernelgate::project {

// The built suites of the build folders in `folder` and up to three levels below it, or else of the
// one around it.
std::vector<std::filesystem::path> project_suites(const std::filesystem::path& folder);

// Every suite of one build folder, built or not. The first line of each file is a suite's path.
inline constexpr const char* manifests_folder = "kernelgate-suites";

}  // namespace kernelgate::project
