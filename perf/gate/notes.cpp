// What a reader should know beside the verdicts.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "gate/judge.hpp"
#include "gate/policy.hpp"
#include "gate/tuning.hpp"
#include "io/lines.hpp"

namespace kernelgate::gate {
namespace {

using Sentences = std::vector<std::string>;

// For a note that asks for nothing, and may come with every check of a large suite.
constexpr std::size_t few_cases = 3;

template <class... Args>
void say(Sentences& lines, fmt::format_string<Args...> text, Args&&... args) {
  lines.push_back(fmt::format(text, std::forward<Args>(args)...));
}

void list_after(Sentences& lines, std::string_view text, const Sentences& items,
                std::size_t most = 12) {
  if (!items.empty()) say(lines, "{} {}", text, io::first_few(items, most));
}

void note_machine(const Calibration& calibration, Judgement& j) {
  for (std::size_t i = 0; i < calibration.states.size() && j.disturbance.empty(); ++i) {
    const std::string& cause = calibration.states[i].disturbance;
    if (!cause.empty()) say(j.notes, "run {} was left out: {}", i + 1, cause);
  }
  Sentences outliers;
  for (const CaseRuns& case_runs : calibration.estimates.cases) {
    if (calibration.outliers_in(case_runs) > 0) outliers.push_back(case_runs.first->name);
  }
  list_after(j.notes,
             "a reference or control kernel changed speed alone, and was ignored as an outlier, in",
             outliers);
  for (const auto& [bound, change] : {std::pair{Bound::compute, j.compute_change},
                                      {Bound::memory, j.memory_change},
                                      {Bound::host, {}}}) {
    // A host-bound case's reference vouches for the host, though for that case alone.
    const auto judged = [&, of = bound](const CaseVerdict& c) {
      return c.bound == of && c.change && (of != Bound::host || c.reference.empty());
    };
    if (std::ranges::none_of(j.cases, judged)) continue;
    if (!change) {
      say(j.notes, "{}-bound cases have no control or reference, so the machine went unchecked",
          name_of(bound));
    } else if (std::abs(*change) > policy::default_tolerance) {
      say(j.notes,
          "{}-bound work takes {:.2f} times as long as recorded: the machine is allowed for",
          name_of(bound), 1 / (1 + *change));
    }
  }
}

void note_baseline(const Calibration& calibration, Judgement& j) {
  Sentences improved;
  Sentences other_reference;
  std::set<std::string> references;
  const auto software = software_of(calibration.estimates.runs);
  std::map<std::string, std::string> old_versions;
  bool other_card = false;
  for (const CaseVerdict& c : j.cases) {
    if (!c.expected || !c.measured) continue;
    const Expectation& line = *c.expected;
    if (c.verdict == Verdict::improved) improved.push_back(c.name);
    if (line.reference != c.reference) other_reference.push_back(c.name);
    references.insert(line.reference);
    other_card |= calibration.on_other_card(line.card);
    if (line.reference.empty() || line.reference != c.reference) continue;
    const std::string was = reference_version(calibration.baseline, line);
    if (was != version_in(software, c.reference)) old_versions[c.reference] = was;
  }
  list_after(j.warnings, "record a new baseline: the reference has changed in", other_reference);
  list_after(j.warnings, "record the gain, or it can be lost unnoticed, in", improved);
  if (other_card) {
    say(j.notes,
        "the baseline is from another card of this model, so cases that are short, memory-bound or "
        "lower the clock get more room; `record --renew` makes it this card's");
  }
  for (const auto& [name, was] : old_versions) {
    say(j.warnings,
        "{} is {}, but was {} for the baseline, so its times are ignored: record a new baseline",
        name, version_in(software, name), was.empty() ? "of no stated version" : was);
  }
  for (const auto& [name, version] : software) {
    const std::string was = version_in(calibration.baseline.recorded.software, name);
    if (was.empty() || version == was || references.contains(name)) continue;
    say(j.notes, "{} is {}, but was {} for the baseline", name, version, was);
  }
}

void note_figures(Judgement& j) {
  std::map<Sentences, Sentences> keys_lacking_in;  // a machine without CUPTI lacks three at once
  for (const FigureRow& row : other_figures) {
    Sentences unmeasured;
    Sentences gained;
    for (const CaseVerdict& c : j.cases) {
      if (c.figures.empty() || !c.expected || !c.measured ||
          !c.expected->others.contains(row.figure))
        continue;
      const std::optional<double> value = value_in(c.measured->others, row.figure);
      if (!c.figures.contains(row.figure)) unmeasured.push_back(c.name);
      if (value && row.quantity == Quantity::flag &&
          *value < c.expected->others.at(row.figure).value)
        gained.push_back(c.name);
    }
    say(keys_lacking_in[unmeasured], "`{}`", row.key());
    list_after(j.notes, fmt::format("{} this time, unlike the baseline:", row.name), gained);
  }
  for (const auto& [names, keys] : keys_lacking_in) {
    list_after(j.notes,
               fmt::format("the baseline's {} {} not measured, and so not judged, in",
                           fmt::join(keys, ", "), keys.size() == 1 ? "was" : "were"),
               names, few_cases);
  }
}

}  // namespace

Remarks remarks_on(const Estimates& estimates) {
  Remarks remarks;
  std::set<std::string> said;
  std::set<std::string> throttling;
  double stolen = 0;
  for (const Run& run : estimates.runs) {
    for (const std::string& note : run.notes) {
      if (said.insert(note).second) remarks.notes.push_back(note);
    }
    throttling.insert(run.machine.throttling.begin(), run.machine.throttling.end());
    if (neighbour_in(run).empty()) stolen = std::max(stolen, run.machine.stolen.value_or(0));
  }
  list_after(remarks.notes, "the GPU was throttled:", {throttling.begin(), throttling.end()});
  if (stolen > 0)
    say(remarks.notes, "a display or another program took {:.1f}% of the GPU's time", 100 * stolen);
  Sentences corrected;
  Sentences unseen;
  Sentences unchecked;
  Sentences host_limited;
  for (const CaseRuns& case_runs : estimates.cases) {
    if (case_runs.control || case_runs.observations.empty()) continue;
    const CaseResult& c = *case_runs.first;
    const Estimate& time = case_runs.observations.front().kernel;
    if (time.stolen_us > policy::default_tolerance * time.us)
      say(corrected, "{} ({:.0f} us on average)", c.name, time.stolen_us);
    if (stolen > 0 && time.may_hold_display()) unseen.push_back(c.name);
    if (!c.unchecked.empty()) say(unchecked, "{} ({})", c.name, c.unchecked);
    const FigureValues others = figures_over(case_runs.observations, {}).others;
    if (others.contains(Figure::warm) && value_in(others, Figure::host) > others.at(Figure::warm))
      host_limited.push_back(c.name);
  }
  list_after(remarks.notes, "the host time exceeds the warm time, and so sets a loop's pace, in",
             host_limited, few_cases);
  list_after(remarks.notes,
             "the time that a display or another program took was subtracted from each launch of",
             corrected);
  list_after(remarks.notes,
             "what a display or another program took was not measured, and may be in the time of",
             unseen);
  list_after(remarks.notes, "the values are unchecked in", unchecked);
  return remarks;
}

void add_remarks(const Calibration& calibration, Judgement& judgement) {
  static_cast<Remarks&>(judgement) = remarks_on(calibration.estimates);
  note_machine(calibration, judgement);
  if (calibration.mismatch.empty()) note_baseline(calibration, judgement);
  note_figures(judgement);
  for (const CaseVerdict& c : judgement.cases) {
    const std::string settings = differing_settings(calibration.estimates, c.name);
    if (!settings.empty()) judgement.warnings.push_back(tuning_warning(c.name, settings));
  }
  const auto alone = [](const Run& run) { return neighbour_in(run).empty(); };
  if (judgement.disturbance.empty()) return;
  if (!calibration.mismatch.empty()) judgement.notes.push_back(judgement.disturbance);
  judgement.notes.emplace_back(
      std::ranges::all_of(calibration.estimates.runs, alone)
          ? "try again on an idle GPU, or use `record --renew` if it has changed for good"
          : "close other programs that use the GPU, and measure again");
}

}  // namespace kernelgate::gate
