// `--resources`.
#pragma once

#include <map>
#include <string>

#include "io/error.hpp"
#include "session/options.hpp"

namespace kernelgate::session {

io::Exit check_resources_command(const Options& options);
io::Exit record_resources_command(const Options& options, const std::string& reason);

// What the build in `ptxas_folder` changed against the resource baseline under `baselines`, such as
// "registers 96 -> 168", by the file name of the kernel's source ("tiled.cu"). Empty where either
// side is missing.
std::map<std::string, std::string> resource_changes(const std::filesystem::path& ptxas_folder,
                                                    const std::filesystem::path& baselines,
                                                    const std::string& arch);

}  // namespace kernelgate::session
