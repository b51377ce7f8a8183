#include "gate/record.hpp"

#include <fmt/format.h>

#include <cmath>

#include "gate/policy.hpp"
#include "io/limits.hpp"

namespace kernelgate::gate {
namespace {

[[noreturn]] void refuse_to_record(const std::string& cause, io::Exit code = io::Exit::bad_input) {
  throw io::Error("nothing was recorded: " + cause, code);
}

[[noreturn]] void refuse_unsteady(const std::string& cause) {
  refuse_to_record(cause + ". Close other programs that use the GPU, and measure again",
                   io::Exit::inconclusive);
}

void refuse_unfit(const std::vector<Run>& runs, const Baseline& old, const RecordOptions& options) {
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
    refuse_unsteady(fmt::format("the runs disagree about {}: {}", name, cause));
  }
  return std::move(fit.baseline);
}

// As it would have measured on the machine of the old lines, so that a file describes one machine.
Expectation steadied(Expectation line, double factor, double clock) {
  line.figure = round_to_four_digits(line.figure * (line.unit == Unit::us ? 1 / factor : factor));
  line.percent_of_reference = round_to_four_digits(line.percent_of_reference);
  line.reference_us = round_to_four_digits(line.reference_us / factor);
  line.clock_mhz = round_to_four_digits(line.clock_mhz * clock);
  line.beside_mhz = round_to_four_digits(line.beside_mhz * clock);
  return line;
}

// With `--tolerance`, the selected lines get their new one before they are judged.
Baseline with_tolerances(Baseline old, const Baseline& fresh, const RecordOptions& options) {
  for (auto& [name, line] : old.cases) {
    if (!options.tolerance || !options.filter.matches(name) || !fresh.cases.contains(name))
      continue;
    const Expectation& fitted = fresh.cases.at(name);
    if (fitted.tolerance > line.tolerance && !options.reason.empty()) line.reason = options.reason;
    line.noise = fitted.noise;
    line.tolerance = fitted.tolerance;
  }
  return old;
}

std::set<std::string> references_in(const Baseline& baseline) {
  std::set<std::string> references;
  for (const auto& [name, line] : baseline.cases) {
    if (!line.reference.empty()) references.insert(line.reference);
  }
  return references;
}

class Recorder {
 public:
  Recorder(const std::vector<Run>& runs, const Baseline& old, const RecordOptions& options)
      : options_(options),
        estimates_(runs),
        fresh_(fit_or_refuse(estimates_, options)),
        old_(with_tolerances(old, fresh_, options)),
        evidence_(estimates_, old_),
        result_{remarks_on(estimates_), old_} {}

  Recording record() {
    choose_what_to_renew();
    if (renew_all_) result_.baseline.controls.clear();
    bool any = false;
    for (const CaseHistory& history : estimates_.cases) {
      const std::string& name = history.first->name;
      if (history.control) update_control(history);
      if (history.control || !options_.filter.matches(name) || !fresh_.cases.contains(name))
        continue;
      any = true;
      update_case(history);
    }
    any |= remove_cases() && !options_.filter.globs.empty();
    if (!any) refuse_nothing_matched(options_.filter);
    if (result_.baseline != old_ || !renewal_.empty()) update_header();
    return std::move(result_);
  }

 private:
  void warn(std::string warning) { result_.warnings.push_back(std::move(warning)); }

  void choose_what_to_renew() {
    renew_all_ = old_.cases.empty();
    if (renew_all_) return;
    const bool filtered = !options_.filter.globs.empty();
    renewal_ = options_.renew ? "--renew was given" : evidence_.mismatch;
    if (const std::string& cause = evidence_.disturbance; renewal_.empty() && !cause.empty()) {
      if (options_.live || options_.proposal || filtered) {
        refuse_to_record("the machine is disturbed: " + cause +
                             ". If it has changed for good, record every case with --renew",
                         io::Exit::inconclusive);
      }
      renewal_ = cause;
      warn("every line was renewed, because " + cause);
    }
    renew_all_ = !renewal_.empty();
    const std::set<std::string> measured = references_in(fresh_);
    for (const std::string& reference : references_in(old_)) {
      const std::string was = version_in(old_.recorded.software, reference);
      const std::string is = version_in(fresh_.recorded.software, reference);
      if (was == is || (is.empty() && !measured.contains(reference))) continue;
      new_versions_.insert(reference);
      if (renewal_.empty())
        renewal_ = fmt::format("{} changed from version {} to {}", reference, was, is);
    }
    if (filtered && !renewal_.empty()) {
      refuse_to_record(renewal_ +
                       ", so the lines must be renewed together; record without --filter");
    }
  }

  [[nodiscard]] bool must_renew(const Expectation& line) const {
    return renew_all_ || new_versions_.contains(line.reference);
  }

  // Were a loss at the tolerance's very edge written down, then noise would let `check` pass it and
  // `record` take it, and so one such loss after another.
  bool has_moved(const CaseVerdict& judged) {
    if (judged.verdict == Verdict::pass) return false;
    // A live `check` measures its own processes, which may pass a close call.
    const bool check_may_pass = judged.open || (options_.live && !options_.proposal);
    const bool in_doubt = judged.verdict == Verdict::inconclusive ||
                          (judged.verdict == Verdict::regression && judged.close && check_may_pass);
    if (!in_doubt || !options_.reason.empty()) return true;
    warn(judged.name +
         " is not clearly past its tolerance and keeps its figure; --reason lowers it");
    return false;
  }

