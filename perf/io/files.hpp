// Whole files in and out. Failures throw `Error` with the path and the cause.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace kernelgate::io {

// The file's bytes, unchanged. Also reads pipes.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes);

// Readers see the old file or the new one, never a part, and a kill leaves no draft. Creates
// missing folders, follows a symbolic link, keeps the old file's permissions, and writes to a
// device such as /dev/stdout.
void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace kernelgate::io
