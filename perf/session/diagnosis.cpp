#include "session/diagnosis.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>
#include <array>
#include <future>

#include "counters/change.hpp"
#include "counters/collect.hpp"
#include "launches/kernel_list.hpp"
#include "launches/same_code.hpp"
#include "model/filter.hpp"
#include "project/cmake_build.hpp"
#include "project/git.hpp"
#include "report/report.hpp"
#include "report/text.hpp"
#include "resources/comparison.hpp"
#include "session/output.hpp"
#include "session/suite.hpp"
#include "session/tracing.hpp"

namespace kernelgate::session {
namespace {

namespace fs = std::filesystem;

// Under ncu each takes about a second in each build.
constexpr std::size_t most_explained_cases = 4;
constexpr std::size_t most_listed_cases = 8;

struct ResourcesOfBoth {
  resources::ResourceTable now;
  resources::ResourceTable old;
};

ResourcesOfBoth resources_of_both(const Options& options, const std::string& arch) {
  try {
    ResourcesOfBoth both{resources::resources_if_any(ptxas_folder(options.suite), arch)};
    if (options.against.empty()) return both;
    both.old = resources::with_names_of(
        both.now, resources::resources_if_any(ptxas_folder(options.against), arch));
    return both;
  } catch (const io::Error& error) {
    print_progress(fmt::format("Cannot compare resources: {}", error.what()));
    return {};
  }
}

// A case names the file of its registration, which need not hold a kernel. Then any may be its own.
std::string resource_remark(const ResourcesOfBoth& both, const std::string& source) {
  const fs::path file = fs::path(source).filename();
  resources::ResourceTable own = both.now;
  std::erase_if(own.kernels,
                [&](const auto& k) { return fs::path(k.second.source).filename() != file; });
  const bool names_files = own.kernels.empty() && both.now.kernels.size() > 1;
  std::vector<std::string> clauses;
  for (const auto& [name, changes] :
       changes_by_file(own.kernels.empty() ? both.now : own, both.old)) {
    clauses.push_back(names_files ? fmt::format("{}: {}", name, changes) : changes);
  }
  return fmt::to_string(fmt::join(clauses, "; "));
}

bool has_moved(const gate::CaseVerdict& judged) { return is_change(judged.verdict); }

struct MovedCase {
  std::string name;
  double time_factor = 1;  // of the cold time
  bool moved = true;       // or else it is only listed beside those that did
};

bool has_kernel_of(const std::vector<MovedCase>& cases, const std::string& name) {
  return std::ranges::any_of(cases, [&](const MovedCase& other) {
    return model::kernel_of_case(other.name) == model::kernel_of_case(name);
  });
}

// One for each kernel: regressions before gains, and of each the largest change first.
std::vector<MovedCase> cases_that_moved_most(const gate::Judgement& judgement) {
  auto cases = judgement.cases;
  std::ranges::stable_sort(cases, std::greater{}, [](const gate::CaseVerdict& judged) {
    return std::pair(judged.verdict, judged.size_of_change());
  });
  std::vector<MovedCase> chosen;
  for (const auto& judged : cases) {
    if (has_moved(judged) && chosen.size() < most_explained_cases &&
        !has_kernel_of(chosen, judged.name))
      chosen.push_back({judged.name, judged.time_factor(model::Figure::cold)});
  }
  return chosen;
}

// `recorded.commit` will not do: code is recorded first, and committed afterwards.
std::optional<std::string> commit_behind(const model::BaselineFile& baseline,
                                         const std::string& name) try {
  if (!baseline.baseline.cases.contains(name)) return {};
  return project::Git(baseline.path).blame(baseline.path, model::line_number(baseline, name));
} catch (const io::Error&) {
  return {};  // there is no repository
}

// ncu profiles a cold launch.
std::vector<MovedCase> cases_to_profile(const gate::Judgement& judgement) {
  auto chosen = cases_that_moved_most(judgement);
  std::erase_if(chosen, [](const MovedCase& moved) { return moved.time_factor == 1; });
  return chosen;
}

counters::Collection collection_of(const fs::path& suite, const Options& options,
                                   const std::string& arch) {
  auto worker = worker_options(options);
  worker.suite = suite;
  worker.timeout = counters::ncu_timeout;
  return {
      .worker = worker, .arch = arch, .seed = options.seed, .on_progress = [](const std::string&) {
      }};
}

// Of the old build, and of the new.
std::array<std::vector<counters::ProfiledCase>, 2> counters_of_both(
    const Options& options, const std::string& arch, const std::vector<MovedCase>& chosen) {
  std::shared_mutex card;
  const auto collect = [&](counters::Collection collection) {
    std::vector<counters::ProfiledCase> cases;
    cases.reserve(chosen.size());
    for (const MovedCase& moved : chosen) cases.push_back({.result = {.name = moved.name}});
    collection.card = &card;
    counters::collect_counters(cases, collection);
    return cases;
  };
  auto old = std::async(std::launch::async, collect, collection_of(options.against, options, arch));
  auto now = collect(collection_of(options.suite, options, arch));
  return {old.get(), std::move(now)};
}

std::string launch_report(const std::vector<MovedCase>& shown, const launches::Traces& now,
                          const launches::Traces& old) {
  report::Document document;
  for (const auto& [name, time_factor, moved] : shown) {
    if (!now.contains(name)) continue;
    const launches::Launch* before = old.contains(name) ? &old.at(name) : nullptr;
    if (moved && before != nullptr) {
      document.emplace_back(report::Paragraph{
          fmt::format("The launch of {}: {}.", name,
                      launches::launch_change(now.at(name), *before, time_factor))});
    }
    std::ranges::move(launches::kernel_list(name, now.at(name), before),
                      std::back_inserter(document));
  }
  document.emplace_back(report::Paragraph{launches::same_code_as_old(now, old)});
  const std::string text = report::terminal(document);
  return text.empty() ? "" : '\n' + text;
}

// Adds the slowest case of each kernel that has none in `shown`.
void add_other_kernels(std::vector<MovedCase>& shown, const launches::Traces& traces) {
  std::multimap<double, std::string, std::greater<>> by_time;
  for (const auto& [name, launch] : traces) by_time.emplace(launches::total_us(launch), name);
  for (const auto& [us, name] : by_time) {
    if (shown.size() < most_listed_cases && !has_kernel_of(shown, name))
      shown.push_back({.name = name, .moved = false});
  }
}

launches::Traces stored_traces_if_sound(const fs::path& suite) try {
  return launches::stored_traces(suite);
} catch (const io::Error& error) {
  print_progress(fmt::format("Cannot read the old build's kernels: {}", error.what()));
  return {};
}

}  // namespace

Remarks resources_that_moved(const Options& options, const gate::Judgement& judgement) {
  if (std::ranges::none_of(judgement.cases, has_moved)) return {};
  const ResourcesOfBoth both = resources_of_both(options, judgement.device.arch);
  Remarks remarks;
  for (const auto& judged : judgement.cases) {
    if (has_moved(judged)) remarks[judged.name] = resource_remark(both, judged.source);
  }
  return remarks;
}

std::string launches_that_moved(const Options& options, const gate::Judgement& judgement,
                                Remarks& remarks) {
  std::vector<std::string> names;
  for (const auto& judged : judgement.cases) {
    if (judged.measured && judged.expected) names.push_back(judged.name);
  }
  const auto lock = lock_gpu(judgement.device);
  const auto now = trace_suite(options, options.suite, names);
  if (now.empty()) return "";
  const auto old = trace_suite(options, options.against, names);
  for (const auto& judged : judgement.cases) {
    const std::string& name = judged.name;
    if (has_moved(judged) && now.contains(name) && old.contains(name) && remarks[name].empty())
      remarks[name] = launches::launch_change(now.at(name), old.at(name),
                                              judged.time_factor(model::Figure::cold));
  }
  return launch_report(cases_that_moved_most(judgement), now, old);
}

std::string launches_of_try(const Options& options, const gate::Judgement& judgement,
                            const launches::Traces& now) {
  auto shown = cases_that_moved_most(judgement);
  auto old = judgement.cases.empty() ? launches::Traces() : stored_traces_if_sound(options.against);
  // The old build starts again only to tell whose time moved, or where what it runs is in doubt.
  std::vector<std::string> again;
  for (const auto& [name, time_factor, moved] : shown) {
    if (!now.contains(name)) continue;
    const bool known = old.contains(name);
    const bool several = known && std::max(now.at(name).size(), old.at(name).size()) > 1;
    if (known && !(several && time_factor != 1)) continue;
    old.erase(name);
    again.push_back(name);
  }
  if (!again.empty()) {
    const auto lock = lock_gpu(judgement.device);
    old.merge(trace_suite(options, options.against, again));
  }
  add_other_kernels(shown, now);
  return launch_report(shown, now, old);
}

void prepare_counters(const Options& options, const gate::Judgement& judgement) try {
  if (cases_to_profile(judgement).empty()) return;
  for (const fs::path& suite : {options.against, options.suite})
    counters::start_ncu(collection_of(suite, options, judgement.device.arch));
} catch (const io::Error&) {
  return;  // counters_that_moved meets it again, and tells it
}

std::string counters_that_moved(const Options& options, const gate::Judgement& judgement,
                                Remarks& remarks) try {
  const auto chosen = cases_to_profile(judgement);
  if (chosen.empty()) return "";
  print_step("Reading the counters of both builds");
  const auto lock = lock_gpu(judgement.device);
  const auto [old, now] = counters_of_both(options, judgement.device.arch, chosen);
  std::string tables;
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    if (old[i].launches == 0 || now[i].launches == 0) continue;
    const counters::CounterChange change{old[i].counters, now[i].counters, chosen[i].time_factor};
    tables += '\n' + report::terminal(change.document(chosen[i].name));
    const std::string reading = change.reading();
    std::string& remark = remarks[chosen[i].name];
    remark.insert(0, reading.empty() || remark.empty() ? reading : reading + "; ");
  }
  return tables;
} catch (const io::Error& error) {
  return fmt::format("\nNo counters: {}\n", report::plain_text(error.what()));
}

