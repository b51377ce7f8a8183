#include "project/git.hpp"

#include <fmt/format.h>

#include "io/error.hpp"
#include "io/files.hpp"
#include "io/limits.hpp"
#include "io/lines.hpp"
#include "supervise/scratch_folder.hpp"

namespace kernelgate::project {

Git::Git(const std::filesystem::path& place)
    : root_(std::filesystem::weakly_canonical(std::filesystem::absolute(place))) {
  while (!std::filesystem::is_directory(root_) && root_.has_relative_path()) {
    root_ = root_.parent_path();
  }
  const auto top = answer_to({"rev-parse", "--show-toplevel"});
  if (!top) {
    const supervise::Finished why = supervise::run_program(
        command({"rev-parse"}), supervise::Errors::with_output, git_patience);
    throw io::Error(fmt::format("{} is in no git repository that can be read: {}", place.string(),
                                io::text_until(why.output, "\n")));
  }
  root_ = *top;
}

std::vector<std::string> Git::command(const std::vector<std::string>& words) const {
  std::vector<std::string> all{"git", "-C", root_.string(), "--literal-pathspecs"};
  all.insert(all.end(), words.begin(), words.end());
  return all;
}

std::string Git::output_of(const std::vector<std::string>& words) const {
  supervise::Finished finished =
      supervise::run_program(command(words), supervise::Errors::shown, git_patience);
  if (finished.status != 0) {
    throw io::Error(
        fmt::format("git {} ended with {}", words[0], supervise::describe_exit(finished.status)));
  }
  return std::move(finished.output);
}

std::string Git::line_of(const std::vector<std::string>& words) const {
  return std::string(io::text_until(output_of(words), "\n"));
}

std::optional<std::string> Git::answer_to(const std::vector<std::string>& words) const {
  const supervise::Finished finished =
      supervise::run_program(command(words), supervise::Errors::discarded, git_patience);
  if (finished.status != 0) return std::nullopt;
  return std::string(io::text_until(finished.output, "\n"));
}

std::optional<std::string> Git::commit_named(const std::string& revision) const {
  return answer_to(
      {"rev-parse", "--quiet", "--verify", "--end-of-options", revision + "^{commit}"});
}

std::optional<std::string> Git::blame(const std::filesystem::path& file, int line) const {
  const auto blamed = answer_to({"blame", "--porcelain", fmt::format("-L{0},{0}", line), "--",
                                 std::filesystem::weakly_canonical(file).string()});
  if (!blamed || blamed->starts_with("0000000000")) return std::nullopt;
  return answer_to({"rev-parse", "--short", std::string(io::text_until(*blamed, " "))});
}

std::string patch(const std::string& path, std::string_view before, std::string_view after) try {
  const supervise::ScratchFolder scratch;
  io::write_file(scratch / "a" / path, before);
  io::write_file(scratch / "b" / path, after);
  // No repository and no setting of the user's may convert the lines or restyle the patch. It comes
  // as a file, since reading a program's output by lines drops their CR.
  supervise::run_program({"git",
                          "-C",
                          scratch.path().string(),
                          "--git-dir=none",
                          "-c",
                          "core.autocrlf=false",
                          "-c",
                          "core.attributesFile=none",
                          "diff",
                          "--no-index",
                          "--no-prefix",
                          "--no-color",
                          "--no-ext-diff",
                          "--no-textconv",
                          "--text",
                          "-O/dev/null",
                          "--unified=3",
                          "--output=patch",
                          "--",
                          before.empty() ? "/dev/null" : "a/" + path,
                          "b/" + path},
                         supervise::Errors::discarded, git_patience);
  return io::read_file(scratch / "patch", 3 * io::limits::baseline_bytes);
} catch (const std::runtime_error&) {
  return {};
}

std::string take_field(std::string_view& text, char separator) {
  const std::string_view field = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(field.size() + 1, text.size()));
  return std::string(field);
}

}  // namespace kernelgate::project
