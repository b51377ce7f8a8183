#include "gate/fit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "gate/machine.hpp"
#include "gate/policy.hpp"

namespace kernelgate::gate {
namespace {

// One timing in each run that has it, as it would have been on the baseline's machine.
class Series {
 public:
  void add(const Estimate& time, const MachineRange& machine) {
    us_.push_back(time.us / (machine.clock * machine.rest));
    clocks_.push_back(time.clock_mhz * machine.clock);
    jitters_.push_back(time.jitter_us / time.us);
    doubt_ = std::max(doubt_, std::max(time.unseen_us, time.error_us) / time.us);
  }
  [[nodiscard]] bool empty() const { return us_.empty(); }
  [[nodiscard]] double us() const { return median(us_); }
  [[nodiscard]] double clock_mhz() const { return median(clocks_); }
  [[nodiscard]] double noise() const { return policy::sigmas * relative_deviation(us_); }
  [[nodiscard]] double jitter() const { return median(jitters_); }
  [[nodiscard]] double doubt() const { return doubt_; }
  [[nodiscard]] std::string extremes() const {
    const auto [fastest, slowest] = std::ranges::minmax(us_);
    return fmt::format("it takes from {} to {} us", four_digits(fastest), four_digits(slowest));
  }

 private:
  std::vector<double> us_;
  std::vector<double> clocks_;
  std::vector<double> jitters_;
  double doubt_ = 0;
};

struct CaseSeries {
  const CaseResult* measured;
  Series kernel;
  Series reference;
};

// Up to a tenth of a percent, and zero where `usual` covers it.
double stated(double noise, double usual) {
  return noise <= usual ? 0
                        : std::ceil(1000 * std::min(noise, policy::widest_tolerance)) / 10 / 100;
}

// Without evidence, each timing is taken as it was measured.
Fit fit_to(const Estimates& estimates, const Evidence* evidence, std::optional<double> tolerance) {
  const std::vector<Run>& runs = estimates.runs;
  Fit fit{.baseline = {.device_name = runs.front().device.name,
                       .arch = runs.front().device.arch,
                       .recorded = {.method = runs.front().method}}};
  std::map<std::string, Series> controls;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    fit.baseline.recorded.software.insert(runs[i].software.begin(), runs[i].software.end());
    for (std::size_t j = 0; j < runs[i].controls.size(); ++j) {
      const Control& control = runs[i].controls[j];
      if (control.bound == Bound::host) continue;
      const Estimate& time = estimates.controls[i][j];
      controls[control.name].add(
          time, evidence ? evidence->control_range(i, control, time) : MachineRange{});
    }
  }
  std::vector<CaseSeries> cases;
  for (const CaseHistory& history : estimates.cases) {
    CaseSeries series{history.first};
    for (const Observation& seen : history.observations) {
      if (seen.disturbed || history.wrong) continue;
      const MachineRange machine =
          evidence ? evidence->range(seen, evidence->baseline.cases.at(history.first->name))
                   : MachineRange{};
      series.kernel.add(seen.kernel, machine);
      const Estimate idle{.us = 1, .clock_mhz = seen.measured->idle_clock_mhz.value_or(0)};
      series.reference.add(seen.reference.us > 0 ? seen.reference : idle, machine);
    }
    if (!series.kernel.empty()) cases.push_back(std::move(series));
  }

  // Runs without controls come from other timers, whose jitter is not known.
  const auto jitter = [&](const Series& series) { return controls.empty() ? 0 : series.jitter(); };
  // A few runs understate some timings' noise, so none counts as quieter than is typical of those
  // that are long enough to tell. Memory-bound and compute-bound ones differ in that.
  std::map<Bound, std::vector<double>> noises;
  for (const CaseSeries& series : cases) {
    if (jitter(series.kernel) <= policy::default_tolerance)
      noises[series.measured->bound].push_back(series.kernel.noise());
  }
  std::map<Bound, double> typical;
  for (const auto& [bound, all] : noises) {
    if (bound != Bound::host && all.size() >= policy::typical_cases)
      typical[bound] = policy::typical_noise * median(all);
  }
  const auto noise_of = [&](const Series& series, Bound bound) {
    return std::max({series.noise(), jitter(series), typical[bound], series.doubt()});
  };
  // An outlier voids runs, so its limit is wider than a tolerance.
  const auto outlier_limit = [&](const Series& series, Bound bound) {
    return stated(policy::outlier_tolerances * noise_of(series, bound), policy::agreement);
  };

