// The committed versions of one file.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "project/git.hpp"

namespace kernelgate::project {

struct FileVersion {
  std::string commit;
  std::string short_commit;
  std::string date;
  std::string subject;
  std::string path;                  // from the repository's root, at that commit
  std::vector<std::string> parents;  // the commits of the versions that it was made from
};

class GitLog {
 public:
  // Whether a new file's text carries on that of a file which the same commit deleted.
  using Continues = std::function<bool(const std::string& added, const std::string& deleted)>;

  // Throws `Error` without git, and outside a repository. The file need not exist any more.
  GitLog(const std::filesystem::path& file, std::size_t max_bytes);

  [[nodiscard]] bool is_shallow() const;
  // Each after its parents. A rename is followed; a copy is not, unlike in `git log --follow`.
  std::vector<FileVersion> versions(const Continues& continues);
  // Nothing where the commit has no such file. Throws `Error` past `max_bytes`.
  std::optional<std::string> text(const std::string& commit, const std::string& path);

 private:
  [[nodiscard]] std::vector<FileVersion> since_creation(const std::string& tip,
                                                        const std::string& path) const;
  std::string path_before(const FileVersion& creation, const Continues& continues);

  Git git_;
  std::string path_;
  std::size_t max_bytes_;
  supervise::Process objects_;  // one process serves every version
};

}  // namespace kernelgate::project
