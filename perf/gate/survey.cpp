#include "gate/survey.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "gate/record.hpp"
#include "gate/trial.hpp"
#include "model/statistics.hpp"

namespace kernelgate::gate {
namespace {

// The worker's event timings differ by about this much between processes, which five processes
// need not show. Runs without controls come from other timers.
constexpr double event_jitter_us = 0.5;
// An unchanged kernel of 17 us lay 0.7 us from its own baseline on an H200.
constexpr double jitters_in_a_tolerance = 1.6;
constexpr double widest_noise = 0.9;
constexpr double disagreeing_noise = 0.3;

// Up to a tenth of a percent, and zero where `usual` covers it.
double stated_noise(double noise, double usual) {
  return noise <= usual ? 0 : std::ceil(1000 * std::min(noise, widest_noise)) / 10 / 100;
}

// One timing's median in each run that has it.
struct Series {
  Bound bound = Bound::compute;
  std::vector<std::size_t> runs;
  std::vector<double> us;
  std::vector<double> over_reference;  // of a host-bound case that has one

  void add(std::size_t run, double value) {
    runs.push_back(run);
    us.push_back(value);
  }

  // What the machine's shift explains is no noise, since verdicts allow for it.
  [[nodiscard]] double noise(const Trial& trial) const {
    std::vector<double> steadied = us;
    for (std::size_t i = 0; i < us.size(); ++i) {
      steadied[i] /= trial.states()[runs[i]].shift(bound).factor();
    }
    // A loss must show both on the clock and against the reference, so the steadier one counts.
    return over_reference.empty() ? spread(steadied)
                                  : std::min(spread(steadied), spread(over_reference));
  }
};

struct YardstickSeries {
  Series series;
  double* noise;  // in the baseline
};

void state_noise(const std::vector<YardstickSeries>& yardsticks, const Trial& trial,
                 double jitter_us) {
  std::vector<double> own;
  std::vector<double> of_long_ones;
  for (const auto& [series, noise] : yardsticks) {
    own.push_back(series.noise(trial));
    if (2 * jitter_us / median(series.us) <= stray_limit) of_long_ones.push_back(own.back());
  }
  // A few runs understate some yardsticks' noise. On a noisy card those would always be strays.
  const double of_card = of_long_ones.empty() ? 0 : 2 * median(of_long_ones);
  for (std::size_t i = 0; i < yardsticks.size(); ++i) {
    double& noise = *yardsticks[i].noise;
    noise = std::max(noise, stated_noise(std::max(own[i], of_card), stray_limit));
  }
}

// By chance, five runs lie close together for some cases even on a noisy card. So no case on the
// GPU counts as quieter than the median one, where there are enough to tell.
std::map<Bound, double> typical_noise(const std::map<std::string, Series>& kernels,
                                      const Trial& trial, double jitter_us) {
  constexpr std::size_t enough_cases = 5;
  // Without the farthest of five, the median estimate is under two thirds of the true deviation.
  constexpr double understatement = 1.5;
  std::map<Bound, std::vector<double>> noises;
  for (const auto& [name, series] : kernels) {
    const bool long_enough = jitter_us / median(series.us) <= least_tolerance(series.bound);
    if (series.bound != Bound::host && long_enough)
      noises[series.bound].push_back(series.noise(trial));
  }
  std::map<Bound, double> typical;
  for (const auto& [bound, values] : noises) {
    if (values.size() >= enough_cases) typical[bound] = understatement * median(values);
  }
  return typical;
}

// The SM clock under this kernel, where that is well below the card's clock without it; else zero.
double lowered_clock(const Evidence& evidence, const std::vector<Run>& runs) {
  // Ordinary kernels lower an H100's by up to 1%, and one on its tensor cores by over 20%.
  constexpr double lowered_share = 0.97;
  std::vector<double> clocks;
  std::vector<double> shares;
  for (const Sighting& sighting : evidence.sightings) {
    const double loaded = sighting.measured->clock_mhz.value_or(0);
    const double unloaded = runs[sighting.run].machine.clock_mhz.value_or(0);
    if (sighting.measured->disturbed || loaded <= 0 || unloaded <= 0) continue;
    clocks.push_back(loaded);
    shares.push_back(loaded / unloaded);
  }
  return !shares.empty() && median(shares) < lowered_share ? median(clocks) : 0;
}

}  // namespace

double least_tolerance(Bound bound) { return bound == Bound::host ? 0.25 : 0.02; }

Survey survey(const std::vector<Run>& runs) {
  Survey result{.baseline = {.device_name = runs.front().device.name,
                             .arch = runs.front().device.arch,
                             .recorded = {.method = runs.front().method}}};
  Baseline& baseline = result.baseline;
  std::map<std::string, Series> controls;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    baseline.recorded.software.insert(runs[i].software.begin(), runs[i].software.end());
    for (const Control& control : runs[i].controls) {
      if (control.us.empty() || control.bound == Bound::host) continue;
      controls[control.name].bound = control.bound;
      controls[control.name].add(i, median(control.us));
    }
  }
  const double jitter_us = controls.empty() ? 0 : event_jitter_us;
  const auto jitter_noise = [&](double us) {
    return stated_noise(2 * jitter_us / us, stray_limit);
  };

