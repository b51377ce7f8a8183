// `selftest`: how often the real judge is wrong on this card, about slowdowns injected on the GPU.
#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <cmath>

#include "cli/command_line.hpp"
#include "cli/output.hpp"
#include "cli/selftest_report.hpp"
#include "cli/session.hpp"
#include "cli/suite.hpp"
#include "gate/judge.hpp"
#include "gate/record.hpp"
#include "model/statistics.hpp"

namespace kernelgate::cli {
namespace {

using supervise::ListedCase;

constexpr std::array injected_slowdowns{0.0, 0.01, 0.02, 0.03, 0.05, 0.10};
constexpr int judged_processes = 20;
constexpr std::size_t subject_count = 3;
constexpr std::size_t probed_per_process = 12;
// Shorter cases drown in the timer's noise, and longer ones use up the five minutes.
constexpr double shortest_subject_us = 200;
constexpr double longest_subject_us = 3000;
constexpr supervise::Seconds selftest_limit{270};

model::Run measure_subjects(Session& session, const std::vector<ListedCase>& cases,
                            const std::vector<double>& slowdowns = {0}) {
  std::vector<supervise::Request> requests;
  for (const double slowdown : slowdowns) {
    for (const auto& listed : cases) requests.push_back({listed, {.slowdown = slowdown}});
  }
  model::Run run = session.measure_silently(requests);
  run.rules.clear();
  for (const auto& result : run.cases) {
    if (result.status != model::Status::wrong) continue;
    throw io::Error(fmt::format("wrong: {}: {}", result.name, result.message), io::Exit::wrong);
  }
  return run;
}

// Probes cases from all over the suite until enough have a fitting length, or takes the nearest.
std::vector<ListedCase> choose_subjects(Session& session) {
  const auto& all = session.cases();
  const std::size_t batches = (all.size() + probed_per_process - 1) / probed_per_process;
  std::multimap<double, ListedCase> by_misfit;
  std::set<std::string> kernels_that_fit;
  for (std::size_t batch = 0; batch < batches && by_misfit.count(0) < subject_count; ++batch) {
    std::vector<ListedCase> probed;
    for (std::size_t i = batch; i < all.size(); i += batches) probed.push_back(all[i]);
    const model::Run run = measure_subjects(session, probed);
    for (std::size_t i = 0; i < probed.size(); ++i) {
      const model::CaseResult& result = run.cases[i];
      if (result.status != model::Status::ok || result.bound == model::Bound::host) continue;
      const double us = model::median(result.kernel_us);
      double misfit =
          std::abs(std::log(us / std::clamp(us, shortest_subject_us, longest_subject_us)));
      // Another kernel says more than the same one at another size.
      if (misfit == 0 && !kernels_that_fit.insert(probed[i].kernel).second) misfit = 1e-9;
      by_misfit.emplace(misfit, probed[i]);
    }
  }
  if (by_misfit.empty()) throw io::Error("no selected case can be timed on this GPU alone");
  std::vector<ListedCase> subjects;
  for (const auto& [misfit, listed] : by_misfit) {
    if (subjects.size() < subject_count) subjects.push_back(listed);
  }
  return subjects;
}

void count_verdict(Tally& tally, gate::Verdict verdict) {
  ++tally.trials;
  if (verdict == gate::Verdict::inconclusive) ++tally.inconclusive;
  if (verdict == gate::Verdict::regression)
    ++(tally.slowdown > 0 ? tally.caught : tally.false_alarms);
}

// `process` holds every subject unchanged, then every subject at each slowdown in turn.
void judge_process(const model::Run& process, Selftest& selftest) {
  const std::size_t subjects = process.cases.size() / selftest.tallies.size();
  model::Run unchanged = process;
  unchanged.cases.resize(subjects);
  for (const auto& judged : gate::judge({unchanged}, selftest.baseline).cases) {
    count_verdict(selftest.tallies.front(), judged.verdict);
  }
  for (std::size_t index = subjects; index < process.cases.size(); ++index) {
    const model::CaseResult& slowed = process.cases[index];
    const model::CaseResult& normal = unchanged.cases[index % subjects];
    if (slowed.status != model::Status::ok || normal.status != model::Status::ok) continue;
    Tally& tally = selftest.tallies[index / subjects];
    tally.measured.push_back(model::median(slowed.kernel_us) / model::median(normal.kernel_us) - 1);
    model::Run trial = unchanged;
    trial.cases[index % subjects] = slowed;
    for (const auto& judged : gate::judge({trial}, selftest.baseline).cases) {
      if (judged.name == slowed.name) {
        count_verdict(tally, judged.verdict);
      } else if (judged.verdict == gate::Verdict::regression) {
        ++tally.false_alarms;
      }
    }
  }
}

io::Exit selftest_command(const Options& options) {
  Session session(options);
  const auto lock = lock_gpu(session.device());
  const auto deadline = supervise::after(selftest_limit);

  print_progress("Choosing cases");
  const auto subjects = choose_subjects(session);
  print_progress("Recording a baseline, which is not kept");
  std::vector<model::Run> runs;
  session.gather(runs, recording_processes, [&] { return measure_subjects(session, subjects); });
  Selftest selftest{session.device(), gate::record(runs, {}, {.live = true}).baseline};
  for (const double slowdown : injected_slowdowns) selftest.tallies.push_back({slowdown});

  const int wanted = options.processes.value_or(judged_processes);
  while (selftest.processes < wanted) {
    print_progress(fmt::format("Judged process {} of {}", ++selftest.processes, wanted));
    const std::vector slowdowns(injected_slowdowns.begin(), injected_slowdowns.end());
    judge_process(measure_subjects(session, subjects, slowdowns), selftest);
    if (!options.processes && supervise::Clock::now() > deadline) break;
  }
  report_selftest(options, selftest);
  return io::Exit::passed;
}

void declare_selftest(CommandLine& line) {
  line.begin("selftest", "Measure this GPU's false-alarm and detection rates", selftest_command);
  line.measuring_flags();
  line.processes_flag("--processes", "How many processes are judged; default: 20");
  line.json_flag();
  line.markdown_flag();
}

const Command selftest_registration{80, declare_selftest};

}  // namespace
}  // namespace kernelgate::cli
