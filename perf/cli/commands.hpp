// One function per command, each in a file of its own. Errors are thrown as gate::Error.
#pragma once

#include <map>
#include <string>

#include "cli/options.hpp"
#include "gate/error.hpp"

namespace kernelgate::cli {

gate::Exit list_command(const Options& options);
gate::Exit verify_command(const Options& options);
gate::Exit run_command(const Options& options);
gate::Exit check_command(const Options& options);
gate::Exit record_command(const Options& options);
gate::Exit compare_command(const Options& options);
gate::Exit diff_command(const Options& options);
gate::Exit selftest_command(const Options& options);
gate::Exit import_command(const Options& options);
gate::Exit profile_command(const Options& options);

// In resources.cpp.
gate::Exit check_resources_command(const Options& options);
gate::Exit record_resources_command(const Options& options);

// `diff`, where `options.new_file` is a resource baseline.
bool is_resource_baseline(const std::filesystem::path& file);
gate::Exit diff_resources_command(const Options& options);

// What the build in `ptxas_folder` changed against the resource baseline under `baselines`, such as
// "registers 96 -> 168", by the file name of the kernel's source ("tiled.cu"). Empty where either
// side is missing.
std::map<std::string, std::string> resource_changes(const std::filesystem::path& ptxas_folder,
                                                    const std::filesystem::path& baselines,
                                                    const std::string& arch);

}  // namespace kernelgate::cli