  for (const auto& [name, series] : controls) {
    fit.baseline.controls[name] = {series.us(), outlier_limit(series, Bound::compute),
                                   series.clock_mhz()};
  }
  for (const auto& [measured, kernel, reference] : cases) {
    const Bound bound = measured->bound;
    const double least = least_tolerance(bound, tolerance);
    Expectation& line = fit.baseline.cases[measured->name] = {
        .unit = unit_of(*measured),
        .reference = measured->reference,
        .clock_mhz = kernel.clock_mhz(),
        .beside_mhz = bound == Bound::host ? 0 : reference.clock_mhz(),
        .noise = stated(noise_of(kernel, bound), least),
        .sweep = measured->sweep};
    line.figure = convert(*measured, line.unit, kernel.us());
    line.work = work_in(*measured, line.unit);
    line.tolerance = std::max(least, line.noise);
    if (!line.reference.empty()) {
      line.reference_us = reference.us();
      line.percent_of_reference = 100 * line.reference_us / kernel.us();
      if (bound != Bound::host) line.reference_noise = outlier_limit(reference, bound);
    }
    if (bound != Bound::host &&
        kernel.noise() > std::max(policy::disagreeing_noise, policy::sigmas * jitter(kernel))) {
      fit.disagreeing_cases[measured->name] = kernel.extremes();
    }
  }
  return fit;
}

}  // namespace

double least_tolerance(Bound bound, std::optional<double> asked) {
  return std::max(asked.value_or(policy::default_tolerance),
                  bound == Bound::host ? policy::host_tolerance : 0);
}

Fit fit_baseline(const Estimates& estimates, std::optional<double> tolerance) {
  // What the machine explains is no noise, since verdicts allow for it. The judge says how much
  // that is, against a first fit.
  const Baseline first = fit_to(estimates, nullptr, tolerance).baseline;
  const Evidence against_first(estimates, first);
  Fit fit = fit_to(estimates, &against_first, tolerance);

  const Evidence evidence(estimates, fit.baseline);
  for (std::size_t i = 0; i < evidence.states.size(); ++i) {
    const MachineState& state = evidence.states[i];
    if (!state.disturbance.empty()) fit.disagreeing_runs[i] = state.disturbance;
    for (const Bound bound : {Bound::compute, Bound::memory}) {
      const double apart = std::abs(state.shift(bound).factor.value_or(1) - 1);
      if (apart <= policy::disagreeing_shift) continue;
      fit.disagreeing_runs.try_emplace(
          i, fmt::format(
                 "the {}-bound controls and references lie {:.0f}% from those of the middle run",
                 name_of(bound), 100 * apart));
    }
  }
  return fit;
}

std::vector<std::size_t> disturbed_runs(const std::vector<Run>& runs) {
  std::vector<std::size_t> disturbed;
  std::vector<std::size_t> others;
  std::vector<Run> rest;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const bool seen = !neighbour_in(runs[i]).empty() ||
                      std::ranges::any_of(runs[i].cases, &CaseResult::disturbed);
    (seen ? disturbed : others).push_back(i);
    if (!seen) rest.push_back(runs[i]);
  }
  if (rest.empty()) return disturbed;
  for (const auto& [i, cause] : fit_baseline(Estimates(rest), {}).disagreeing_runs)
    disturbed.push_back(others[i]);
  std::ranges::sort(disturbed);
  return disturbed;
}

}  // namespace kernelgate::gate
