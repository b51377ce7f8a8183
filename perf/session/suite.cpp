#include "session/suite.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>
#include <set>

#include "io/error.hpp"
#include "io/shell.hpp"
#include "model/filter.hpp"
#include "model/nearest.hpp"
#include "project/cmake_build.hpp"
#include "project/provenance.hpp"
#include "project/suites.hpp"
#include "report/text.hpp"
#include "session/output.hpp"
#include "supervise/python_suite.hpp"

namespace kernelgate::session {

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

std::filesystem::path beside_this_program(const std::string& name) {
  const auto self = project::own_program();
  return self.parent_path() / (self.extension() == ".exe" ? name + ".exe" : name);
}

io::Error no_suite(const Options& options) {
  if (supervise::is_python(options.suite)) {
    return io::Error("there is no file " + options.suite.string());
  }
  std::string choices;
  for (const auto& suite : project::project_suites(".")) {
    choices += "\n  --suite " + io::shell_word(std::filesystem::proximate(suite).string());
  }
  if (!options.suite_given && options.exec.empty() && !choices.empty()) {
    return io::Error("this project has several suites. Name one:" + choices);
  }
  return io::Error(fmt::format(
      "there is no suite at {}. Build it, which needs a CUDA toolkit, or name one with --suite.{}",
      options.suite.string(), choices));
}

std::vector<std::string> nearest_filters(const supervise::Listing& listing, const std::string& glob,
                                         const std::vector<Kind>& kinds) {
  std::set<std::string> filters;
  for (const ListedCase& listed : listing.cases) {
    if (std::ranges::count(kinds, listed.kind) == 0) continue;
    filters.insert({model::glob_for(listed.kernel) + "/*", model::glob_for(listed.name)});
  }
  auto nearest = model::nearest_names(glob, {filters.begin(), filters.end()});
  // A whole kernel says more than two of its cases do.
  const auto is_kernel = [](const std::string& filter) { return filter.ends_with("/*"); };
  if (std::ranges::any_of(nearest, is_kernel)) std::erase_if(nearest, std::not_fn(is_kernel));
  return nearest;
}

io::Error nothing_matched(const supervise::Listing& listing, const std::string& glob,
                          const std::vector<Kind>& kinds) {
  const auto other = std::ranges::find_if(listing.cases, [&](const ListedCase& listed) {
    return model::glob_matches(glob, listed.name) && listed.kind != Kind::test;
  });
  std::string advice = "`kernelgate list` prints the names, and `*` stands for any text";
  if (other != listing.cases.end()) {
    advice = other->kind == Kind::sweep ? "It matches sweep cases, which --sweeps adds"
                                        : "It matches timed cases, which must be named exactly";
  } else if (const auto nearest = nearest_filters(listing, glob, kinds); !nearest.empty()) {
    advice = fmt::format("The nearest: {}. {}", fmt::join(nearest, ", "), advice);
  }
  return io::Error(
      fmt::format("--filter {} matches no case that this command runs. {}.", glob, advice));
}

void refuse_unmet_shapes(const supervise::Listing& listing, const Options& options) {
  // The old build of a comparison may lack a shape, as it may any other case.
  if (options.shapes.empty() || options.suite == options.against) return;
  if (listing.shaped.empty()) {
    throw io::Error(
        "--shape is for a GEMM, but no kernel here is registered with plain_sgemm, plain_gemm or "
        "sgemm. Any other kernel gets its sizes from its registration.");
  }
  for (const supervise::ShapedCase& shaped : listing.shaped) {
    const auto selects = [&](const auto& glob) { return model::glob_matches(glob, shaped.name); };
    if (shaped.refusal.empty()) continue;
    if (!options.filters.empty() && std::ranges::none_of(options.filters, selects)) continue;
    throw io::Error(fmt::format("--shape cannot give {}: {}.{}", shaped.name, shaped.refusal,
                                listing.shaped.size() > options.shapes.size()
                                    ? " To time only other kernels, select them with --filter."
                                    : ""));
  }
}

}  // namespace

std::filesystem::path default_suite() {
  auto own = beside_this_program("kernelgate-suite");
  const auto suites = project::project_suites(".");
  // Another build of this project's own suite belongs with that build's program.
  const bool chosen = suites.size() == 1 && !(suites.front().filename() == own.filename() &&
                                              std::filesystem::exists(own));
  return chosen ? suites.front() : own;
}

std::filesystem::path controls_suite() { return beside_this_program("kernelgate-controls"); }

std::optional<std::string> own_suite_note(const Options& options) {
  if (options.suite_given || !options.runs.empty() || !options.exec.empty()) return {};
  const auto is_chosen = [&](const auto& suite) {
    return suite.filename() == options.suite.filename();
  };
  const bool is_used = options.resources.empty() ? std::filesystem::exists(options.suite)
                                                 : options.resources == ptxas_folder(options.suite);
  const auto is_below = [](const auto& path) {
    return !std::filesystem::proximate(path).generic_string().starts_with("..");
  };
  // Without a GPU, the gate builds the suite's resources and no program.
  if (!is_used || (!options.resources.empty() && is_below(options.resources)) ||
      std::ranges::any_of(project::project_suites("."), is_chosen)) {
    return {};
  }
  return fmt::format(
      "no suite is built in this folder, and {} holds kernelgate's own kernels. For yours, build "
      "your project and run this in "
      "its folder, or give --suite.",
      options.suite.string());
}