std::optional<std::string> how_to_diagnose(Options options, const gate::Judgement& judgement,
                                           const model::BaselineFile& baseline) {
  if (!judgement.has(gate::Verdict::regression) || !options.exec.empty()) return {};
  const std::string name = cases_that_moved_most(judgement).front().name;
  const auto traces = trace_suite(options, options.suite, {name});
  const std::string kernels = traces.empty() ? "" : launches::kernel_lines(name, traces.at(name));
  const auto& judged = *std::ranges::find(judgement.cases, name, &gate::CaseVerdict::name);
  if (!judged.breaks_rule && !judged.lost(model::Figure::cold) && !judged.lost(model::Figure::warm))
    return kernels.empty() ? std::nullopt : std::optional(kernels);
  options.baseline = options.baselines = "";
  std::string advice =
      fmt::format("To see what limits the slower kernel, run `{}`",
                  report::command_for_case(command_words(options, "profile"), name));
  if (const auto commit = commit_behind(baseline, name)) {
    options.against = *commit;
    advice += fmt::format(
        ". For the resources and counters that moved since its line was committed, run `{}`",
        report::command_for_case(command_words(options, "compare"), name));
  }
  return kernels.empty() ? advice : kernels + '\n' + advice;
}

bool update_resources(const fs::path& suite) try {
  project::bring_up_to_date(ptxas_folder(suite), print_progress);
  return true;
} catch (const io::Error& error) {
  print_progress(fmt::format("Cannot compare resources: {}", error.what()));
  return false;
}

std::string resource_table(const Options& options, const std::string& arch, bool traced) {
  const auto [now, old] = resources_of_both(options, arch);
  return report::terminal(resources::resource_comparison(now, old, traced));
}

}  // namespace kernelgate::session
