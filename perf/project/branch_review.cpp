#include "project/branch_review.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "io/files.hpp"
#include "io/limits.hpp"
#include "project/baseline_review.hpp"
#include "project/git_log.hpp"

namespace kernelgate::project {
namespace {

// Of a list that git has printed with -z.
std::vector<std::string> yaml_files_in(const std::string& listed) {
  std::vector<std::string> paths;
  for (std::string_view rest = listed; rest.find('\0') != std::string_view::npos;) {
    std::string path = take_field(rest, '\0');
    if (path.ends_with(".yaml") || path.ends_with(".yml")) paths.push_back(std::move(path));
  }
  return paths;
}

// Of cases and kernels: every file for a card has the same controls.
std::ptrdiff_t lines_that_are(std::string_view effect, const report::ReviewedFile& file) {
  return std::ranges::count_if(file.lines, [&](const report::ReviewedLine& line) {
    return line.effect.starts_with(effect) && !line.name.starts_with("control ");
  });
}

}  // namespace

report::Review review_branch(const std::string& revision) {
  const Git git(".");
  const auto tip = git.commit_named(revision);
  if (!tip) throw io::Error(revision + " is not a commit of this repository");
  const std::string base = git.line_of({"merge-base", *tip, "HEAD"});
  GitLog log(git.root(), io::limits::baseline_bytes);

  report::Review found;
  std::vector<BaselineText> deleted;
  std::vector<BaselineText> added;
  for (const std::string& path :
       yaml_files_in(git.output_of({"diff", "-z", "--name-only", "--no-renames", base, "--"}))) {
    const BaselineText before{path, log.text(base, path).value_or("")};
    const bool exists = std::filesystem::is_regular_file(git.root() / path);
    const BaselineText after{
        path, exists ? io::read_file(git.root() / path, io::limits::baseline_bytes) : ""};
    if (subject_of(before).name.empty()) {
      if (!subject_of(after).name.empty()) added.push_back(after);
    } else if (exists) {
      found.files.push_back(review(before, after));
    } else {
      deleted.push_back(before);
    }
  }
  // git sees no rename where most lines changed too. A file goes on as the new one for its card
  // that keeps most of its cases.
  for (const BaselineText& before : deleted) {
    report::ReviewedFile best = review(before, {before.path});
    auto successor = added.end();
    for (auto after = added.begin(); after != added.end(); ++after) {
      if (subject_of(*after) != subject_of(before)) continue;
      report::ReviewedFile renamed = review(before, *after);
      if (lines_that_are("removed", renamed) < lines_that_are("removed", best))
        std::tie(best, successor) = std::pair(std::move(renamed), after);
    }
    if (successor != added.end()) added.erase(successor);
    found.files.push_back(std::move(best));
  }
  // A new file with most of an old one's cases may take its place, though the old one stays.
  for (const BaselineText& after : added) {
    report::ReviewedFile best = review({after.path}, after);
    auto fewest_new = (lines_that_are("new", best) + 1) / 2;
    for (const std::string& path :
         yaml_files_in(git.output_of({"ls-tree", "-r", "-z", "--name-only", base}))) {
      const BaselineText before{path, log.text(base, path).value_or("")};
      if (subject_of(before) != subject_of(after)) continue;
      report::ReviewedFile copied = review(before, after);
      const auto new_lines = lines_that_are("new", copied);
      if (new_lines < fewest_new)
        std::tie(best, fewest_new) = std::pair(std::move(copied), new_lines);
    }
    found.files.push_back(std::move(best));
  }
  return found;
}

}  // namespace kernelgate::project
