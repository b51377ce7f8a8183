// The baseline that some runs give by themselves.
#include <fmt/format.h>

#include <cmath>

#include "gate/policy.hpp"
#include "gate/record.hpp"

namespace kernelgate::gate {
namespace {

// One timing over several runs, as it would have been on the machine of the middle one.
struct Series {
  std::vector<double> us;
  std::vector<double> clock_mhz;
  double jitter = 0;  // both are shares of the time
  double doubt = 0;

  void add(const Estimate& time, double mhz, const MachineRange& machine, bool has_jitter) {
    us.push_back(time.us / machine.likely);
    clock_mhz.push_back(mhz * machine.clock);
    if (time.us == 0) return;
    if (has_jitter) jitter = std::max(jitter, time.jitter_us / time.us);
    doubt = std::max({doubt, time.unseen_us / time.us, time.error_us / time.us});
  }
  [[nodiscard]] double spread() const { return policy::sigmas * relative_deviation(us); }
};

// Up to a tenth of a percent, and zero where `usual` covers it.
double stated(double noise, double usual) {
  return noise <= usual ? 0
                        : std::ceil(1000 * std::min(noise, policy::widest_tolerance)) / 10 / 100;
}

Fit fit_against(const Evidence& evidence, std::optional<double> tolerance) {
  const Estimates& estimates = evidence.estimates;
  // Runs without controls come from other timers, whose jitter is not known.
  const bool has_jitter = !estimates.controls.empty();
  std::vector<std::tuple<const CaseHistory*, Series, Series>> all;
  std::map<Bound, std::vector<double>> spreads;
  for (const CaseHistory& history : estimates.cases) {
    Series kernel;
    Series reference;
    for (const Observation& seen : history.observations) {
      if (seen.disturbed || history.wrong) continue;
      const MachineRange machine = evidence.range(seen, evidence.line_of(history));
      const double idle_mhz = seen.measured->idle_clock_mhz.value_or(0);
      kernel.add(seen.kernel, seen.kernel.clock_mhz, machine, has_jitter);
      reference.add(seen.reference, seen.reference.us > 0 ? seen.reference.clock_mhz : idle_mhz,
                    machine, has_jitter);
    }
    if (kernel.us.empty()) continue;
    const bool telling = !history.control && kernel.jitter <= policy::default_tolerance;
    if (telling) spreads[history.first->bound].push_back(kernel.spread());
    all.emplace_back(&history, kernel, reference);
  }
  std::map<Bound, double> typical;
  for (const auto& [bound, values] : spreads) {
    if (values.size() >= policy::typical_cases)
      typical[bound] = policy::typical_noise * median(values);
  }

  const Run& first = estimates.runs.front();
  Fit fit{{first.device.name, first.device.arch, {.method = first.method}}};
  fit.baseline.recorded.software = software_of(estimates.runs);
  for (const auto& [history, kernel, reference] : all) {
    const CaseResult& c = *history->first;
    const auto noise_of = [&](const Series& series) {
      return std::max({series.spread(), series.jitter, series.doubt, typical[c.bound]});
    };
    Expectation line{unit_of(c), convert(c, unit_of(c), median(kernel.us)), c.reference};
    line.reference_us = median(reference.us);
    line.percent_of_reference = 100 * line.reference_us / median(kernel.us);
    line.work = work_in(c, line.unit);
    line.noise = stated(noise_of(kernel), least_tolerance(c.bound, tolerance));
    line.tolerance = std::max(least_tolerance(c.bound, tolerance), line.noise);
    line.sweep = c.sweep;
    if (c.bound != Bound::host) {
      line.clock_mhz = median(kernel.clock_mhz);
      line.beside_mhz = median(reference.clock_mhz);
      const double limit = c.reference.empty() ? 0 : policy::outlier_noises * noise_of(reference);
      line.reference_noise = stated(limit, policy::agreement);
    }
    if (history->control) fit.baseline.controls[c.name] = as_control(line);
    if (!history->control) fit.baseline.cases[c.name] = line;
    const double most = std::max(policy::disagreeing_noise, policy::sigmas * kernel.jitter);
    if (history->control || c.bound == Bound::host ||
        std::max(kernel.spread(), typical[c.bound]) <= most)
      continue;
    const auto [fastest, slowest] = std::ranges::minmax(kernel.us);
    fit.disagreeing_cases[c.name] =
        fmt::format("it takes from {:.4g} to {:.4g} us", fastest, slowest);
  }
  return fit;
}

}  // namespace

double least_tolerance(Bound bound, std::optional<double> asked) {
  const double least = asked.value_or(policy::default_tolerance);
  return bound == Bound::host ? std::max(least, policy::host_tolerance) : least;
}

Fit fit_baseline(const Estimates& estimates, std::optional<double> tolerance) {
  // What the machine explains is no noise, since verdicts allow for it. The judge says how much
  // that is, against a first fit of the times as they were measured.
  const Baseline first = fit_against({estimates, {}}, tolerance).baseline;
  Fit fit = fit_against({estimates, first}, tolerance);
  const Evidence evidence(estimates, fit.baseline);
  for (std::size_t i = 0; i < evidence.states.size(); ++i) {
    const MachineState& state = evidence.states[i];
    for (const Shift& shift : {state.compute, state.memory}) {
      const double apart = std::abs(shift.factor.value_or(1) - 1);
      if (apart <= policy::disagreeing_shift) continue;
      fit.disagreeing_runs[i] =
          fmt::format("the machine is {:.0f}% from the middle run's", 100 * apart);
    }
    if (!state.disturbance.empty()) fit.disagreeing_runs[i] = state.disturbance;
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
  const Fit fit = fit_baseline(Estimates(rest), {});
  for (const auto& [i, cause] : fit.disagreeing_runs) disturbed.push_back(others[i]);
  std::ranges::sort(disturbed);
  return disturbed;
}

}  // namespace kernelgate::gate
