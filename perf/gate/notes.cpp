#include "gate/notes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "gate/policy.hpp"

namespace kernelgate::gate {
namespace {

std::string some_of(const std::vector<std::string>& items, std::ptrdiff_t most) {
  const std::ptrdiff_t more = std::max<std::ptrdiff_t>(std::ssize(items) - most, 0);
  return fmt::format("{}{}", fmt::join(items.begin(), items.end() - more, ", "),
                     more > 0 ? fmt::format(" and {} more", more) : "");
}

void note_display(const Estimates& estimates, std::vector<std::string>& notes) {
  double share = 0;
  for (const Run& run : estimates.runs) {
    if (neighbour_in(run).empty()) share = std::max(share, run.machine.stolen.value_or(0));
  }
  std::vector<std::string> corrected;
  std::vector<std::string> unseen;
  for (const CaseHistory& history : estimates.cases) {
    if (history.observations.empty()) continue;
    const Estimate& time = history.observations.front().kernel;
    const std::string& name = history.first->name;
    if (time.stolen_us > policy::notable_theft * time.us)
      corrected.push_back(fmt::format("{} ({:.0f} us)", name, time.stolen_us));
    if (share > 0 && time.unseen_us > policy::agreement * time.us) unseen.push_back(name);
  }
  if (share > 0)
    notes.push_back(
        fmt::format("a display or another program took {:.1f}% of the GPU's time", 100 * share));
  if (!corrected.empty())
    notes.push_back("stolen time, on average, was taken out of each launch of " +
                    some_of(corrected, 12));
  if (!unseen.empty())
    notes.push_back("stolen time was not measured, and may be in the time of " +
                    some_of(unseen, 12));
}

void note_machine(const Evidence& evidence, Judgement& judgement) {
  std::set<std::string> outliers;
  for (std::size_t i = 0; i < evidence.states.size(); ++i) {
    const MachineState& state = evidence.states[i];
    if (state.disturbance.empty()) {
      outliers.insert(state.outlying_references.begin(), state.outlying_references.end());
    } else if (judgement.disturbance.empty()) {
      judgement.notes.push_back(fmt::format("run {} was left out: {}", i + 1, state.disturbance));
    }
  }
  if (!outliers.empty()) {
    judgement.notes.push_back("the reference alone moved, and was dropped as an outlier, in " +
                              some_of({outliers.begin(), outliers.end()}, 1));
  }
  if (!judgement.disturbed_rules.empty()) {
    judgement.notes.push_back(fmt::format("the machine was too disturbed to apply {} of the rules",
                                          judgement.disturbed_rules.size()));
  }
  for (const Bound bound : {Bound::compute, Bound::memory, Bound::host}) {
    // A host-bound case's reference vouches for the host, though for that case alone.
    const auto judged = [&](const CaseVerdict& c) {
      return c.bound == bound && c.change && (bound != Bound::host || c.reference.empty());
    };
    if (std::ranges::none_of(judgement.cases, judged)) continue;
    const std::optional<double> factor = evidence.shift(bound);
    if (!factor) {
      judgement.notes.push_back(
          fmt::format("no control or reference speaks for {}-bound cases: they were judged by "
                      "time, and the machine went unchecked",
                      name_of(bound)));
    } else if (std::abs(*factor - 1) > policy::notable_shift) {
      judgement.notes.push_back(fmt::format(
          "the machine is {:.1f}% {} than recorded on {}-bound work (clocks, heat); verdicts allow "
          "for that",
          100 * std::abs(1 / *factor - 1), *factor > 1 ? "slower" : "faster", name_of(bound)));
    }
  }
}

void note_software(const Evidence& evidence, Judgement& judgement) {
  std::set<std::string> references;
  for (const auto& [name, line] : evidence.baseline.cases) references.insert(line.reference);
  std::map<std::string, std::string> software;
  for (const Run& run : evidence.estimates.runs)
    software.insert(run.software.begin(), run.software.end());
  for (const auto& [name, version] : software) {
    const std::string recorded = version_in(evidence.baseline.recorded.software, name);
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

void note_lines(const Evidence& evidence, Judgement& judgement) {
  std::size_t improved = 0;
  std::size_t other_reference = 0;
  std::size_t other_card = 0;
  for (const CaseVerdict& result : judgement.cases) {
    improved += result.verdict == Verdict::improved ? 1 : 0;
    if (!result.expected || !result.measured) continue;
    const Expectation& line = *result.expected;
    const Figures& measured = *result.measured;
    other_reference += line.reference != result.reference ? 1 : 0;
    other_card += evidence.on_other_card(line) ? 1 : 0;
    const std::optional<double> rate = line.unit == Unit::gflops ? measured.gflops : measured.gbps;
    if (line.reference.empty() || (line.unit != Unit::us && !rate)) continue;
    const double work = line.work > 0 ? line.work / 1e3 : measured.us * rate.value_or(0);
    const double fitting =
        100 * line.reference_us / (line.unit == Unit::us ? line.figure : work / line.figure);
    if (std::abs(line.percent_of_reference / fitting - 1) <= policy::rounding_error) continue;
    judgement.warnings.push_back(
        fmt::format("the baseline's figures for {} disagree: {} and reference_us count, and "
                    "percent_of_{} should be {}, not {}",
                    result.name, name_of(line.unit), line.reference, four_digits(fitting),
                    four_digits(line.percent_of_reference)));
  }
  if (other_card > 0) {
    judgement.notes.emplace_back(
        "the baseline is from another card of this model, so cases that are short, memory-bound or "
        "pull the clock down get more room; `record --renew` makes it this card's");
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

std::vector<std::string> notes_on(const Estimates& estimates) {
  std::vector<std::string> notes;
  std::set<std::string> said;
  std::set<std::string> throttling;
  for (const Run& run : estimates.runs) {
    for (const std::string& note : run.notes) {
      if (said.insert(note).second) notes.push_back(note);
    }
    throttling.insert(run.machine.throttling.begin(), run.machine.throttling.end());
  }
  if (!throttling.empty())
    notes.push_back(fmt::format("the GPU was throttled: {}", fmt::join(throttling, ", ")));
  note_display(estimates, notes);
  return notes;
}

std::vector<std::string> warnings_on(const Estimates& estimates) {
  std::vector<std::string> warnings;
  for (const CaseHistory& history : estimates.cases) {
    if (history.observations.empty()) continue;
    const CaseResult& c = *history.first;
    const Figures figures =
        figures_of(c, estimates.runs.front().device, history.observations.front().kernel.us, 0);
    const double peaks = figures.percent_of_peak.value_or(0) / 100;
    // Bytes that stay in the L2 are compute-bound, and may pass the DRAM's peak.
    if (c.flops ? peaks <= policy::impossible_gflops
                : peaks <= policy::impossible_gbps || c.bound != Bound::memory)
      continue;
    warnings.push_back(fmt::format(
        "{} runs at {:.1f} times the card's peak: it skips work, or declares more than it does",
        c.name, peaks));
  }
  return warnings;
}

void add_notes(const Evidence& evidence, Judgement& judgement) {
  judgement.notes = notes_on(evidence.estimates);
  judgement.warnings = warnings_on(evidence.estimates);
  note_machine(evidence, judgement);
  if (!evidence.mismatch.empty()) {
    if (!judgement.disturbance.empty()) judgement.notes.push_back(judgement.disturbance);
    return;
  }
  note_software(evidence, judgement);
  note_lines(evidence, judgement);
  const auto alone = [](const Run& run) { return neighbour_in(run).empty(); };
  if (!judgement.disturbance.empty() && std::ranges::all_of(evidence.estimates.runs, alone)) {
    judgement.notes.emplace_back(
        "try again on an idle GPU; if the machine has changed for good, use `record --renew`");
  }
}

}  // namespace kernelgate::gate
