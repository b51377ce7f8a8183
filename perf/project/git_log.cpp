#include "project/git_log.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "io/error.hpp"
#include "io/lines.hpp"
#include "project/provenance.hpp"

namespace kernelgate::project {

GitLog::GitLog(const std::filesystem::path& file, std::size_t max_bytes)
    : git_(file),
      path_(relative_to(git_.root(),
                        std::filesystem::weakly_canonical(std::filesystem::absolute(file)))),
      max_bytes_(max_bytes),
      objects_(git_.command({"cat-file", "--batch=%(objecttype)"}), supervise::Errors::discarded) {}

bool GitLog::is_shallow() const {
  return git_.line_of({"rev-parse", "--is-shallow-repository"}) == "true";
}

std::vector<FileVersion> GitLog::versions(const Continues& continues) {
  std::vector<FileVersion> all = since_creation("HEAD", path_);
  while (!all.empty()) {
    auto older = since_creation(all.back().commit + "^", path_before(all.back(), continues));
    if (older.empty()) break;
    all.back().parents = {older.front().commit};
    std::ranges::move(older, std::back_inserter(all));
  }
  std::ranges::reverse(all);
  return all;
}

std::optional<std::string> GitLog::text(const std::string& commit, const std::string& path) {
  // git's answer to the second name marks the end: no file holds the hash of its own commit.
  objects_.write(fmt::format("{0}:{1}\n{0}-end\n", commit, path));
  const std::string end = commit + "-end missing";
  const auto deadline = supervise::after(git_patience);
  const auto next_line = [&] {
    auto line = objects_.read_line(deadline);
    if (!line) throw io::Error(fmt::format("{}: git cannot read it", path));
    return std::move(*line);
  };
  const bool is_file = next_line() == "blob";
  std::string bytes;
  for (std::string line = next_line(); line != end; line = next_line()) {
    if (bytes.size() <= max_bytes_ + 1) bytes.append(line).push_back('\n');
  }
  if (!is_file) return std::nullopt;
  bytes.pop_back();  // git's own newline
  if (bytes.size() > max_bytes_) {
    throw io::Error(fmt::format("{}: larger than the limit of {} bytes", path, max_bytes_));
  }
  return bytes;
}

// Newest first, and back to the commit that last created the file.
std::vector<FileVersion> GitLog::since_creation(const std::string& tip,
                                                const std::string& path) const {
  const std::string log =
      git_.output_of({"rev-list", "--topo-order", "--parents", "--remove-empty", "--encoding=UTF-8",
                      "--date=short", "--format=%h %cd %s", "--ignore-missing", tip, "--", path});
  std::vector<FileVersion> found;
  for (std::string_view rest = log; !rest.empty();) {
    std::string_view graph = io::take_line(rest);  // "commit HASH PARENT..."
    std::string_view details = io::take_line(rest);
    take_field(graph, ' ');
    FileVersion version{.commit = take_field(graph, ' '),
                        .short_commit = take_field(details, ' '),
                        .date = take_field(details, ' '),
                        .subject = std::string(details),
                        .path = path};
    while (!graph.empty()) version.parents.push_back(take_field(graph, ' '));
    found.push_back(std::move(version));
  }
  return found;
}

// The same path where nothing was renamed: the file may have been deleted and brought back.
std::string GitLog::path_before(const FileVersion& creation, const Continues& continues) {
  const std::string changes =
      git_.output_of({"diff-tree", "-r", "-M", "-z", "--no-commit-id", "--name-status",
                      "--diff-filter=DR", creation.commit});
  std::vector<std::string> deleted;
  for (std::string_view rest = changes; rest.find('\0') != std::string_view::npos;) {
    const bool renamed = take_field(rest, '\0').starts_with('R');
    std::string old_path = take_field(rest, '\0');
    if (!renamed) {
      deleted.push_back(std::move(old_path));
    } else if (take_field(rest, '\0') == creation.path) {
      return old_path;
    }
  }
  // git sees no rename where most lines changed too.
  for (const std::string& old_path : deleted) {
    try {
      const auto added = text(creation.commit, creation.path);
      const auto old = text(creation.commit + "^", old_path);
      if (added && old && continues(*added, *old)) return old_path;
    } catch (const io::Error&) {
      continue;  // a file of another kind
    }
  }
  return creation.path;
}

}  // namespace kernelgate::project