  std::vector<YardstickSeries> yardsticks;
  for (const auto& [name, series] : controls) {
    const double us = median(series.us);
    ControlTime& line = baseline.controls[name] = {us, jitter_noise(us)};
    yardsticks.push_back({series, &line.noise});
  }
  std::map<std::string, Series> kernels;
  for (const Evidence& evidence : gather(runs)) {
    const CaseResult& measured = *evidence.first;
    Series kernel{measured.bound};
    Series reference{measured.bound};
    for (const Sighting& sighting : evidence.sightings) {
      if (sighting.measured->disturbed) continue;
      kernel.add(sighting.run, sighting.us);
      if (sighting.reference_us <= 0) continue;
      reference.add(sighting.run, sighting.reference_us);
      if (measured.bound == Bound::host) {
        kernel.over_reference.push_back(sighting.us / sighting.reference_us);
      }
    }
    if (evidence.wrong || kernel.us.empty()) continue;
    Expectation& line = baseline.cases[measured.name];
    line.unit = unit_of(measured);
    line.figure = convert(measured, line.unit, median(kernel.us));
    if (measured.bound == Bound::compute) line.clock_mhz = lowered_clock(evidence, runs);
    if (!reference.us.empty()) {
      line.reference = measured.reference;
      line.reference_us = median(reference.us);
      line.percent_of_reference = 100 * line.reference_us / median(kernel.us);
      if (measured.bound != Bound::host) {
        line.reference_noise = jitter_noise(line.reference_us);
        yardsticks.push_back({std::move(reference), &line.reference_noise});
      }
    }
    kernels[measured.name] = std::move(kernel);
  }

  const Trial trial(runs, baseline);
  state_noise(yardsticks, trial, jitter_us);
  const std::map<Bound, double> typical = typical_noise(kernels, trial, jitter_us);
  for (const auto& [name, series] : kernels) {
    const double noise = series.noise(trial);
    const double of_card = typical.contains(series.bound) ? typical.at(series.bound) : 0;
    const double jitter = jitter_us / median(series.us);
    const double least = least_tolerance(series.bound);
    Expectation& line = baseline.cases[name];
    line.noise = stated_noise(std::max({noise, jitters_in_a_tolerance * jitter, of_card}), least);
    line.tolerance = std::max(least, line.noise);
    if (series.bound != Bound::host && noise > std::max(disagreeing_noise, 4 * jitter)) {
      const auto [fastest, slowest] = std::ranges::minmax(series.us);
      result.disagreements[name] =
          fmt::format("it takes from {} to {} us", four_digits(fastest), four_digits(slowest));
    }
  }
  return result;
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
  const Baseline baseline = survey(rest).baseline;
  for (std::size_t i = 0; i < rest.size(); ++i) {
    if (!assess_machine(rest[i], baseline).disturbance.empty()) disturbed.push_back(others[i]);
  }
  std::ranges::sort(disturbed);
  return disturbed;
}

}  // namespace kernelgate::gate
