#include "supervise/scratch_folder.hpp"

#include <fmt/format.h>
#include <random>

namespace kernelgate::supervise {

ScratchFolder::ScratchFolder() {
  std::random_device random;
  do {
    path_ = std::filesystem::temp_directory_path() / fmt::format("kernelgate-{:08x}", random());
  } while (!std::filesystem::create_directory(path_));
  std::filesystem::permissions(path_, std::filesystem::perms::owner_all);
#ifndef _WIN32
  remover_.emplace(std::vector<std::string>{"setsid", "sh", "-c", R"(read -r _; rm -rf -- "$1")",
                                            "sh", path_.string()},
                   Errors::discarded);
#endif
}

ScratchFolder::~ScratchFolder() {
  std::error_code left_behind;
  std::filesystem::remove_all(path_, left_behind);
}

}  // namespace kernelgate::supervise
