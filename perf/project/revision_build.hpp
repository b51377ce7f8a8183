// A suite as it was at a git revision, built with the settings of the present build.
#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "project/cmake_build.hpp"
#include "project/git.hpp"
#include "supervise/gpu_lock.hpp"

namespace kernelgate::project {

// It works inside the repository's .git, so that it lasts through a bisection and leaves the tree
// clean. That folder stays locked for this object's life.
class RevisionBuild {
 public:
  // Throws where the suite is in no repository, or that has no such revision.
  RevisionBuild(const std::filesystem::path& suite, const std::string& revision, Print print);

  // Returns the old suite. A Python file is only checked out.
  [[nodiscard]] std::filesystem::path build() const;

 private:
  void check_out() const;
  [[nodiscard]] std::set<std::string> changed_defaults() const;
  void configure(const BuildTarget& present) const;
  [[nodiscard]] std::filesystem::path in_old_source(const std::filesystem::path& path) const;
  [[nodiscard]] std::string for_old_build(std::string value, const BuildTarget& present) const;

  std::filesystem::path suite_;
  std::string revision_;
  Print print_;
  std::filesystem::path source_;  // the project's top folder, or the Python file
  Git git_;
  std::string commit_;
  std::filesystem::path folder_;
  supervise::GpuLock lock_;
};

}  // namespace kernelgate::project
