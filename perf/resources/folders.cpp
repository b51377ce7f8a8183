#include "resources/folders.hpp"

#include <fmt/format.h>

#include "io/files.hpp"
#include "io/limits.hpp"
#include "report/text.hpp"
#include "resources/ptxas.hpp"

namespace kernelgate::resources {

namespace fs = std::filesystem;

Architecture with_resource_baseline(ResourceTable build, const fs::path& baselines) {
  const fs::path file = baselines / "resources" / (build.arch + ".yaml");
  if (!fs::exists(file)) return {file, {}, std::move(build)};
  ResourceTable baseline = read_resource_baseline(file);
  if (baseline.arch != build.arch) {
    throw io::Error(
        fmt::format("{}: its arch is {}, not {}", file.string(), baseline.arch, build.arch));
  }
  return {file, std::move(baseline), std::move(build)};
}

std::vector<Architecture> read_architectures(const fs::path& ptxas_folder,
                                             const fs::path& baselines) {
  std::map<std::string, ResourceTable> builds;
  for (const std::string& arch : compiled_architectures(ptxas_folder)) {
    builds[arch] = read_compiled_resources(ptxas_folder, arch);
  }
  if (builds.empty()) {
    throw io::Error(fmt::format("{} holds no ptxas output: build the target {}_resources first",
                                ptxas_folder.string(),
                                (ptxas_folder / "").parent_path().filename().string()));
  }
  // An architecture that has dropped out of the build must not drop out of the gate unseen.
  const std::string nvcc = builds.begin()->second.nvcc;
  std::error_code absent;
  for (const auto& item : fs::directory_iterator(baselines / "resources", absent)) {
    const std::string arch = item.path().stem().string();
    if (arch.starts_with("sm_") && item.path().extension() == ".yaml") {
      builds.try_emplace(arch, ResourceTable{.arch = arch, .nvcc = nvcc});
    }
  }
  std::vector<Architecture> architectures;
  architectures.reserve(builds.size());
  for (auto& [arch, build] : builds) {
    architectures.push_back(with_resource_baseline(std::move(build), baselines));
  }
  return architectures;
}

void refuse_kernels_that_cannot_launch(const Architecture& arch, const std::string& reason) {
  const ResourceTable recorded = record_resources(arch.build, arch.baseline, reason);
  for (const auto& [name, kernel] : recorded.kernels) {
    if (kernel.can_launch() || !kernel.reason.empty()) continue;
    throw io::Error(
        fmt::format(
            "nothing was recorded: {} {}. If it is only for other cards, say so with --reason",
            name, why_it_cannot_launch(recorded.arch, kernel)),
        io::Exit::regression);
  }
}

std::string update_resource_baseline(const ResourceTable& build, const fs::path& baselines,
                                     const std::string& reason) {
  const Architecture arch = with_resource_baseline(build, baselines);
  const ResourceTable& old = arch.baseline;
  const ResourceTable recorded = record_resources(build, old, reason);
  const std::string file = report::plain_text(arch.file.string());
  if (old.nvcc == recorded.nvcc && old.kernels == recorded.kernels &&
      old.reason == recorded.reason) {
    return fmt::format("{} is up to date.\n", file);
  }
  const std::string text = format_resource_baseline(recorded);
  parse_resource_baseline(text, file);  // never store what could not be read back
  io::write_file(arch.file, text);
  return fmt::format(
      "Wrote {}: commit it.\n{}", file,
      old.nvcc.empty() ? "" : report::terminal(diff_resources(old, recorded).document()));
}

}  // namespace kernelgate::resources
