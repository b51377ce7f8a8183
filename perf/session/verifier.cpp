#include "session/verifier.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "report/text.hpp"
#include "session/output.hpp"
#include "session/suite.hpp"
#include "supervise/sanitizer.hpp"

namespace kernelgate::session {
namespace {

constexpr double sanitized_timeout_s = 120;
// Each failure that is tried alone takes a new process, and one with PyTorch starts in seconds.
constexpr supervise::Seconds most_time_to_explain{10};

void announce(const std::string& kernel, std::ptrdiff_t cases) {
  print_step(fmt::format("{}: {}", kernel, report::counted(cases, "case")));
}

supervise::WorkerOptions sanitized_options(const Options& options) {
  auto wrapped = worker_options(options);
  wrapped.wrapper = supervise::sanitizer_command(options.sanitizer);
  // The tools slow a kernel down a hundredfold, and racecheck follows every shared access.
  wrapped.most_bytes = options.sanitizer == "racecheck" ? 64 << 10 : 1 << 20;
  wrapped.timeout = supervise::Seconds(options.timeout_s.value_or(sanitized_timeout_s));
  return wrapped;
}

void add_traits(report::Verification& found, supervise::Listing listing) {
  std::map<std::string, std::vector<std::size_t>> traits;
  for (auto& listed : listing.cases) traits[listed.name] = std::move(listed.traits);
  for (auto& verified : found.cases) verified.traits = traits[verified.result.name];
  found.traits = std::move(listing.traits);
}

}  // namespace

Verifier::Verifier(const Options& options, CommandWords words)
    : options_(options),
      words_(std::move(words)),
      worker_(worker_options(options)),
      listing_(worker_.list()) {}

report::Verification Verifier::verify(const ListedCases& selected,
                                      std::optional<supervise::Seconds> most_lost) {
  const model::Device device = worker_.open().device;
  const auto lock = lock_gpu(device);
  report::Verification found{.device = device.name,
                             .seed = options_.seed,
                             .sanitizer = options_.sanitizer,
                             .repeat = words_(options_)};
  if (options_.sanitizer.empty()) {
    for (const auto& cases : by_kernel(selected)) run_kernel(cases, most_lost, found.cases);
  } else {
    found.cases = run_sanitized(selected);
  }
  found.other_cases_run = found.ran_any() || (!found.cases.empty() && runs_any_but(selected));
  try {
    diagnose(found, selected);
  } catch (const io::Error& error) {
    // After a crash the worker may not start again, and the failures matter more than the advice.
    print_progress(fmt::format("Cannot tell more about the failures: {}", error.what()));
  }
  const auto failed = [](const auto& verified) { return verified.result.failed(); };
  if (std::ranges::none_of(found.cases, failed)) worker_.hand_on();
  worker_.close();
  return found;
}

void Verifier::run_kernel(const ListedCases& selected, std::optional<supervise::Seconds> most_lost,
                          std::vector<model::VerifiedCase>& verified) {
  auto [cases, lost_case] = order_cases(selected, options_, worker_);
  if (cases.empty() && !lost_case) return;
  announce(selected.front().kernel, std::ssize(cases) + (lost_case ? 1 : 0));
  if (lost_case) {
    verified.push_back(conclude({{lost_case->first, options_.seed}}, std::move(lost_case->second)));
  }

  std::vector<Step> steps;
  supervise::Seconds lost{0};
  const auto take = [&](Step step) {
    // The restart after another kernel's crash is not this one's loss.
    const bool restarts = !worker_.running() && lost.count() > 0;
    const auto start = supervise::Clock::now();
    auto reply = retrier_.verify(step.listed, step.seed, step.smallest);
    if (restarts || reply.fatal) lost += supervise::Clock::now() - start;
    steps.push_back(std::move(step));
    return conclude(steps, std::move(reply));
  };

  const std::size_t first = verified.size();
  std::optional<std::size_t> smallest;  // of those that the kernel takes
  for (std::size_t index = 0; index < cases.size(); ++index) {
    if (most_lost && lost > *most_lost) {
      verified.back().notes.push_back(
          fmt::format("Crashes and hangs are slow, so {} more cases of {} were not run.",
                      cases.size() - index, cases[index].kernel));
      return;
    }
    verified.push_back(take({cases[index], options_.seed, !smallest}));
    if (!smallest && verified.back().result.status != model::Status::unsupported) smallest = index;
  }

  // Now a small case follows a large one, unless none was larger or its process is gone.
  if (!smallest || *smallest + 1 == cases.size() || !worker_.running()) return;
  model::VerifiedCase& before = verified[first + *smallest];
  if (before.result.failed()) return;
  model::VerifiedCase again = take({cases[*smallest], options_.seed + 1});
  std::ranges::copy(again.notes, std::back_inserter(before.notes));
  if (again.result.failed()) {
    before.result = std::move(again.result);
    before.cause = std::move(again.cause);
  }
}

std::vector<model::VerifiedCase> Verifier::run_sanitized(const ListedCases& cases) {
  worker_.close();
  std::string kernel;
  const auto on_start = [&](const supervise::ListedCase& next) {
    if (std::exchange(kernel, next.kernel) == next.kernel) return;
    announce(kernel, std::ranges::count(cases, kernel, &supervise::ListedCase::kernel));
  };
  const auto results =
      supervise::sanitize(sanitized_options(options_), cases, options_.seed, on_start);
  if (std::ranges::all_of(results,
                          [](auto& c) { return c.status == model::Status::unsupported; })) {
    throw io::Error(fmt::format("{} checked nothing, since no case could run. The first: {}",
                                options_.sanitizer, results.front().message));
  }
  std::vector<model::VerifiedCase> verified;
  verified.reserve(cases.size());
  std::map<std::string, std::vector<Step>> steps;
  for (std::size_t index = 0; index < cases.size(); ++index) {
    auto& own = steps[cases[index].kernel];
    own.push_back({cases[index], options_.seed});
    const bool hung = results[index].message.starts_with("hang");
    verified.push_back(conclude(own, {.result = results[index], .hung = hung, .earlier = index}));
  }
  return verified;
}

model::VerifiedCase Verifier::conclude(const std::vector<Step>& steps, supervise::Reply reply) {
  const supervise::ListedCase& listed = steps.back().listed;
  // These are slow, so say why.
  if (reply.fatal) print_progress(listed.name + ": " + reply.result.message);
  if (reply.result.failed()) {
    const auto in_process = static_cast<std::ptrdiff_t>(std::min(reply.earlier + 1, steps.size()));
    failures_[listed.name] = {.steps = std::vector<Step>(steps.end() - in_process, steps.end()),
                              .alone = reply.earlier == 0,
                              .hung = reply.hung,
                              .located = reply.died_in == supervise::Stage::outside};
  }
  reply.result.source = listed.source;
  return {.result = std::move(reply.result),
          .kernel = listed.kernel,
          .cause = std::move(reply.cause),
          .size = listed.size.value_or(0),
          .notes = std::move(reply.notes)};
}

void Verifier::diagnose(report::Verification& found, const ListedCases& selected) {
  const auto selects_whole = [&](const std::string& kernel) {
    const auto by_default = [&](const supervise::ListedCase& listed) {
      return listed.kernel == kernel && listed.kind != supervise::Kind::sweep;
    };
    const auto added_by_name = [&](const supervise::ListedCase& listed) {
      return listed.kind != supervise::Kind::test && is_always_verified(listed, options_);
    };
    return std::ranges::none_of(selected, added_by_name) &&
           std::ranges::count_if(selected, by_default) ==
               std::ranges::count_if(listing_.cases, by_default);
  };
  const Repeater repeater{options_, words_,
                          [this](const std::vector<Step>& steps) { return fails_afresh(steps); },
                          selects_whole};
  for (auto& verified : found.cases) {
    if (!verified.result.failed()) continue;
    repeater.assume_the_worst(verified, failures_.at(verified.result.name));
  }

  const auto passed = [](const auto& c) { return c.result.status == model::Status::ok; };
  // Under a sanitizer a kernel's turn ends at its first report, which leaves too few to compare.
  if (options_.sanitizer.empty() && !std::ranges::all_of(found.cases, passed)) {
    add_traits(found, worker_.list(true));
  }
  const auto enough = supervise::after(most_time_to_explain);
  for (const std::size_t index : found.shown_failures()) {
    if (supervise::Clock::now() > enough) break;
    model::VerifiedCase& failure = found.cases[index];
    const Circumstances& how = failures_.at(failure.result.name);
    repeater.narrow(failure, how);
    if (!how.located || how.hung) continue;
    worker_.close();  // a card in exclusive mode takes one context at a time
    std::string access = supervise::find_invalid_access(worker_options(options_),
                                                        failure.result.name, how.steps.back().seed,
                                                        retrier_.needs_alignment(failure.kernel));
    if (!access.empty()) failure.diagnosis.push_back(std::move(access));
  }
}

bool Verifier::fails_afresh(const std::vector<Step>& steps) {
  worker_.close();
  if (!options_.sanitizer.empty()) {
    ListedCases cases(steps.size());
    std::ranges::transform(steps, cases.begin(), &Step::listed);
    return supervise::sanitize(sanitized_options(options_), cases, options_.seed, [](auto&) {})
        .back()
        .failed();
  }
  bool failed = false;
  for (const Step& step : steps) {
    failed = retrier_.verify(step.listed, step.seed, step.smallest).result.failed();
  }
  return failed;
}

bool Verifier::runs_any_but(const ListedCases& tried) {
  std::set<std::string> names;
  for (const auto& listed : tried) names.insert(listed.name);
  return std::ranges::any_of(listing_.cases, [&](const supervise::ListedCase& listed) {
    return listed.kind == supervise::Kind::test && !names.contains(listed.name) &&
           worker_.verify(listed.name, options_.seed).result.status != model::Status::unsupported;
  });
}

}  // namespace kernelgate::session