void bring_up_to_date(const Options& options) {
  if (!options.runs.empty() || !options.exec.empty()) return;
  project::own_program();  // while this program's file is still the one that runs
  project::bring_up_to_date(options.resources.empty() ? options.suite : options.resources,
                            print_progress);
}

supervise::WorkerOptions worker_options(const Options& options) {
  if (!std::filesystem::is_regular_file(options.suite)) throw no_suite(options);
  if (options.suite.extension() == ".cu") {
    throw io::Error("a suite is a built program. To build and check a source file, run:\n  " +
                    report::shell_command({options.program, "try", options.suite.string()}));
  }
  supervise::WorkerOptions worker{.suite = options.suite,
                                  .python = options.python,
                                  .shapes = options.shapes,
                                  .device = options.device.value_or(0),
                                  .on_output = show_kernel_output};
  worker.spares = options.spares;
  if (options.timeout_s) worker.timeout = supervise::Seconds(*options.timeout_s);
  return worker;
}

void expect_interpreters(Options& options, supervise::Spares& spares, int turns, int further) {
  std::vector<std::filesystem::path> suites;
  for (int turn = 0; turn < turns; ++turn) {
    suites.push_back(options.suite);
    if (!options.against.empty()) suites.push_back(options.against);
  }
  suites.insert(suites.end(), static_cast<std::size_t>(further), options.suite);
  if (!options.exec.empty() || !std::ranges::all_of(suites, supervise::is_python)) return;
  spares.expect(suites);
  options.spares = &spares;
}

std::vector<ListedCase> select_cases(const supervise::Listing& listing, const Options& options,
                                     const std::vector<Kind>& kinds) {
  if (listing.cases.empty()) {
    throw io::Error(
        fmt::format("{} has no cases. {}", options.suite.string(),
                    supervise::is_python(options.suite)
                        ? "Decorate a function with @kernelgate.kernel, as docs/python.md shows."
                        : "Register a kernel in one of its sources, as docs/adopting.md shows."));
  }
  refuse_unmet_shapes(listing, options);
  const auto wanted = [&](const std::string& glob, const ListedCase& listed) {
    return std::ranges::count(kinds, listed.kind) != 0
               ? model::glob_matches(glob, listed.name)
               : listed.kind != Kind::test && model::names_exactly(glob, listed.name);
  };
  for (const auto& glob : options.filters) {
    if (std::ranges::none_of(listing.cases, [&](const auto& c) { return wanted(glob, c); })) {
      throw nothing_matched(listing, glob, kinds);
    }
  }

  const auto globs = options.filters.empty() ? std::vector<std::string>{"*"} : options.filters;
  const auto root = project::find_repository(listing.baselines).root;
  std::map<std::string, std::string> relative;
  std::vector<ListedCase> selected;
  for (ListedCase listed : listing.cases) {
    if (std::ranges::none_of(globs, [&](const auto& g) { return wanted(g, listed); })) continue;
    const auto [source, added] = relative.try_emplace(listed.source);
    if (added) source->second = project::relative_to(root, listed.source);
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
            print_progress(
                fmt::format("Waiting for another kernelgate to finish with {}", device.name));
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
  if (!ask) return baselines_folder(options, {});
  supervise::Worker worker(worker_options(options));  // throws where there is no such suite
  if (!supervise::is_python(options.suite)) return baselines_folder(options, worker.list());
  return baselines_folder(options, {.baselines = supervise::python_baselines(options.suite)});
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
  add("--python", options.python);
  add("--against", options.against.string());
  add("--exec", options.exec);
  add("--baseline", options.baseline.string());
  add("--baselines", options.baselines.string());
  add("--sanitizer", options.sanitizer);
  for (const auto& run : options.runs) add("--run", run.string());
  for (const auto& shape : options.shapes) add("--shape", fmt::to_string(fmt::join(shape, "x")));
  if (options.device) add("--device", std::to_string(*options.device));
  if (options.tolerance) add("--tolerance", model::percent_text(*options.tolerance));
  if (options.timeout_s) add("--timeout", fmt::to_string(*options.timeout_s));
  if (options.runs.empty() && options.exec.empty()) add("--seed", std::to_string(options.seed));
  return words;
}

std::vector<std::string> selection_words(const Options& options) {
  std::vector<std::string> words;
  for (const std::string& glob : options.filters) words.insert(words.end(), {"--filter", glob});
  if (options.sweeps) words.emplace_back("--sweeps");
  return words;
}

std::filesystem::path ptxas_folder(const std::filesystem::path& suite) {
  const auto target = project::target_of(suite);
  if (target && !target->resources.empty()) return target->resources;
  return suite.parent_path() / "resources" / suite.stem();
}

}  // namespace kernelgate::session
