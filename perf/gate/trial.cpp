#include "gate/trial.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "model/statistics.hpp"

namespace kernelgate::gate {
namespace {

std::string mismatch_of(const Run& run, const Baseline& baseline) {
  if (baseline.device_name.empty()) return "there is no baseline for " + run.device.name;
  if (baseline.device_name != run.device.name) {
    return fmt::format("the baseline is for {}, not {}", baseline.device_name, run.device.name);
  }
  if (!baseline.arch.empty() && !run.device.arch.empty() && baseline.arch != run.device.arch) {
    return fmt::format("the baseline is for {}, not {}", baseline.arch, run.device.arch);
  }
  if (baseline.cases.empty()) return "the baseline for " + run.device.name + " has no cases yet";
  if (run.build.debug) return "a debug build is not comparable with a baseline";
  if (baseline.recorded.method != run.method) {
    return fmt::format("the baseline's method, {}, is not comparable with {}",
                       baseline.recorded.method, run.method);
  }
  return {};
}

// What cards of one model differ by, where no yardstick follows and one card's runs cannot show it.
double difference_between_cards(Bound bound, double us) {
  // One H100 was 3% slower than another on a strided copy, and its yardsticks showed a fifth of it.
  constexpr double on_memory = 0.05;
  // A kernel of 16 blocks took 95, 97 or 100 us, depending on the H100. Past 300 us they agreed.
  constexpr double on_short_us = 6;
  constexpr double most_on_short = 0.06;
  if (bound == Bound::memory) return on_memory;
  // In the steps of a written tolerance, so that a report shows the limit that was applied.
  return std::min(most_on_short, std::floor(1000 * on_short_us / us) / 1000);
}

// The line's clock under the kernel over the run's. A line's counts only up to the idle card's, so
// that no figure in it can excuse more than the kernel really takes off the clock.
std::optional<double> clock_ratio(const Run& run, const CaseResult& measured,
                                  const Expectation& expected) {
  const double recorded = std::min(expected.clock_mhz, run.machine.clock_mhz.value_or(0));
  const double present = measured.clock_mhz.value_or(0);
  return recorded > 0 && present > 0 ? std::optional(recorded / present) : std::nullopt;
}

}  // namespace

bool can_express(const CaseResult& measured, Unit unit) {
  return unit == Unit::us || (unit == Unit::gflops ? measured.flops : measured.bytes).has_value();
}

Trial::Trial(const std::vector<Run>& runs, const Baseline& baseline)
    : runs_(runs), baseline_(baseline), mismatch_(mismatch_of(runs.front(), baseline)) {
  const Baseline none;
  for (const Run& run : runs) {
    states_.push_back(assess_machine(run, mismatch_.empty() ? baseline : none));
  }
}

std::size_t Trial::quiet_runs() const {
  const auto quiet = [](const MachineState& state) { return state.disturbance.empty(); };
  return static_cast<std::size_t>(std::ranges::count_if(states_, quiet));
}

std::string Trial::disturbance() const {
  if (2 * quiet_runs() > runs_.size()) return {};
  std::string cause = std::ranges::max(states_, {}, &MachineState::disturbance).disturbance;
  if (runs_.size() == 1) return cause;
  return fmt::format("{} of {} runs were disturbed: {}", runs_.size() - quiet_runs(), runs_.size(),
                     cause);
}

std::optional<double> Trial::shift(Bound bound) const {
  std::vector<double> times;
  for (const MachineState& state : states_) {
    const Shift shift = state.shift(bound);
    if (state.disturbance.empty() && shift.time) times.push_back(*shift.time);
  }
  return times.empty() ? std::nullopt : std::optional(median(times));
}

bool Trial::on_sibling_card(const Expectation& expected) const {
  const std::string& recorded = expected.card.empty() ? baseline_.recorded.card : expected.card;
  const std::string& present = runs_.front().device.uuid;
  return !recorded.empty() && !present.empty() && recorded != present;
}

double Trial::tolerance(const Expectation& expected, const CaseResult& measured) const {
  if (!on_sibling_card(expected) || !can_express(measured, expected.unit))
    return expected.tolerance;
  const double us = convert(measured, expected.unit, expected.figure);
  return std::max(expected.tolerance, difference_between_cards(measured.bound, us));
}

bool Trial::is_quiet(const Sighting& sighting) const {
  return states_[sighting.run].disturbance.empty() && !sighting.measured->disturbed;
}

bool Trial::keeps_reference(const Sighting& sighting, const Expectation& expected) const {
  return same_reference(runs_[sighting.run], *sighting.measured, baseline_, expected);
}

Votes Trial::vote(const Evidence& evidence, const Expectation& expected) const {
  const double allowed = tolerance(expected, *evidence.first);
  Votes votes;
  std::vector<double> changes;
  std::vector<double> raw_changes;
  for (const Sighting& sighting : evidence.sightings) {
    if (!is_quiet(sighting)) continue;
    const CaseResult& measured = *sighting.measured;
    const MachineState& state = states_[sighting.run];
    const Shift shift = state.shift(measured.bound);
    const bool stray = state.stray_references.contains(measured.name);
    const bool beside_reference = !stray && keeps_reference(sighting, expected);

    const double raw = convert(measured, expected.unit, expected.figure) / sighting.us;
    const double by_machine = raw * shift.factor();
    const double by_reference =
        beside_reference ? raw * sighting.reference_us / expected.reference_us : by_machine;
    // A case that states no work need not follow the yardsticks of its bound.
    const bool by_time_alone = unit_of(measured) == Unit::us && expected.reference.empty();
    const double by_rival = raw * shift.rival.value_or(by_time_alone ? 1 : shift.factor());
    // How far a kernel pulls the clock down differs between chips, and no yardstick follows it. On
    // the recorded card a lower clock means that the kernel draws more power: that loss is its own.
    const auto slower_clock = on_sibling_card(expected)
                                  ? clock_ratio(runs_[sighting.run], measured, expected)
                                  : std::nullopt;
    const double by_cycles = slower_clock ? raw * *slower_clock : by_machine;
    // A loss must show against each yardstick, and a gain in plain time as well.
    const auto [least, most] = std::minmax({by_machine, by_reference, by_rival, by_cycles});
    const double change = std::clamp(1.0, std::min(raw, least), most) - 1;
    const bool slower = change < -allowed;
    ++votes.quiet;
    votes.slower += slower ? 1 : 0;
    votes.convicting += slower && !shift.doubtful ? 1 : 0;
    votes.faster += change > allowed && !shift.doubtful ? 1 : 0;
    votes.stray_reference += stray ? 1 : 0;
    changes.push_back(change);
    raw_changes.push_back(raw - 1);
  }
  if (votes.quiet > 0) {
    votes.change = median(changes);
    votes.raw_change = median(raw_changes);
  }
  return votes;
}

}  // namespace kernelgate::gate
