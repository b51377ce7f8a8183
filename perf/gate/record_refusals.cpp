#include "gate/record_refusals.hpp"

#include <fmt/format.h>

#include "gate/machine.hpp"
#include "io/error.hpp"
#include "io/limits.hpp"
#include "model/runs.hpp"

namespace kernelgate::gate {
namespace {

[[noreturn]] void refuse_to_record(const std::string& cause, io::Exit code = io::Exit::bad_input) {
  throw io::Error("nothing was recorded: " + cause, code);
}

void refuse_unfit_cases(const std::vector<Run>& runs, const Filter& filter) {
  for (const Evidence& evidence : gather(runs)) {
    const CaseResult& measured = *evidence.first;
    if (!filter.matches(measured.name)) continue;
    if (evidence.wrong) {
      refuse_to_record(fmt::format("{} is wrong: {}", measured.name, evidence.wrong->message),
                       io::Exit::wrong);
    }
    if (is_recorded_key(measured.reference)) {
      refuse_to_record(fmt::format("a reference cannot be called `{}`", measured.reference));
    }
  }
}

void refuse_neighbours(const std::vector<Run>& runs, const Filter& filter) {
  for (const Run& run : runs) {
    std::string cause = neighbour_in(run);
    for (const CaseResult& measured : run.cases) {
      if (cause.empty() && measured.disturbed && filter.matches(measured.name)) {
        cause = "another program held the GPU during " + measured.name;
      }
    }
    if (!cause.empty())
      refuse_to_record("the machine was disturbed: " + cause, io::Exit::inconclusive);
  }
}

}  // namespace

Survey survey_or_refuse(const std::vector<Run>& runs, const Baseline& old,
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
  refuse_unfit_cases(runs, options.filter);
  refuse_neighbours(runs, options.filter);

  Survey result = survey(runs);
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const std::string cause = assess_machine(runs[i], result.baseline).disturbance;
    if (cause.empty()) continue;
    refuse_to_record(fmt::format("the runs disagree: in run {}, {}", i + 1, cause),
                     io::Exit::inconclusive);
  }
  for (const auto& [name, cause] : result.disagreements) {
    if (!options.filter.matches(name)) continue;
    refuse_to_record(fmt::format("the runs disagree about {}: {}", name, cause),
                     io::Exit::inconclusive);
  }
  return result;
}

}  // namespace kernelgate::gate
