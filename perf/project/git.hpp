// A git checkout, through git's plumbing, which no user's setting changes.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "supervise/process.hpp"

namespace kernelgate::project {

// Long enough for a partial clone to fetch what it lacks.
inline constexpr supervise::Seconds git_patience(300);

class Git {
 public:
  // The checkout around `place`, which need not exist. Throws `Error` without git, and outside one.
  explicit Git(const std::filesystem::path& place);

  [[nodiscard]] const std::filesystem::path& root() const { return root_; }
  [[nodiscard]] std::vector<std::string> command(const std::vector<std::string>& words) const;
  // These two throw where git fails.
  [[nodiscard]] std::string output_of(const std::vector<std::string>& words) const;
  [[nodiscard]] std::string line_of(const std::vector<std::string>& words) const;

  // The whole hash; nothing where the repository has no such commit.
  [[nodiscard]] std::optional<std::string> commit_named(const std::string& revision) const;
  // The commit that last changed a line, abbreviated; nothing where the line is not committed.
  [[nodiscard]] std::optional<std::string> blame(const std::filesystem::path& file, int line) const;

 private:
  [[nodiscard]] std::optional<std::string> answer_to(const std::vector<std::string>& words) const;

  std::filesystem::path root_;
};

// git's own diff, for `git apply`. Empty where nothing changed, and without git. `path` is relative
// to the repository, with forward slashes. An empty `before` creates the file.
std::string patch(const std::string& path, std::string_view before, std::string_view after);

// The text up to `separator`, which is taken off `text` with it.
std::string take_field(std::string_view& text, char separator);

}  // namespace kernelgate::project
