// `diff`: tells a reviewer what a change to baselines does.
#include <fmt/format.h>
#include <algorithm>

#include "cli/command_line.hpp"
#include "io/document.hpp"
#include "io/files.hpp"
#include "io/limits.hpp"
#include "model/fingerprint.hpp"
#include "project/git_log.hpp"
#include "report/review.hpp"
#include "resources/resources.hpp"
#include "session/output.hpp"
#include "session/reports.hpp"

namespace kernelgate::cli {
namespace {

struct DiffOptions {
  std::filesystem::path old_file;
  std::filesystem::path new_file;
};

// One side of a change. An empty text stands for a file that the change adds or deletes.
struct Version {
  std::string path;
  std::string text;
};

// What a baseline is for: a card, or an architecture's resources. Empty for any other file.
struct Subject {
  bool resources = false;
  std::string name;

  bool operator==(const Subject&) const = default;
};

Subject subject_of(const Version& file) try {
  const io::Node root = io::parse_yaml(file.text, file.path);
  if (root.find("format") == nullptr) return {};
  if (root.find("kernels") != nullptr || root.find("nvcc") != nullptr)
    return {true, root.at("arch").text()};
  return {false, model::public_device_name(root.at("device").at("name").text())};
} catch (const io::Error&) {
  return {};
}

template <class Parse>
auto parsed(const Version& file, Parse parse) {
  return file.text.empty() ? decltype(parse("", "")){} : parse(file.text, file.path);
}

report::ReviewedFile review(const Version& before, const Version& after) {
  if (!subject_of(before).resources && !subject_of(after).resources) {
    const auto difference =
        gate::diff(parsed(before, model::parse_baseline), parsed(after, model::parse_baseline));
    return report::reviewed(difference, after.path);
  }
  report::ReviewedFile file =
      resources::diff_resources(parsed(before, resources::parse_resource_baseline),
                                parsed(after, resources::parse_resource_baseline));
  file.path = after.path;
  return file;
}

// Of a list that git has printed with -z.
std::vector<std::string> yaml_files_in(const std::string& listed) {
  std::vector<std::string> paths;
  for (std::string_view rest = listed; rest.find('\0') != std::string_view::npos;) {
    std::string path = project::take_field(rest, '\0');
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

report::Review review_branch(const std::string& revision) {
  const project::Git git(".");
  const auto tip = git.commit_named(revision);
  if (!tip) throw io::Error(revision + " is not a commit of this repository");
  const std::string base = git.line_of({"merge-base", *tip, "HEAD"});
  project::GitLog log(git.root(), io::limits::baseline_bytes);

  report::Review found;
  std::vector<Version> deleted;
  std::vector<Version> added;
  for (const std::string& path :
       yaml_files_in(git.output_of({"diff", "-z", "--name-only", "--no-renames", base, "--"}))) {
    const Version before{path, log.text(base, path).value_or("")};
    const bool exists = std::filesystem::is_regular_file(git.root() / path);
    const Version after{path,
                        exists ? io::read_file(git.root() / path, io::limits::baseline_bytes) : ""};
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
  for (const Version& before : deleted) {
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
  for (const Version& after : added) {
    report::ReviewedFile best = review({after.path}, after);
    auto fewest_new = (lines_that_are("new", best) + 1) / 2;
    for (const std::string& path :
         yaml_files_in(git.output_of({"ls-tree", "-r", "-z", "--name-only", base}))) {
      const Version before{path, log.text(base, path).value_or("")};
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

io::Exit diff_command(const Options& options, const DiffOptions& own) {
  report::Review found;
  if (!options.against.empty()) {
    found = review_branch(options.against.string());
  } else if (own.new_file.empty()) {
    throw io::Error("name the old and the new baseline, or a git revision with --against");
  } else {
    const auto read = [&](const std::filesystem::path& file) {
      protect_input(options, file);
      return Version{file.string(), io::read_file(file, io::limits::baseline_bytes)};
    };
    found.files.push_back(review(read(own.old_file), read(own.new_file)));
  }
  const bool named = options.against.empty();
  const report::Document document = named ? found.files.front().document() : found.document();
  const std::string markdown = report::markdown(document);
  print_report(document);
  write_output(options.files.markdown, markdown);
  write_output(options.files.json, found.json());
  publish_to_github("", markdown);
  return found.exit_code();
}

void declare_diff(CommandLine& line) {
  auto& own = line.begin("diff", "Tell a reviewer what a baseline change does", diff_command);
  auto* old = line.value("old", own.old_file, "FILE", "The baseline before");
  line.value("new", own.new_file, "FILE", "The baseline after");
  line.value("--against", line.options().against, "REVISION",
             "Every baseline that changed since this branch left REVISION")
      ->excludes(old);
  line.markdown_flag();
  line.json_flag();
}

const Command diff_registration{60, declare_diff};

}  // namespace
}  // namespace kernelgate::cli
