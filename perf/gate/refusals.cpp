#include "gate/refusals.hpp"

#include <fmt/format.h>

#include "gate/tuning.hpp"
#include "io/limits.hpp"

namespace kernelgate::gate {
namespace {

[[noreturn]] void refuse_unsteady(const std::string& cause) {
  refuse_to_record(cause + ". Close other programs that use the GPU, and measure again",
                   io::Exit::inconclusive);
}

}  // namespace

void refuse_to_record(const std::string& cause, io::Exit code) {
  throw io::Error("nothing was recorded: " + cause, code);
}

void refuse_unusable_runs(const std::vector<Run>& runs, const Baseline& old,
                          const RecordOptions& options) {
  if (runs.empty()) refuse_to_record("there is no run");
  require_one_build(runs);
  const Run& first = runs.front();
  if (!old.device_name.empty() && old.device_name != first.device.name) {
    refuse_to_record(fmt::format("the baseline is for {}, but the runs are from {}",
                                 old.device_name, first.device.name));
  }
  if (first.build.debug) refuse_to_record("this is a debug build; build the suite as Release");
  if (options.reason.size() > io::limits::reason_bytes) {
    refuse_to_record(
        fmt::format("the reason is longer than the limit of {} bytes", io::limits::reason_bytes));
  }
  std::string disturbance;
  for (const Run& run : runs) {
    if (disturbance.empty()) disturbance = neighbour_in(run);
    for (const CaseResult& c : run.cases) {
      if (!options.filter.matches(c.name)) continue;
      if (c.status == Status::wrong)
        refuse_to_record(c.name + " is wrong: " + c.message, io::Exit::wrong);
      if (c.status == Status::inconclusive) refuse_unsteady(c.name + ": " + c.message);
      if (is_recorded_key(c.reference))
        refuse_to_record("a reference cannot be called `" + c.reference + "`");
      if (c.disturbed && disturbance.empty())
        disturbance = "another program held the GPU during " + c.name;
    }
  }
  if (!disturbance.empty()) refuse_unsteady("the machine was disturbed: " + disturbance);
}

Baseline fit_or_refuse(const Estimates& estimates, const RecordOptions& options) {
  Fit fit = fit_baseline(estimates, options.tolerance);
  for (const auto& [run, cause] : fit.disagreeing_runs) {
    refuse_unsteady(fmt::format("the runs disagree: in run {}, {}", run + 1, cause));
  }
  for (const auto& [name, cause] : fit.disagreeing_cases) {
    if (!options.filter.matches(name)) continue;
    if (const std::string settings = differing_settings(estimates, name); !settings.empty())
      refuse_to_record(tuning_warning(name, settings, "the runs disagree"), io::Exit::inconclusive);
    refuse_unsteady(fmt::format("the runs disagree about {}: {}", name, cause));
  }
  return std::move(fit.baseline);
}

}  // namespace kernelgate::gate
