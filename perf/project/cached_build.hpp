// Builds loose source files into a suite, through the CMake package, in a folder of the user's
// cache. A Python file is only copied there, with its project's modules.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "project/cmake_build.hpp"
#include "project/nearby_sources.hpp"
#include "supervise/gpu_lock.hpp"

namespace kernelgate::project {

struct BuildInputs {
  std::vector<std::filesystem::path> sources;
  std::vector<std::string> compile_flags;
  std::vector<std::string> libraries;  // files, and -l and -L flags
};

// Sorts the words of an nvcc command line, and makes their paths absolute.
BuildInputs build_inputs(const std::filesystem::path& file, const std::vector<std::string>& words);

class CachedBuild {
 public:
  // Each first source has its own folder, which stays locked for this object's life.
  CachedBuild(BuildInputs inputs, Print print);

  // For an architecture such as "89". Until that is known, the last one is assumed. Adds the files
  // beside the first source that the others need. Prints what the compiler says, and throws where
  // it fails.
  void build(const std::function<std::string()>& arch);
  [[nodiscard]] std::filesystem::path suite() const;

  // Builds are remembered apart for each `setting`. The last one that `keep` was called for, or, if
  // that is this very build, the one before: without an edit, the answer stays the same.
  [[nodiscard]] std::optional<std::filesystem::path> last_good(const std::string& setting) const;
  // What `last_good` will be once an edit has been built. It need not exist.
  [[nodiscard]] std::filesystem::path last_kept(const std::string& setting) const;
  void keep(const std::string& setting) const;

 private:
  [[nodiscard]] bool is_this_build(const std::filesystem::path& kept) const;
  [[nodiscard]] Files files_added_last_time() const;
  // Returns whether any file was added for what the link lacked.
  bool add_missing_files(std::string_view output);
  [[nodiscard]] supervise::Finished attempt(const std::string& arch) const;
  [[nodiscard]] std::vector<std::string> write_wrappers() const;
  // Of every file that the last build read. Those that are `known` keep their hash, so that a file
  // which is saved during a build counts as changed.
  using Hashes = std::map<std::string, std::string>;
  [[nodiscard]] Hashes input_hashes(const std::vector<std::string>& wrappers,
                                    const Hashes& known) const;
  void configure(const std::string& project) const;
  [[nodiscard]] supervise::Finished compile() const;

  BuildInputs inputs_;
  Files sources_;  // those of the inputs, and then those that were added
  Print print_;
  std::filesystem::path folder_;
  supervise::GpuLock lock_;
};

}  // namespace kernelgate::project
