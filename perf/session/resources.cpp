// `check --resources` and `record --resources`.
#include "session/resources.hpp"

#include <fmt/format.h>

#include "io/files.hpp"
#include "resources/folders.hpp"
#include "resources/ptxas.hpp"
#include "resources/report.hpp"
#include "session/output.hpp"
#include "session/reports.hpp"
#include "session/suite.hpp"

namespace kernelgate::session {
namespace {

namespace fs = std::filesystem;
using resources::Architecture;

std::vector<Architecture> architectures_of(const Options& options, const fs::path& baselines) {
  if (!options.filters.empty() || !options.files.csv.empty()) {
    throw io::Error("--resources takes neither --filter nor --csv");
  }
  return resources::read_architectures(options.resources, baselines);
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

  const std::string markdown = report::markdown(result.document());
  print_report(result.document());
  publish_to_github(result.annotations(), markdown);
  write_report(options, options.files.json, "resources.json", result.json());
  write_report(options, options.files.junit, "resources.xml", result.junit());
  write_report(options, options.files.markdown, "resources.md", markdown);
  if (!options.files.folder.empty()) {
    for (const Architecture& arch : architectures) {
      io::write_file(options.files.folder / "proposed" / arch.file.filename(),
                     resources::format_resource_baseline(
                         resources::record_resources(arch.build, arch.baseline, "")));
    }
  }
  return resources::exit_code(result.judgements);
}

io::Exit record_resources_command(const Options& options, const std::string& reason) {
  const fs::path baselines = baselines_folder(options);
  const auto architectures = architectures_of(options, baselines);
  for (const Architecture& arch : architectures)
    resources::refuse_kernels_that_cannot_launch(arch, reason);
  for (const Architecture& arch : architectures) {
    // An update takes milliseconds, so one lock serves every folder.
    const supervise::GpuLock lock("resource-baselines", [] {});
    print_report(resources::update_resource_baseline(arch.build, baselines, reason));
  }
  return io::Exit::passed;
}

std::map<std::string, std::string> resource_changes(const fs::path& ptxas_folder,
                                                    const fs::path& baselines,
                                                    const std::string& arch) {
  try {
    if (!fs::is_directory(ptxas_folder / arch)) return {};
    const auto [file, baseline, build] = resources::with_resource_baseline(
        resources::read_compiled_resources(ptxas_folder, arch), baselines);
    return resources::changes_by_file(build, baseline);
  } catch (const io::Error& error) {
    // Only a remark is at stake here, and it must not hide the verdict that it belongs to.
    print_progress(fmt::format("Cannot compare resources: {}", error.what()));
    return {};
  }
}

}  // namespace kernelgate::session
