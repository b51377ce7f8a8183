// Files for the readers' tests, below SCRATCH_DIR.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "io/files.hpp"

inline std::filesystem::path empty_folder(const std::string& name) {
  auto folder = std::filesystem::path(SCRATCH_DIR) / name;
  std::filesystem::remove_all(folder);
  std::filesystem::create_directories(folder);
  return folder;
}

inline std::filesystem::path saved(const std::filesystem::path& file, std::string_view bytes) {
  kernelgate::io::write_file(file, bytes);
  return file;
}

inline std::string contents(const std::filesystem::path& file) {
  return kernelgate::io::read_file(file, 1 << 24);
}

// Throws where `text` lacks `old`, so that a test cannot pass by editing nothing.
inline std::string edited(std::string text, std::string_view old, std::string_view replacement) {
  return text.replace(text.find(old), old.size(), replacement);
}
