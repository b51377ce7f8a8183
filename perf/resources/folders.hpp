// Pairs a build's folder of ptxas output with the files in <baselines>/resources.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "resources/resources.hpp"

namespace kernelgate::resources {

struct Architecture {
  std::filesystem::path file;
  ResourceTable baseline;  // empty where the file does not exist
  ResourceTable build;
};

Architecture with_resource_baseline(ResourceTable build, const std::filesystem::path& baselines);

// Each architecture that is built or recorded. Throws where none is built.
std::vector<Architecture> read_architectures(const std::filesystem::path& ptxas_folder,
                                             const std::filesystem::path& baselines);

// Throws where one has no reason, and would get none.
void refuse_kernels_that_cannot_launch(const Architecture& arch, const std::string& reason);

// Records the build in the baseline's file, as that file is now, and returns what to tell the user.
// The caller keeps other writers out.
std::string update_resource_baseline(const ResourceTable& build,
                                     const std::filesystem::path& baselines,
                                     const std::string& reason);

}  // namespace kernelgate::resources
