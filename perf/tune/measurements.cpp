#include "measurements.hpp"

#include <algorithm>

#include "gate/machine.hpp"
#include "io/error.hpp"

namespace kernelgate::tune {
namespace {

void check_is_usable(const model::Run& run, const kernels::HardwareInfo& card) {
  if (card.capability < 80) throw io::Error("there is nothing to tune: the tiles need sm_80");
  if (run.build.debug) throw io::Error("this is a debug build. Tune in a Release build.");
  if (run.device.name != card.name) {
    throw io::Error("the run is from " + run.device.name + ", but this card is " + card.name);
  }
  if (const std::string neighbour = gate::neighbour_in(run); !neighbour.empty()) {
    throw io::Error(neighbour + ". Close it, and tune again.");
  }
}

gate::Observation observation_of(const std::string& name, const model::Run& run) {
  const auto result = std::ranges::find(run.cases, name, &model::CaseResult::name);
  if (result == run.cases.end()) throw io::Error(name + " was not measured");
  if (result->status != model::Status::ok) {
    throw io::Error(name + " is " + std::string(name_of(result->status)) + ": " + result->message);
  }
  gate::Observation seen = gate::observe(*result, run.machine);
  if (seen.disturbed || seen.reference.us == 0) {
    throw io::Error(name + " was not timed beside cuBLAS on a quiet card. Tune again.");
  }
  return seen;
}

std::vector<Timed> times_of(const Trial& trial, const model::Run& run) {
  std::vector<Timed> times;
  std::vector<double> reference_us;
  for (const kernels::Plan& plan : trial.plans) {
    const gate::Observation seen = observation_of(trial.case_name(plan), run);
    // A display gets into a loop sooner than into one launch. That happens only to a long launch,
    // to which a cold L2 makes little difference.
    const bool looped = seen.warm.us > 0 && !seen.warm.may_hold_display();
    const gate::Estimate& time = looped ? seen.warm : seen.kernel;
    if (time.may_hold_display() || seen.reference.may_hold_display()) continue;
    times.push_back({plan, time.us});
    reference_us.push_back(seen.reference.us);
  }
  if (times.empty()) return times;
  // The clock may wander from one plan to the next. cuBLAS, timed beside each, shows by how much.
  const double usual_us = model::median(reference_us);
  for (std::size_t i = 0; i < times.size(); ++i) times[i].us *= usual_us / reference_us[i];
  return times;
}

}  // namespace

std::vector<MeasuredTrial> measured_trials(const model::Run& run,
                                           const kernels::HardwareInfo& card) {
  check_is_usable(run, card);
  std::vector<MeasuredTrial> measured;
  for (const Trial& trial : trials_for(card)) {
    if (std::vector<Timed> times = times_of(trial, run); !times.empty())
      measured.push_back({trial.shape, trial.use, std::move(times)});
  }
  if (std::ranges::count(measured, Use::scoring, &MeasuredTrial::use) == 0)
    throw io::Error(
        "a display may have disturbed every time. Leave the desktop idle, and tune again.");
  return measured;
}

}  // namespace kernelgate::tune
