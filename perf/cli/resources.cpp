// `check --resources`, `record --resources`, and `diff` of two resource baselines.
#include "gate/resources.hpp"

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/resources_report.hpp"
#include "cli/suite.hpp"
#include "formats/ptxas.hpp"
#include "gate/files.hpp"
#include "gate/limits.hpp"
#include "report/text.hpp"

namespace kernelgate::cli {
namespace {

namespace fs = std::filesystem;

struct Architecture {
  fs::path file;
  gate::ResourceTable baseline;  // empty where the file does not exist
  gate::ResourceTable build;
};

Architecture with_resource_baseline(gate::ResourceTable build, const fs::path& baselines) {
  const fs::path file = baselines / "resources" / (build.arch + ".yaml");
  if (!fs::exists(file)) return {file, {}, std::move(build)};
  gate::ResourceTable baseline = gate::read_resource_baseline(file);
  if (baseline.arch != build.arch) {
    throw gate::Error(
        fmt::format("{}: its arch is {}, not {}", file.string(), baseline.arch, build.arch));
  }
  return {file, std::move(baseline), std::move(build)};
}

std::vector<Architecture> architectures_of(const Options& options, const fs::path& baselines) {
  if (!options.filters.empty() || !options.csv.empty()) {
    throw gate::Error("--resources takes neither --filter nor --csv");
  }
  const fs::path& folder = options.resources;
  std::map<std::string, gate::ResourceTable> builds;
  for (const std::string& arch : formats::compiled_architectures(folder)) {
    builds[arch] = formats::read_compiled_resources(folder, arch);
  }
  if (builds.empty()) {
    throw gate::Error(fmt::format("{} holds no ptxas output: build the target {}_resources first",
                                  folder.string(),
                                  (folder / "").parent_path().filename().string()));
  }
  // An architecture that has dropped out of the build must not drop out of the gate unseen.
  const std::string nvcc = builds.begin()->second.nvcc;
  std::error_code absent;
  for (const auto& item : fs::directory_iterator(baselines / "resources", absent)) {
    const std::string arch = item.path().stem().string();
    if (arch.starts_with("sm_") && item.path().extension() == ".yaml") {
      builds.try_emplace(arch, gate::ResourceTable{.arch = arch, .nvcc = nvcc});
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
gate::ResourceTable side_of_resource_diff(const fs::path& file) {
  const std::string text = gate::read_file(file, gate::limits::baseline_bytes);
  return text.empty() ? gate::ResourceTable{} : gate::parse_resource_baseline(text, file.string());
}

}  // namespace

gate::Exit check_resources_command(const Options& options) {
  const fs::path baselines = baselines_folder(options);
  const auto architectures = architectures_of(options, baselines);
  ResourceReport result{.accept = {options.program, "record", "--resources",
                                   options.resources.string(), "--baselines", baselines.string()},
                        .report_only = options.report_only};
  for (const Architecture& arch : architectures) {
    result.judgements.push_back(gate::judge_resources(arch.build, arch.baseline));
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
      write_output(
          options.reports / "proposed" / arch.file.filename(),
          gate::format_resource_baseline(gate::record_resources(arch.build, arch.baseline, "")));
    }
  }
  return gate::exit_code(result.judgements);
}

gate::Exit record_resources_command(const Options& options) {
  for (const Architecture& arch : architectures_of(options, baselines_folder(options))) {
    const auto recorded = gate::record_resources(arch.build, arch.baseline, options.reason);
    const ResourceReview review{recorded.arch, gate::diff_resources(arch.baseline, recorded)};
    const std::string file = report::plain_text(arch.file.string());
    if (arch.baseline.nvcc == recorded.nvcc && arch.baseline.kernels == recorded.kernels &&
        arch.baseline.reason == recorded.reason) {
      print_report(fmt::format("{} is up to date.\n", file));
      continue;
    }
    const std::string text = gate::format_resource_baseline(recorded);
    gate::parse_resource_baseline(text, file);  // never store what could not be read back
    write_output(arch.file, text);
    print_report(fmt::format("Wrote {}: commit it.\n", file));
    if (!arch.baseline.nvcc.empty()) print_report(review.terminal());
  }
  return gate::Exit::passed;
}

bool is_resource_baseline(const fs::path& file) { return gate::holds_resource_baseline(file); }

gate::Exit diff_resources_command(const Options& options) {
  const gate::ResourceTable old = side_of_resource_diff(options.old_file);
  const gate::ResourceTable now = side_of_resource_diff(options.new_file);
  if (!old.arch.empty() && !now.arch.empty() && old.arch != now.arch) {
    throw gate::Error(
        fmt::format("one baseline is for {} and the other for {}", old.arch, now.arch));
  }
  const ResourceReview review{now.arch.empty() ? old.arch : now.arch,
                              gate::diff_resources(old, now)};
  print_report(review.terminal());
  publish_to_github("", review.markdown());
  write_output(options.markdown, review.markdown());
  return review.needs_reason() ? gate::Exit::regression : gate::Exit::passed;
}

std::map<std::string, std::string> resource_changes(const fs::path& ptxas_folder,
                                                    const fs::path& baselines,
                                                    const std::string& arch) {
  try {
    if (!fs::is_directory(ptxas_folder / arch)) return {};
    const auto [file, baseline, build] =
        with_resource_baseline(formats::read_compiled_resources(ptxas_folder, arch), baselines);
    return gate::changes_by_file(build, baseline);
  } catch (const gate::Error& error) {
    // Only a remark is at stake here, and it must not hide the verdict that it belongs to.
    print_progress(fmt::format("Cannot compare resources: {}", error.what()));
    return {};
  }
}

}  // namespace kernelgate::cli
