#include "gate/record.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "gate/record_refusals.hpp"
#include "gate/trial.hpp"
#include "io/error.hpp"

namespace kernelgate::gate {
namespace {

constexpr double wide_tolerance = 0.10;
constexpr std::size_t runs_for_noise = 3;

// As it would have measured on the machine of the old lines, whose times were `shift` times less.
Expectation steadied(Expectation line, double shift) {
  line.figure =
      round_to_four_digits(line.unit == Unit::us ? line.figure / shift : line.figure * shift);
  line.percent_of_reference = round_to_four_digits(line.percent_of_reference);
  line.reference_us = round_to_four_digits(line.reference_us / shift);
  line.clock_mhz = round_to_four_digits(line.clock_mhz * shift);
  return line;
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
      : old_(old),
        options_(options),
        fresh_(survey_or_refuse(runs, old, options).baseline),
        trial_(runs, old),
        result_{.baseline = old} {}

  Recording record() {
    choose_what_to_renew();
    bool any = false;
    for (const Evidence& evidence : gather(trial_.runs())) {
      const std::string& name = evidence.first->name;
      if (!options_.filter.matches(name) || !fresh_.cases.contains(name)) continue;
      any = true;
      update_case(evidence);
    }
    any |= remove_cases() && !options_.filter.globs.empty();
    if (!any) refuse_nothing_matched(options_.filter);
    update_controls();
    if (result_.baseline != old_ || !renewal_.empty()) update_header();
    return std::move(result_);
  }

 private:
  void warn(std::string warning) { result_.warnings.push_back(std::move(warning)); }

  void choose_what_to_renew() {
    if (old_.cases.empty()) {
      renew_all_ = true;
      return;
    }
    const bool filtered = !options_.filter.globs.empty();
    renewal_ = options_.renew ? "--renew was given" : trial_.mismatch();
    if (const std::string cause = trial_.disturbance(); renewal_.empty() && !cause.empty()) {
      if (options_.live || options_.proposal || filtered) {
        throw io::Error(fmt::format("nothing was recorded: the machine is disturbed: {}. If it has "
                                    "changed for good, record every case with --renew",
                                    cause),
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
      throw io::Error("nothing was recorded: " + renewal_ +
                      ", so the lines must be renewed together; record without --filter");
    }
  }

  [[nodiscard]] bool must_renew(const Expectation& line) const {
    return renew_all_ || new_versions_.contains(line.reference);
  }

  [[nodiscard]] double shift(Bound bound) const {
    return renew_all_ ? 1 : trial_.shift(bound).value_or(1);
  }

  // Were a loss at the tolerance's very edge written down, then noise would let `check` pass it and
  // `record` take it, and so one such loss after another.
  bool has_moved(const std::string& name, const Votes& votes, double tolerance) {
    if (votes.carry(votes.faster)) return true;
    if (votes.slower == 0 || 2 * votes.slower < votes.quiet) return false;
    if (!options_.reason.empty() || votes.change < -close_call_tolerances * tolerance) return true;
    // A live `check` measures its own processes, and passes a close call if one of three does.
    const bool check_may_pass = options_.live && !options_.proposal;
    if (votes.slower == votes.quiet && !check_may_pass) return true;
    warn(name + " is only just past its tolerance and keeps its figure; --reason lowers it");
    return false;
  }

  void update_case(const Evidence& evidence) {
    const CaseResult& measured = *evidence.first;
    Expectation line = steadied(fresh_.cases.at(measured.name), shift(measured.bound));
    if (const auto found = old_.cases.find(measured.name); found != old_.cases.end()) {
      const Expectation& old = found->second;
      if (!must_renew(old) && can_express(measured, old.unit)) {
        const Votes votes = trial_.vote(evidence, old);
        if (!has_moved(measured.name, votes, trial_.tolerance(old, measured))) {
          const bool strayed = votes.stray_reference >= 2 && votes.carry(votes.stray_reference);
          if (line.reference != old.reference || strayed) {
            update_reference(measured, line);
          }
          return;
        }
      }
      const double automatic = std::max(least_tolerance(measured.bound), old.noise);
      const bool by_hand = std::abs(old.tolerance - automatic) > 1e-9;
      if (by_hand || (evidence.sightings.size() < runs_for_noise && old.noise > line.noise)) {
        line.noise = old.noise;
        line.tolerance = old.tolerance;
      }
      line.reason = old.reason;
    }
    if (!renew_all_ && trial_.on_sibling_card(line)) line.card = trial_.runs().front().device.uuid;
    if (!options_.reason.empty() && !must_renew(line)) line.reason = options_.reason;
    reason_for_file_ |= must_renew(line);
    if (line.noise > wide_tolerance) {
      warn(fmt::format("{} is noisy: its tolerance is {}, past 10%", measured.name,
                       percent_text(line.tolerance)));
    }
    result_.baseline.cases[measured.name] = line;
  }

  // The kernel's own figure stays, so that its small losses still add up.
  void update_reference(const CaseResult& measured, const Expectation& fresh) {
    Expectation& line = result_.baseline.cases.at(measured.name);
    line.reference = fresh.reference;
    line.reference_us = fresh.reference_us;
    line.reference_noise = fresh.reference_noise;
    line.percent_of_reference =
        round_to_four_digits(100 * line.reference_us / convert(measured, line.unit, line.figure));
    if (!options_.reason.empty()) line.reason = options_.reason;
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

  void update_controls() {
    if (renew_all_) result_.baseline.controls.clear();
    std::map<std::string, std::size_t> strayed;
    std::map<std::string, Bound> bounds;
    for (std::size_t i = 0; i < trial_.runs().size(); ++i) {
      for (const std::string& name : trial_.states()[i].stray_controls) ++strayed[name];
      for (const Control& control : trial_.runs()[i].controls) bounds[control.name] = control.bound;
    }
    // One process is too little to move a yardstick.
    const std::size_t most = std::max<std::size_t>(2, trial_.runs().size() / 2 + 1);
    for (const auto& [name, control] : fresh_.controls) {
      if (result_.baseline.controls.contains(name) && strayed[name] < most) continue;
      result_.baseline.controls[name] = {round_to_four_digits(control.us / shift(bounds[name])),
                                         control.noise};
      reason_for_file_ = true;
    }
  }

  void update_header() {
    Baseline& baseline = result_.baseline;
    const Run& run = trial_.runs().front();
    baseline.device_name = fresh_.device_name;
    if (!fresh_.arch.empty()) baseline.arch = fresh_.arch;
    if (reason_for_file_ && !options_.reason.empty()) baseline.reason = options_.reason;
    Recorded& recorded = baseline.recorded;
    recorded.date = (options_.date.empty() ? run.date : options_.date).substr(0, 10);
    recorded.commit = options_.commit.empty() ? run.build.commit : options_.commit;
    // The lines that stay are still those of the first card.
    if (renew_all_) recorded.card = run.device.uuid;
    recorded.method = run.method;
    recorded.runs = static_cast<int>(trial_.runs().size());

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
    if (trial_.runs().size() < runs_for_noise && !options_.proposal) {
      warn("fewer than three runs say little about noise, so the tolerances may be too tight");
    }
  }

  const Baseline& old_;
  const RecordOptions& options_;
  const Baseline fresh_;
  const Trial trial_;
  Recording result_;
  std::string renewal_;  // why lines are rewritten whether or not they moved
  bool renew_all_ = false;
  std::set<std::string> new_versions_;
  bool reason_for_file_ = false;  // something changed that no line's reason would cover
};

}  // namespace

Recording record(const std::vector<Run>& runs, const Baseline& old, const RecordOptions& options) {
  return Recorder(runs, old, options).record();
}

}  // namespace kernelgate::gate
