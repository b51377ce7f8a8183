// Which build a run measured, and where its sources are.
#pragma once

#include <filesystem>
#include <string>

namespace kernelgate::project {

// Differs whenever the program's bytes do.
std::string build_id(const std::filesystem::path& program);

struct Repository {
  std::filesystem::path root;
  std::string commit;  // empty without git
};

// The git checkout around `place`, which need not exist yet, or else around the working folder.
// Without one, the root is GITHUB_WORKSPACE or the working folder.
Repository find_repository(const std::filesystem::path& place);

// With forward slashes, as annotations and patches need. A file outside `root` keeps its path.
std::string relative_to(const std::filesystem::path& root, const std::filesystem::path& file);

// The file of the running program.
std::filesystem::path own_program();

}  // namespace kernelgate::project
