#include "gate/record.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "gate/diff.hpp"
#include "gate/policy.hpp"
#include "gate/record_line.hpp"
#include "gate/refusals.hpp"
#include "gate/tuning.hpp"
#include "model/fingerprint.hpp"

namespace kernelgate::gate {
namespace {

// With `--tolerance`, the selected lines get their new one before they are judged.
Baseline with_tolerances(Baseline old, const Baseline& fresh, const RecordOptions& options) {
  for (auto& [name, line] : old.cases) {
    if (!options.tolerance || !options.filter.matches(name) || !fresh.cases.contains(name))
      continue;
    const Expectation& fitted = fresh.cases.at(name);
    line.noise = fitted.noise;
    line.tolerance = fitted.tolerance;
    if (!line.others.contains(Figure::warm) || !fitted.others.contains(Figure::warm)) continue;
    line.others.at(Figure::warm).noise = fitted.others.at(Figure::warm).noise;
    line.others.at(Figure::warm).tolerance = fitted.others.at(Figure::warm).tolerance;
  }
  return old;
}

class Recorder {
 public:
  Recorder(const std::vector<Run>& runs, const Baseline& old, const RecordOptions& options)
      : options_(options),
        estimates_(runs),
        fresh_(fit_or_refuse(estimates_, options)),
        old_(with_tolerances(old, fresh_, options)),
        calibration_(estimates_, old_),
        renews_(old.cases.empty() || options.renew || !calibration_.mismatch.empty()),
        result_{remarks_on(estimates_), old_} {}

  Recording record() {
    if (!renews_ && !calibration_.disturbance.empty()) {
      refuse_to_record("the machine is disturbed: " + calibration_.disturbance +
                           ". If it has changed for good, record every case with --renew",
                       io::Exit::inconclusive);
    }
    bool any = settle_unmeasured_lines();
    if (renews_) renew_header();
    if (!renews_ && !options_.is_filtered()) update_versions();
    for (const CaseRuns& case_runs : estimates_.cases) {
      const std::string& name = case_runs.first->name;
      if (case_runs.control) update_control(case_runs);
      if (case_runs.control || !options_.filter.matches(name) || !fresh_.cases.contains(name))
        continue;
      any = true;
      update_case(case_runs);
    }
    if (!any) refuse_nothing_matched(options_.filter);
    if (result_.baseline != old_ && estimates_.runs.size() < policy::runs_for_noise &&
        !options_.proposal) {
      warn("fewer than three runs say little about noise, so the tolerances may be too tight");
    }
    return std::move(result_);
  }

 private:
  void warn(std::string warning) { result_.warnings.push_back(std::move(warning)); }

  // Removes or reports the lines of cases that were not measured. Returns whether any of them
  // counts as a match for the filter, so that `record` has had something to do.
  bool settle_unmeasured_lines() {
    for (const CaseRuns& case_runs : estimates_.cases) {
      const CaseResult& c = *case_runs.first;
      if (c.status == Status::ok || options_.prune || !options_.filter.matches(c.name)) continue;
      if (old_.cases.contains(c.name)) result_.could_not_run[c.name] = c.message;
    }
    std::size_t absent = 0;
    for (const auto& [name, line] : old_.cases) {
      const bool selected = options_.filter.matches(name);
      if (selected && fresh_.cases.contains(name)) continue;
      if (selected && (options_.prune || (options_.suite && !options_.suite->contains(name)))) {
        result_.baseline.cases.erase(name);
        warn(name + (options_.prune ? " was not measured" : " has left the suite") +
             ", and its line is removed");
      } else if (renews_) {
        refuse_to_record(fmt::format(
            "{}, so the lines must be renewed together, but {} was not measured. Record without "
            "--filter, or add --prune to remove such lines",
            options_.renew ? "--renew was given" : calibration_.mismatch, name));
      } else if (selected && !result_.could_not_run.contains(name)) {
        ++absent;
      }
    }
    if (absent > 0) {
      result_.notes.push_back(fmt::format(
          "these runs lack {} of the baseline's cases, whose lines stay; --prune removes them",
          absent));
    }
    const bool removed = result_.baseline.cases.size() < old_.cases.size();
    return !result_.could_not_run.empty() || (removed && options_.is_filtered());
  }

