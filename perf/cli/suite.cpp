#include "cli/suite.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "cli/output.hpp"
#include "io/error.hpp"
#include "model/filter.hpp"
#include "supervise/provenance.hpp"

namespace kernelgate::cli {

using supervise::Kind;
using supervise::ListedCase;

namespace {

// A printf in a timed kernel would otherwise bury the report.
void show_kernel_output(const std::string& line) {
  constexpr int most_lines = 200;
  constexpr std::size_t most_characters = 1000;
  static int shown = 0;
  if (shown > most_lines) return;
  print_progress(++shown > most_lines ? "| (further output of the suite is not shown)"
                                      : "| " + line.substr(0, most_characters));
}

io::Error nothing_matched(const supervise::Listing& listing, const std::string& glob) {
  const auto other = std::ranges::find_if(listing.cases, [&](const ListedCase& listed) {
    return model::glob_matches(glob, listed.name) && listed.kind != Kind::test;
  });
  std::string advice = "`kernelgate list` prints the names, and `*` stands for any text";
  if (other != listing.cases.end()) {
    advice = other->kind == Kind::sweep ? "It matches sweep cases, which --sweeps adds"
                                        : "It matches timed cases, which must be named exactly";
  }
  return io::Error(
      fmt::format("--filter {} matches no case that this command runs. {}.", glob, advice));
}

}  // namespace

supervise::WorkerOptions worker_options(const Options& options) {
  if (!std::filesystem::is_regular_file(options.suite)) {
    throw io::Error(fmt::format(
        "there is no suite at {}. Build it, which needs a CUDA toolkit, or name one with --suite.",
        options.suite.string()));
  }
  supervise::WorkerOptions worker{.suite = options.suite,
                                  .device = options.device.value_or(0),
                                  .on_output = show_kernel_output};
  if (options.timeout_s) worker.timeout = supervise::Seconds(*options.timeout_s);
  return worker;
}

std::vector<ListedCase> select_cases(const supervise::Listing& listing, const Options& options,
                                     const std::vector<Kind>& kinds) {
  if (listing.cases.empty()) {
    throw io::Error(fmt::format(
        "{} has no cases. Registrations in a static library vanish: list their files in SOURCES.",
        options.suite.string()));
  }
  const auto wanted = [&](const std::string& glob, const ListedCase& listed) {
    return std::ranges::count(kinds, listed.kind) != 0
               ? model::glob_matches(glob, listed.name)
               : listed.kind != Kind::test && glob == listed.name;
  };
  for (const auto& glob : options.filters) {
    if (std::ranges::none_of(listing.cases, [&](const auto& c) { return wanted(glob, c); })) {
      throw nothing_matched(listing, glob);
    }
  }

  const auto globs = options.filters.empty() ? std::vector<std::string>{"*"} : options.filters;
  const auto root = supervise::find_repository(listing.baselines).root;
  std::map<std::string, std::string> relative;
  std::vector<ListedCase> selected;
  for (ListedCase listed : listing.cases) {
    if (std::ranges::none_of(globs, [&](const auto& g) { return wanted(g, listed); })) continue;
    const auto [source, added] = relative.try_emplace(listed.source);
    if (added) source->second = supervise::relative_to(root, listed.source);
    listed.source = source->second;
    selected.push_back(std::move(listed));
  }
  if (selected.empty()) {
    throw io::Error(
        fmt::format("{} has no case of the kind that this command runs", options.suite.string()));
  }
  return selected;
}

std::vector<ListedCase> timed_cases(const supervise::Listing& listing, const Options& options) {
  return select_cases(listing, options, {Kind::time, options.sweeps ? Kind::sweep : Kind::time});
}

supervise::GpuLock lock_gpu(const model::Device& device) {
  return {device.uuid, [&] {
            print_progress(fmt::format("Waiting for another kernelgate to finish with {} ({})",
                                       device.name, device.uuid));
          }};
}

std::filesystem::path baselines_folder(const Options& options, const supervise::Listing& listing) {
  if (!options.baselines.empty()) return options.baselines;
  // A card has one file in a folder, and a benchmark's figures must not replace a suite's.
  if (!options.exec.empty()) return "baselines/exec";
  return listing.baselines.empty() ? "baselines" : listing.baselines;
}

std::filesystem::path baselines_folder(const Options& options) {
  const bool ask = options.baselines.empty() && options.baseline.empty() &&
                   (options.suite_given || std::filesystem::exists(options.suite));
  return baselines_folder(
      options, ask ? supervise::Worker(worker_options(options)).list() : supervise::Listing{});
}

model::BaselineFile find_baseline(const Options& options, const std::filesystem::path& folder,
                                  const model::Device& device) {
  return options.baseline.empty() ? model::choose_baseline(folder, device.name)
                                  : model::read_baseline_if_any(options.baseline);
}

std::vector<std::string> command_words(const Options& options, const std::string& command) {
  std::vector<std::string> words{options.program, command};
  const auto add = [&](const char* flag, const std::string& value) {
    if (!value.empty()) words.insert(words.end(), {flag, value});
  };
  if (options.suite_given) add("--suite", options.suite.string());
  add("--against", options.against.string());
  add("--exec", options.exec);
  add("--baseline", options.baseline.string());
  add("--baselines", options.baselines.string());
  add("--sanitizer", options.sanitizer);
  for (const auto& run : options.runs) add("--run", run.string());
  if (options.device) add("--device", std::to_string(*options.device));
  if (options.timeout_s) add("--timeout", fmt::to_string(*options.timeout_s));
  if (options.runs.empty() && options.exec.empty()) add("--seed", std::to_string(options.seed));
  return words;
}

std::filesystem::path ptxas_folder(const std::filesystem::path& suite) {
  return suite.parent_path() / "resources" / suite.stem();
}

}  // namespace kernelgate::cli
