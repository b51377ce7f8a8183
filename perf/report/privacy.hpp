// Reports get uploaded, so they must not show where their user works.
#pragma once

#include <filesystem>
#include <string>

namespace kernelgate::report {

// Paths under `root` become relative to it, and `home` becomes ~, however the text escapes them.
std::string without_private_paths(std::string text, const std::filesystem::path& root,
                                  const std::filesystem::path& home);

}  // namespace kernelgate::report
