#include "gate/advice.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace kernelgate::gate {
namespace {

constexpr double notable_shift = 0.02;
constexpr double rounding_error = 0.003;  // three figures of four digits differ by up to 0.15%

void note_runs(const Trial& trial, Judgement& judgement) {
  std::set<std::string> said;
  std::set<std::string> throttling;
  std::set<std::string> strays;
  for (std::size_t i = 0; i < trial.runs().size(); ++i) {
    const Run& run = trial.runs()[i];
    const MachineState& state = trial.states()[i];
    for (const std::string& note : run.notes) {
      if (said.insert(note).second) judgement.notes.push_back(note);
    }
    throttling.insert(run.machine.throttling.begin(), run.machine.throttling.end());
    if (state.disturbance.empty()) {
      strays.insert(state.stray_references.begin(), state.stray_references.end());
    } else if (judgement.disturbance.empty()) {
      judgement.notes.push_back(fmt::format("run {} was left out: {}", i + 1, state.disturbance));
    }
  }
  if (!throttling.empty()) {
    judgement.notes.push_back(
        fmt::format("the GPU was throttled: {}", fmt::join(throttling, ", ")));
  }
  if (!strays.empty()) {
    judgement.notes.push_back(
        fmt::format("a stray reference was ignored for {}{}", *strays.begin(),
                    strays.size() > 1 ? fmt::format(" and {} more", strays.size() - 1) : ""));
  }
  if (judgement.disturbed_rules > 0) {
    judgement.notes.push_back(fmt::format("the machine was too disturbed to apply {} of the rules",
                                          judgement.disturbed_rules));
  }
}

void note_sibling_card(const Trial& trial, Judgement& judgement) {
  const auto is_lenient = [&](const CaseVerdict& c) {
    return c.expected && trial.on_sibling_card(*c.expected) &&
           (c.expected->clock_mhz > 0 ||
            c.expected->tolerance > trial.baseline().cases.at(c.name).tolerance);
  };
  const auto count = std::ranges::count_if(judgement.cases, is_lenient);
  if (count == 0) return;
  judgement.notes.push_back(fmt::format(
      "the baseline is from another card of this model, so {} of the cases get more room (short, "
      "memory-bound or pulling the clock down); `record --renew` makes it this card's",
      count));
}

void note_machine(const Trial& trial, Judgement& judgement) {
  for (const Bound bound : {Bound::compute, Bound::memory, Bound::host}) {
    // A host-bound case's reference vouches for the host, though for that case alone.
    const auto judged = [&](const CaseVerdict& c) {
      return c.bound == bound && c.change && (bound != Bound::host || c.reference.empty());
    };
    if (std::ranges::none_of(judgement.cases, judged)) continue;
    const std::optional<double> time = trial.shift(bound);
    if (!time) {
      judgement.notes.push_back(fmt::format(
          "no yardstick speaks for {}-bound cases: they were judged by time, and the machine went "
          "unchecked",
          name_of(bound)));
    } else if (std::abs(*time - 1) > notable_shift) {
      judgement.notes.push_back(fmt::format(
          "the machine is {:.1f}% {} than recorded on {}-bound work (clocks, heat); verdicts allow "
          "for that",
          100 * std::abs(1 / *time - 1), *time > 1 ? "slower" : "faster", name_of(bound)));
    }
  }
}

void note_software(const Trial& trial, Judgement& judgement) {
  std::set<std::string> references;
  for (const auto& [name, line] : trial.baseline().cases) references.insert(line.reference);
  std::map<std::string, std::string> software;
  for (const Run& run : trial.runs()) software.insert(run.software.begin(), run.software.end());
  for (const auto& [name, version] : software) {
    const std::string recorded = version_in(trial.baseline().recorded.software, name);
    if (version == recorded) continue;
    const std::string change = fmt::format("{} is {}, but was {} for the baseline", name, version,
                                           recorded.empty() ? "of no stated version" : recorded);
    if (references.contains(name)) {
      judgement.warnings.push_back(change + ", so only time counts: record a new baseline");
    } else if (!recorded.empty()) {
      judgement.notes.push_back(change);
    }
  }
}

void warn_about_lines(Judgement& judgement) {
  std::size_t improved = 0;
  std::size_t other_reference = 0;
  for (const CaseVerdict& result : judgement.cases) {
    improved += result.verdict == Verdict::improved ? 1 : 0;
    if (!result.expected || !result.measured) continue;
    const Expectation& line = *result.expected;
    const Figures& measured = *result.measured;
    other_reference += line.reference != result.reference ? 1 : 0;
    const std::optional<double> rate = line.unit == Unit::gflops ? measured.gflops : measured.gbps;
    if (line.reference.empty() || (line.unit != Unit::us && !rate)) continue;
    const double us =
        line.unit == Unit::us ? line.figure : measured.us * rate.value_or(0) / line.figure;
    const double fitting = 100 * line.reference_us / us;
    if (std::abs(line.percent_of_reference / fitting - 1) <= rounding_error) continue;
    judgement.warnings.push_back(fmt::format(
        "the baseline's figures for {} disagree: {} and reference_us count, and percent_of_{} "
        "should be {}, not {}",
        result.name, name_of(line.unit), line.reference, four_digits(fitting),
        four_digits(line.percent_of_reference)));
  }
  if (other_reference > 0) {
    judgement.warnings.push_back(fmt::format(
        "{} of the cases no longer have the baseline's reference: record a new baseline",
        other_reference));
  }
  if (improved > 0) {
    judgement.warnings.push_back(fmt::format(
        "{} of the cases improved: record the gain, or it can be lost unnoticed", improved));
  }
}

}  // namespace

void advise(const Trial& trial, Judgement& judgement) {
  note_runs(trial, judgement);
  if (!trial.mismatch().empty()) {
    if (!judgement.disturbance.empty()) judgement.notes.push_back(judgement.disturbance);
    return;
  }
  note_sibling_card(trial, judgement);
  note_machine(trial, judgement);
  note_software(trial, judgement);
  warn_about_lines(judgement);
  const auto alone = [](const Run& run) { return neighbour_in(run).empty(); };
  if (!judgement.disturbance.empty() && std::ranges::all_of(trial.runs(), alone)) {
    judgement.notes.emplace_back(
        "try again on an idle GPU; if the machine has changed for good, use `record --renew`");
  }
}

}  // namespace kernelgate::gate
