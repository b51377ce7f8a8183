#include "model/runs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <unordered_map>

#include "io/error.hpp"
#include "model/statistics.hpp"

namespace kernelgate::model {

std::vector<Evidence> gather(const std::vector<Run>& runs) {
  std::vector<Evidence> all;
  std::unordered_map<std::string_view, std::size_t> positions;
  for (std::size_t run = 0; run < runs.size(); ++run) {
    for (const CaseResult& measured : runs[run].cases) {
      const auto [position, fresh] = positions.emplace(measured.name, all.size());
      if (fresh) all.push_back({.first = &measured});
      Evidence& evidence = all[position->second];
      if (measured.status == Status::wrong && !evidence.wrong) evidence.wrong = &measured;
      if (measured.status != Status::ok || measured.kernel_us.empty()) continue;
      if (evidence.sightings.empty()) evidence.first = &measured;
      evidence.sightings.push_back(
          {run, &measured, median(measured.kernel_us),
           measured.reference_us.empty() ? 0 : median(measured.reference_us)});
    }
  }
  return all;
}

void require_one_build(const std::vector<Run>& runs, std::vector<std::string> names) {
  while (names.size() < runs.size()) names.push_back(fmt::format("run {}", names.size() + 1));
  // A run may leave a fact out, so each is held against the first run that states it.
  std::unordered_map<std::string, std::pair<std::string, std::size_t>> stated;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const auto agree = [&](std::string_view kind, const std::string& fact, const std::string& is) {
      if (is.empty()) return;
      const auto& [was, other] = stated.try_emplace(fact, is, i).first->second;
      if (was == is) return;
      throw io::Error(
          fmt::format("{} and {} are runs of different {}: {} is {} in one and {} in the "
                      "other",
                      names[other], names[i], kind, fact, was, is));
    };
    const Run& run = runs[i];
    agree("cards", "the GPU", run.device.name);
    agree("cards", "the architecture", run.device.arch);
    agree("cards", "the GPU's UUID", run.device.uuid);
    agree("methods", "the method", run.method);
    agree("builds", "the build", run.build.id);
    agree("builds", "the commit", run.build.commit);
    agree("builds", "the build type", run.build.debug ? "debug" : "optimised");
    for (const auto& [name, version] : run.software) {
      agree("builds", "the version of " + name, version);
    }
    for (const CaseResult& measured : run.cases) {
      if (measured.status != Status::ok) continue;
      agree("builds", "the work of " + measured.name,
            fmt::format("{} flops, {} bytes", measured.flops.value_or(0),
                        measured.bytes.value_or(0)));
      agree("builds", "the reference of " + measured.name,
            measured.reference_us.empty() ? "none" : measured.reference);
    }
  }
}

std::string version_in(const std::map<std::string, std::string>& software,
                       const std::string& name) {
  const auto found = software.find(name);
  return found == software.end() ? std::string() : found->second;
}

void refuse_nothing_matched(const Filter& filter) {
  if (filter.globs.empty()) throw io::Error("nothing matched: the runs hold no case");
  throw io::Error(
      fmt::format("nothing matched: no case matches `{}`", fmt::join(filter.globs, "` or `")));
}

}  // namespace kernelgate::model
