#include "supervise/runner.hpp"

#include <fmt/chrono.h>

#include "model/thresholds.hpp"
#include "supervise/benchmark.hpp"

namespace kernelgate::supervise {
namespace {

// Beside a neighbour that outlasted our patience times mean nothing, but a wrong result still does.
constexpr double glance_ms = 20;

constexpr int retakes = 2;

std::string today() { return fmt::format("{:%F}", fmt::gmtime(std::time(nullptr))); }

}  // namespace

Runner::Runner(Worker& worker, model::Run blank, Patience& patience, Progress progress)
    : worker_(worker),
      card_(worker.open()),
      nvml_(card_.device.uuid),
      blank_(std::move(blank)),
      patience_(patience),
      progress_(std::move(progress)) {
  blank_.method = card_.method;
  blank_.date = today();
  blank_.device = card_.device;
  blank_.software = card_.software;
}

model::Run Runner::measure(const std::vector<Request>& requests) {
  model::Run run = blank_;
  run.cases.resize(requests.size());
  MachineMonitor monitor(worker_, nvml_, patience_, progress_.on_wait);
  const auto take = [&](std::size_t index) {
    auto [listed, timing] = requests[index];
    if (monitor.busy()) timing.budget_ms = glance_ms;
    model::CaseResult& result = run.cases[index];
    result = absorb(run, worker_.time(listed.name, run.seed.value_or(0), timing));
    result.source = listed.source;
    result.sweep = listed.kind == Kind::sweep;
    result.disturbed = result.disturbed || monitor.busy();
    progress_.on_case(result, index + 1, requests.size());
  };

  monitor.take_round();
  for (std::size_t index = 0; index < requests.size(); ++index) {
    monitor.take_round_if_due();
    take(index);
  }
  // Cheaper than the whole new run that one disturbed case would otherwise cost.
  for (int retake = 0; retake < retakes; ++retake) {
    for (std::size_t index = 0; index < requests.size() && !patience_.exhausted(); ++index) {
      const model::CaseResult& result = run.cases[index];
      if (!result.disturbed || result.status != model::Status::ok) continue;
      monitor.take_round();
      const auto start = Clock::now();
      take(index);
      patience_.spend_since(start);
    }
  }
  monitor.finish(run);
  worker_.close();
  return run;
}

// By the rule for a suite's cases: see Worker.
model::Run Runner::confirming_hangs(const std::function<model::Run()>& benchmark) {
  for (bool hung_before = false;; hung_before = true) {
    try {
      model::Run run = benchmark();
      if (!hung_before) return run;
    } catch (const Hang&) {
      const bool card_answers = worker_.controls().stolen <= model::busy_share;
      worker_.close();
      if (card_answers && hung_before) throw;
      if (card_answers) continue;
    }
    throw io::Error(
        "the benchmark did not end in time, but the card was busy, or a second run ended",
        io::Exit::inconclusive);
  }
}

model::Run Runner::measure_foreign(const std::function<model::Run()>& benchmark) {
  MachineMonitor monitor(worker_, nvml_, patience_, progress_.on_wait);
  // As many rounds before as after, so that a neighbour on either side decides the median.
  monitor.take_round();
  monitor.take_round();
  const bool busy = monitor.busy();
  worker_.close();  // a card in exclusive mode takes one context at a time

  model::Run run = confirming_hangs(benchmark);
  for (auto& result : run.cases) result.disturbed = result.disturbed || busy;
  run.date = blank_.date;
  run.device = blank_.device;
  run.build.commit = blank_.build.commit;

  monitor.finish(run);
  worker_.close();
  return run;
}

}  // namespace kernelgate::supervise
