#include "session/diagnosis.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>
#include <array>
#include <future>
#include <set>

#include "counters/change.hpp"
#include "counters/collect.hpp"
#include "project/cmake_build.hpp"
#include "project/git.hpp"
#include "report/report.hpp"
#include "report/text.hpp"
#include "resources/comparison.hpp"
#include "session/output.hpp"
#include "session/suite.hpp"
#include "supervise/scratch_folder.hpp"

namespace kernelgate::session {
namespace {

namespace fs = std::filesystem;

// Each takes about a second in each build.
constexpr std::size_t most_profiled_kernels = 4;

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

// A slower case before a faster one, and otherwise in the suite's order, in which small cases lead.
std::vector<const gate::CaseVerdict*> moved_cases(const gate::Judgement& judgement) {
  std::vector<const gate::CaseVerdict*> moved;
  for (const auto& judged : judgement.cases) {
    const bool moves =
        judged.verdict == gate::Verdict::regression || judged.verdict == gate::Verdict::improved;
    if (moves && judged.change) moved.push_back(&judged);
  }
  std::stable_partition(moved.begin(), moved.end(),
                        [](auto* judged) { return judged->verdict == gate::Verdict::regression; });
  return moved;
}

std::vector<const gate::CaseVerdict*> cases_worth_profiling(const Options& options,
                                                            const gate::Judgement& judgement) {
  auto moved = moved_cases(judgement);
  if (moved.empty()) return moved;
  std::map<std::string, std::string> kernel_of;
  for (const auto& listed : supervise::Worker(worker_options(options)).list().cases) {
    kernel_of[listed.name] = listed.kernel;
  }
  std::set<std::string> kernels;
  std::vector<const gate::CaseVerdict*> chosen;
  for (const auto* judged : moved) {
    if (chosen.size() < most_profiled_kernels && kernels.insert(kernel_of[judged->name]).second)
      chosen.push_back(judged);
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

// Of the old build, and of the new.
std::array<std::vector<counters::ProfiledCase>, 2> counters_of_both(
    const Options& options, const std::vector<const gate::CaseVerdict*>& chosen) {
  std::mutex card;
  const auto collect = [&](const fs::path& suite) {
    std::vector<counters::ProfiledCase> cases;
    cases.reserve(chosen.size());
    for (const auto* judged : chosen) cases.push_back({.result = {.name = judged->name}});
    auto worker = worker_options(options);
    worker.suite = suite;
    worker.timeout = counters::ncu_timeout;
    const supervise::ScratchFolder scratch;
    counters::collect_counters(cases, {worker, options.seed, scratch / "counters.ncu-rep",
                                       [](const std::string&) {}, &card});
    return cases;
  };
  auto old = std::async(std::launch::async, collect, options.against);
  auto now = collect(options.suite);
  return {old.get(), std::move(now)};
}

}  // namespace

Remarks resources_that_moved(const Options& options, const gate::Judgement& judgement) {
  const auto moved = moved_cases(judgement);
  if (moved.empty()) return {};
  const ResourcesOfBoth both = resources_of_both(options, judgement.device.arch);
  Remarks remarks;
  for (const auto* judged : moved) remarks[judged->name] = resource_remark(both, judged->source);
  return remarks;
}

std::string counters_that_moved(const Options& options, const gate::Judgement& judgement,
                                Remarks& remarks) try {
  const auto chosen = cases_worth_profiling(options, judgement);
  if (chosen.empty()) return "";
  print_progress("Reading the counters of both builds");
  const auto lock = lock_gpu(judgement.device);
  const auto [old, now] = counters_of_both(options, chosen);
  std::string tables;
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    if (old[i].launches == 0 || now[i].launches == 0) continue;
    const counters::CounterChange change{old[i].counters, now[i].counters,
                                         chosen[i]->verdict == gate::Verdict::regression};
    tables += '\n' + report::terminal(change.document(chosen[i]->name));
    const std::string reading = change.reading();
    std::string& remark = remarks[chosen[i]->name];
    remark.insert(0, reading.empty() || remark.empty() ? reading : reading + "; ");
  }
  return tables;
} catch (const io::Error& error) {
  return fmt::format("\nNo counters: {}\n", report::plain_text(error.what()));
}

std::optional<std::string> how_to_diagnose(Options options, const gate::Judgement& judgement,
                                           const model::BaselineFile& baseline) {
  const auto slower =
      std::ranges::find(judgement.cases, gate::Verdict::regression, &gate::CaseVerdict::verdict);
  if (slower == judgement.cases.end() || !options.exec.empty()) return {};
  options.baseline = options.baselines = "";
  std::string advice =
      fmt::format("To see what limits the slower kernel, run `{}`",
                  report::command_for_case(command_words(options, "profile"), slower->name));
  if (const auto commit = commit_behind(baseline, slower->name)) {
    options.against = *commit;
    advice += fmt::format(
        ". For the resources and counters that moved since its line was committed, run `{}`",
        report::command_for_case(command_words(options, "compare"), slower->name));
  }
  return advice;
}

bool update_resources(const fs::path& suite) try {
  project::bring_up_to_date(ptxas_folder(suite), print_progress);
  return true;
} catch (const io::Error& error) {
  print_progress(fmt::format("Cannot compare resources: {}", error.what()));
  return false;
}

std::string resource_table(const Options& options, const std::string& arch) {
  const auto [now, old] = resources_of_both(options, arch);
  return report::terminal(resources::resource_comparison(now, old));
}

}  // namespace kernelgate::session