  [[nodiscard]] Expectation steadied_line(const CaseHistory& history,
                                          const Expectation& fresh) const {
    // A changed kernel may draw other power, so only the clock beside it speaks for the machine.
    Expectation old = evidence_.line_of(history);
    if (old.beside_mhz > 0) old.clock_mhz = 0;
    std::vector<MachineRange> ranges;
    ranges.reserve(history.observations.size());
    for (const Observation& seen : history.observations) {
      ranges.push_back(renew_all_ ? MachineRange{} : evidence_.range(seen, old));
    }
    return steadied(fresh, median_over(ranges, &MachineRange::likely),
                    median_over(ranges, &MachineRange::clock));
  }

  // One process is too little to move a control or a reference.
  [[nodiscard]] bool moved_for_good(const CaseHistory& history) const {
    const std::size_t outliers = evidence_.outliers_in(history);
    return outliers >= 2 && is_majority(outliers, history.observations.size());
  }

  void update_control(const CaseHistory& history) {
    const std::string& name = history.first->name;
    if (result_.baseline.controls.contains(name) && !moved_for_good(history)) return;
    result_.baseline.controls[name] =
        as_control(steadied_line(history, as_line(fresh_.controls.at(name))));
    reason_for_file_ = true;
  }

  void update_case(const CaseHistory& history) {
    const CaseResult& measured = *history.first;
    Expectation line = steadied_line(history, fresh_.cases.at(measured.name));
    if (old_.cases.contains(measured.name)) {
      const Expectation& old = old_.cases.at(measured.name);
      if (!must_renew(old) && !has_moved(judge_case(evidence_, history))) {
        return keep_figure(measured, line, moved_for_good(history));
      }
      const bool by_hand =
          std::abs(old.tolerance - std::max(least_tolerance(measured.bound, {}), old.noise)) > 1e-9;
      if (by_hand ||
          (history.observations.size() < policy::runs_for_noise && old.noise > line.noise)) {
        line.noise = old.noise;
        line.tolerance = old.tolerance;
      }
      line.reason = old.reason;
    }
    if (!renew_all_ && evidence_.on_other_card(line))
      line.card = estimates_.runs.front().device.uuid;
    if (!options_.reason.empty() && !must_renew(line)) line.reason = options_.reason;
    reason_for_file_ |= must_renew(line);
    if (line.noise > policy::wide_tolerance) {
      warn(fmt::format("{} is noisy: its tolerance is {}, past 10%", measured.name,
                       percent_text(line.tolerance)));
    }
    result_.baseline.cases[measured.name] = line;
  }

  // The kernel's own figure stays, so that its small losses still add up.
  void keep_figure(const CaseResult& measured, const Expectation& fresh, bool reference_moved) {
    Expectation& line = result_.baseline.cases.at(measured.name);
    const Expectation before = line;
    line.sweep = fresh.sweep;
    if (reference_moved || line.reference != fresh.reference) {
      line.reference = fresh.reference;
      line.reference_us = fresh.reference_us;
      line.reference_noise = fresh.reference_noise;
      if (line.work > 0) line.beside_mhz = fresh.beside_mhz;
      line.percent_of_reference =
          round_to_four_digits(100 * line.reference_us / convert(measured, line.unit, line.figure));
    }
    if (line != before && !options_.reason.empty()) line.reason = options_.reason;
  }

  bool remove_cases() {
    bool any = false;
    for (const auto& [name, line] : old_.cases) {
      const bool selected = options_.filter.matches(name);
      if (selected ? fresh_.cases.contains(name) : !must_renew(line)) continue;
      result_.baseline.cases.erase(name);
      warn(name + " was not measured, and its line is removed");
      any = true;
    }
    reason_for_file_ |= any;
    return any;
  }

  void update_header() {
    Baseline& baseline = result_.baseline;
    const Run& run = estimates_.runs.front();
    baseline.device_name = fresh_.device_name;
    if (!fresh_.arch.empty()) baseline.arch = fresh_.arch;
    if (reason_for_file_ && !options_.reason.empty()) baseline.reason = options_.reason;
    Recorded& recorded = baseline.recorded;
    recorded.date = run.date.substr(0, 10);
    recorded.commit = run.build.commit;
    // The lines that stay are still those of the first card.
    if (renew_all_) recorded.card = run.device.uuid;
    recorded.method = run.method;
    recorded.runs = static_cast<int>(estimates_.runs.size());

    const std::set<std::string> references = references_in(baseline);
    const std::set<std::string> measured = references_in(fresh_);
    for (const std::string& reference : references_in(old_)) {
      if (!references.contains(reference)) recorded.software.erase(reference);
    }
    for (const std::string& reference : references) {
      std::string& version = recorded.software[reference];
      if (measured.contains(reference)) version = version_in(fresh_.recorded.software, reference);
    }
    for (const char* tool : {"cuda", "driver", "nvcc"}) {
      const std::string version = version_in(fresh_.recorded.software, tool);
      if (!version.empty()) recorded.software[tool] = version;
    }
    if (estimates_.runs.size() < policy::runs_for_noise && !options_.proposal) {
      warn("fewer than three runs say little about noise, so the tolerances may be too tight");
    }
  }

  const RecordOptions& options_;
  const Estimates estimates_;
  const Baseline fresh_;
  const Baseline old_;
  const Evidence evidence_;
  Recording result_;
  std::string renewal_;  // why lines are rewritten whether or not they moved
  bool renew_all_ = false;
  std::set<std::string> new_versions_;
  bool reason_for_file_ = false;  // something changed that no line's reason would cover
};

}  // namespace

Recording record(const std::vector<Run>& runs, const Baseline& old, const RecordOptions& options) {
  refuse_unfit(runs, old, options);
  return Recorder(runs, old, options).record();
}

}  // namespace kernelgate::gate
