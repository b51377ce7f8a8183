// `check --resources`, `record --resources`, and `diff` of two resource baselines.
#include "resources/resources.hpp"

#include <fmt/format.h>

#include "cli/output.hpp"
#include "cli/resources.hpp"
#include "cli/suite.hpp"
#include "io/files.hpp"
#include "io/limits.hpp"
#include "report/text.hpp"
#include "resources/ptxas.hpp"
#include "resources/report.hpp"

namespace kernelgate::cli {
namespace {

namespace fs = std::filesystem;

struct Architecture {
  fs::path file;
  resources::ResourceTable baseline;  // empty where the file does not exist
  resources::ResourceTable build;
};

Architecture with_resource_baseline(resources::ResourceTable build, const fs::path& baselines) {
  const fs::path file = baselines / "resources" / (build.arch + ".yaml");
  if (!fs::exists(file)) return {file, {}, std::move(build)};
  resources::ResourceTable baseline = resources::read_resource_baseline(file);
  if (baseline.arch != build.arch) {
    throw io::Error(
        fmt::format("{}: its arch is {}, not {}", file.string(), baseline.arch, build.arch));
  }
  return {file, std::move(baseline), std::move(build)};
}

std::vector<Architecture> architectures_of(const Options& options, const fs::path& baselines) {
  if (!options.filters.empty() || !options.csv.empty()) {
    throw io::Error("--resources takes neither --filter nor --csv");
  }
  const fs::path& folder = options.resources;
  std::map<std::string, resources::ResourceTable> builds;
  for (const std::string& arch : resources::compiled_architectures(folder)) {
    builds[arch] = resources::read_compiled_resources(folder, arch);
  }
  if (builds.empty()) {
    throw io::Error(fmt::format("{} holds no ptxas output: build the target {}_resources first",
                                folder.string(), (folder / "").parent_path().filename().string()));
  }
  // An architecture that has dropped out of the build must not drop out of the gate unseen.
  const std::string nvcc = builds.begin()->second.nvcc;
  std::error_code absent;
  for (const auto& item : fs::directory_iterator(baselines / "resources", absent)) {
    const std::string arch = item.path().stem().string();
    if (arch.starts_with("sm_") && item.path().extension() == ".yaml") {
      builds.try_emplace(arch, resources::ResourceTable{.arch = arch, .nvcc = nvcc});
    }
  }
  std::vector<Architecture> architectures;
  architectures.reserve(builds.size());
  for (auto& [arch, build] : builds) {
    architectures.push_back(with_resource_baseline(std::move(build), baselines));
  }
  return architectures;
}

// An empty file stands for a baseline that a change adds or deletes.
resources::ResourceTable side_of_resource_diff(const fs::path& file) {
  const std::string text = io::read_file(file, io::limits::baseline_bytes);
  return text.empty() ? resources::ResourceTable{}
                      : resources::parse_resource_baseline(text, file.string());
}

}  // namespace

io::Exit check_resources_command(const Options& options) {
  const fs::path baselines = baselines_folder(options);
  const auto architectures = architectures_of(options, baselines);
  resources::ResourceReport result{
      .accept = {options.program, "record", "--resources", options.resources.string(),
                 "--baselines", baselines.string()},
      .report_only = options.report_only};
  for (const Architecture& arch : architectures) {
    result.judgements.push_back(resources::judge_resources(arch.build, arch.baseline));
  }

  print_report(result.terminal());
  publish_to_github(result.annotations(), result.markdown());
  write_output(options.json, result.json());
  write_output(options.junit, result.junit());
  write_output(options.markdown, result.markdown());
  if (!options.reports.empty()) {
    write_output(options.reports / "resources.json", result.json());
    write_output(options.reports / "resources.xml", result.junit());
    write_output(options.reports / "resources.md", result.markdown());
    for (const Architecture& arch : architectures) {
      write_output(options.reports / "proposed" / arch.file.filename(),
                   resources::format_resource_baseline(
                       resources::record_resources(arch.build, arch.baseline, "")));
    }
  }
  return resources::exit_code(result.judgements);
}

io::Exit record_resources_command(const Options& options) {
  for (const Architecture& arch : architectures_of(options, baselines_folder(options))) {
    const auto recorded = resources::record_resources(arch.build, arch.baseline, options.reason);
    const resources::ResourceReview review{recorded.arch,
                                           resources::diff_resources(arch.baseline, recorded)};
    const std::string file = report::plain_text(arch.file.string());
    if (arch.baseline.nvcc == recorded.nvcc && arch.baseline.kernels == recorded.kernels &&
        arch.baseline.reason == recorded.reason) {
      print_report(fmt::format("{} is up to date.\n", file));
      continue;
    }
    const std::string text = resources::format_resource_baseline(recorded);
    resources::parse_resource_baseline(text, file);  // never store what could not be read back
    write_output(arch.file, text);
    print_report(fmt::format("Wrote {}: commit it.\n", file));
    if (!arch.baseline.nvcc.empty()) print_report(review.terminal());
  }
  return io::Exit::passed;
}

bool is_resource_baseline(const fs::path& file) { return resources::holds_resource_baseline(file); }

io::Exit diff_resources_command(const Options& options) {
  const resources::ResourceTable old = side_of_resource_diff(options.old_file);
  const resources::ResourceTable now = side_of_resource_diff(options.new_file);
  if (!old.arch.empty() && !now.arch.empty() && old.arch != now.arch) {
    throw io::Error(fmt::format("one baseline is for {} and the other for {}", old.arch, now.arch));
  }
  const resources::ResourceReview review{now.arch.empty() ? old.arch : now.arch,
                                         resources::diff_resources(old, now)};
  print_report(review.terminal());
  publish_to_github("", review.markdown());
  write_output(options.markdown, review.markdown());
  return review.needs_reason() ? io::Exit::regression : io::Exit::passed;
}

std::map<std::string, std::string> resource_changes(const fs::path& ptxas_folder,
                                                    const fs::path& baselines,
                                                    const std::string& arch) {
  try {
    if (!fs::is_directory(ptxas_folder / arch)) return {};
    const auto [file, baseline, build] =
        with_resource_baseline(resources::read_compiled_resources(ptxas_folder, arch), baselines);
    return resources::changes_by_file(build, baseline);
  } catch (const io::Error& error) {
    // Only a remark is at stake here, and it must not hide the verdict that it belongs to.
    print_progress(fmt::format("Cannot compare resources: {}", error.what()));
    return {};
  }
}

}  // namespace kernelgate::cli