  void renew_header() {
    Baseline& baseline = result_.baseline;
    const Run& run = estimates_.runs.front();
    baseline.device_name = fresh_.device_name;
    if (!fresh_.arch.empty()) baseline.arch = fresh_.arch;
    baseline.controls.clear();
    baseline.recorded = {.date = run.date.substr(0, 10),
                         .card = fingerprint(run.device.uuid),
                         .method = run.method,
                         .runs = static_cast<int>(estimates_.runs.size())};
    for (const auto& [name, line] : fresh_.cases) {
      if (line.reference.empty() || !options_.filter.matches(name)) continue;
      baseline.recorded.software[line.reference] = reference_version(fresh_, line);
    }
    for (const char* tool : {"cuda", "driver", "nvcc"}) {
      const std::string version = version_in(fresh_.recorded.software, tool);
      if (!version.empty()) baseline.recorded.software[tool] = version;
    }
  }

  // The file takes a reference's new version. Each line keeps the old one until it is measured.
  void update_versions() {
    Baseline& baseline = result_.baseline;
    for (const auto& [name, line] : fresh_.cases) {
      const auto version = baseline.recorded.software.find(line.reference);
      if (version == baseline.recorded.software.end() || !options_.filter.matches(name)) continue;
      version->second = reference_version(fresh_, line);
    }
    if (baseline.recorded == old_.recorded) return;
    for (auto& [name, line] : baseline.cases) state_version(line, reference_version(old_, line));
  }

  void state_version(Expectation& line, const std::string& version) const {
    const auto& software = result_.baseline.recorded.software;
    const auto of_file = software.find(line.reference);
    const bool implied =
        line.reference.empty() || (of_file != software.end() && of_file->second == version);
    line.reference_version = implied ? std::nullopt : std::optional(version);
  }

  void update_control(const CaseRuns& case_runs) {
    const std::string& name = case_runs.first->name;
    const bool outdated = !old_.controls.contains(name) || calibration_.moved_for_good(case_runs);
    if (!renews_ && (options_.is_filtered() || !outdated)) return;
    result_.baseline.controls[name] =
        as_control(lines_.corrected(case_runs, as_line(fresh_.controls.at(name))));
  }

  void update_case(const CaseRuns& case_runs) {
    const std::string& name = case_runs.first->name;
    Expectation line = lines_.corrected(case_runs, fresh_.cases.at(name));
    state_version(line, reference_version(fresh_, line));
    Expectation& written = result_.baseline.cases[name];
    if (old_.cases.contains(name)) line = lines_.merged(case_runs, written, line);
    warn_of_noise(name, written, line);
    written = line;
  }

  // Of each time that is written anew. An autotuner's noise has a remedy, so any of it is told.
  void warn_of_noise(const std::string& name, const Expectation& old, const Expectation& line) {
    const std::string settings = differing_settings(estimates_, name);
    std::vector<std::string> wide;
    const auto add = [&](std::string_view whose, const auto& time) {
      if (time.noise <= (settings.empty() ? policy::wide_tolerance : 0)) return;
      wide.push_back(fmt::format("{} tolerance is {}", whose, percent_text(time.tolerance)));
    };
    if (renews_ || line.figure != old.figure) add("its", line);
    const std::optional<double> warm_us = value_in(line.other_values(), Figure::warm);
    if (warm_us && (renews_ || warm_us != value_in(old.other_values(), Figure::warm)))
      add("its warm time's", line.others.at(Figure::warm));
    if (settings.empty()) {
      for (const std::string& clause : wide)
        warn(fmt::format("{} is noisy: {}, past 10%", name, clause));
    } else {
      warn(tuning_warning(name, settings, fmt::to_string(fmt::join(wide, " and "))));
    }
  }

  const RecordOptions& options_;
  const Estimates estimates_;
  const Baseline fresh_;
  const Baseline old_;
  const Calibration calibration_;
  const bool renews_;  // every line is rewritten, whether or not it moved
  Recording result_;
  LineRecorder lines_{calibration_, options_, renews_, result_.warnings};
};

}  // namespace

Recording record(const std::vector<Run>& runs, const Baseline& old, const RecordOptions& options) {
  refuse_unusable_runs(runs, old, options);
  Recording recording = Recorder(runs, old, options).record();
  if (!options.reason.empty())
    give_reason(old, recording.baseline, options.reason, options.filter, options.renew);
  return recording;
}

}  // namespace kernelgate::gate
