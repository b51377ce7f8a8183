// `history`: each case's figure through the git log of a baseline. Needs no GPU.
#include "report/history.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/command_line.hpp"
#include "io/limits.hpp"
#include "project/git_log.hpp"
#include "resources/resources.hpp"
#include "session/output.hpp"

namespace kernelgate::cli {
namespace {

struct HistoryOptions {
  std::filesystem::path baseline;
};

bool continues_baseline(const std::string& added, const std::string& deleted) {
  const model::Baseline old = model::parse_baseline(deleted, "");
  const model::Baseline now = model::parse_baseline(added, "");
  return old.device_name == now.device_name &&
         std::ranges::any_of(old.cases,
                             [&](const auto& line) { return now.cases.contains(line.first); });
}

// Feeds the committed versions to `builder`, and returns the last that can be read.
model::Baseline add_commits(project::GitLog& log, const std::vector<project::FileVersion>& versions,
                            gate::HistoryBuilder& builder) {
  // A version is kept only until its last child has been read.
  std::map<std::string, model::Baseline> kept;
  std::map<std::string, int> children;
  for (const auto& version : versions) {
    for (const std::string& parent : version.parents) ++children[parent];
  }
  const model::Baseline none;
  for (const auto& version : versions) {
    const model::Baseline& parent = version.parents.empty() ? none : kept[version.parents.front()];
    const gate::Commit commit{version.short_commit, version.date, version.subject};
    model::Baseline& now = kept[version.commit];
    try {
      const auto text = log.text(version.commit, version.path);
      if (text) now = model::parse_baseline(*text, version.path);
      if (version.parents.size() > 1) {
        builder.add_outcome(commit, now);
      } else {
        builder.add(commit, now, parent);
      }
    } catch (const io::Error& error) {
      builder.note(fmt::format("{} is left out: {}", commit.hash, error.what()));
      now = parent;
    }
    for (const std::string& read : version.parents) {
      if (--children[read] == 0) kept.erase(read);
    }
  }
  return versions.empty() ? none : kept[versions.back().commit];
}

gate::History read_history(const std::filesystem::path& file, const model::Filter& filter) {
  if (std::filesystem::is_directory(file)) {
    throw io::Error(fmt::format("{} is a folder: name one baseline in it", file.string()));
  }
  project::GitLog log(file, io::limits::baseline_bytes);
  const auto versions = log.versions(continues_baseline);
  gate::HistoryBuilder builder(filter);
  const model::Baseline committed = add_commits(log, versions, builder);
  if (versions.empty() || std::filesystem::exists(file)) {
    try {
      builder.add_outcome({"uncommitted"}, model::read_baseline(file).baseline);
    } catch (const io::Error& error) {
      if (committed.device_name.empty()) {
        if (!resources::holds_resource_baseline(file)) throw;
        throw io::Error(fmt::format("{} holds resources: name a card's baseline", file.string()));
      }
      builder.note(fmt::format("the working copy is left out: {}", error.what()));
    }
  }
  if (versions.empty()) builder.note("no commit holds this file yet");
  if (log.is_shallow()) {
    builder.note("this clone is shallow, so older versions may be missing: git fetch --unshallow");
  }
  return std::move(builder).finish();
}

io::Exit history_command(const Options& options, const HistoryOptions& own) {
  const gate::History history = read_history(own.baseline, {options.filters});
  if (history.device_name.empty()) {
    throw io::Error(fmt::format("no version of {} is a baseline{}", own.baseline.string(),
                                history.notes.empty() ? "" : "; " + history.notes.front()));
  }
  for (const std::string& glob : options.filters) {
    const auto matches = [&](const auto& steps) { return model::glob_matches(glob, steps.first); };
    if (std::ranges::none_of(history.cases, matches)) {
      throw io::Error(
          fmt::format("no case in any version of {} matches {}", own.baseline.string(), glob));
    }
  }
  print_report(report::document(history));
  if (!options.files.csv.empty()) write_output(options.files.csv, report::csv(history));
  if (!options.files.json.empty()) write_output(options.files.json, report::json(history));
  return io::Exit::passed;
}

void declare_history(CommandLine& line) {
  auto& own =
      line.begin("history", "Show each case's figure through a baseline's git log; needs no GPU",
                 history_command);
  line.value("baseline", own.baseline, "FILE", "The baseline")->required();
  line.filter_flag();
  line.csv_flag();
  line.json_flag();
}

const Command history_registration{65, declare_history};

}  // namespace
}  // namespace kernelgate::cli
