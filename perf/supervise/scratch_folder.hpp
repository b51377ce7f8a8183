#pragma once

#include <filesystem>
#include <optional>

#include "supervise/process.hpp"

namespace kernelgate::supervise {

// A new folder among the temporary files, for this user alone. It is removed with all it holds,
// except on Windows also where this process is killed.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
  std::optional<Process> remover_;  // acts once its input closes
};

}  // namespace kernelgate::supervise
