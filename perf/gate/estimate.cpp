#include "gate/estimate.hpp"

#include <algorithm>
#include <cmath>

#include "gate/policy.hpp"
#include "model/thresholds.hpp"

namespace kernelgate::gate {
namespace {

struct Sample {
  double us;
  double clock_mhz;
  double stolen_us;
};
using Placement = std::vector<Sample>;

std::vector<Placement> placements_of(const std::vector<double>& us, const Conditions& conditions,
                                     const std::vector<double>& counts) {
  const auto at = [](const auto& list, std::size_t i) { return list.empty() ? 0 : list[i]; };
  std::vector<Placement> placements(1);
  for (std::size_t i = 0; i < us.size(); ++i) {
    const auto taken = static_cast<double>(placements.back().size());
    if (!counts.empty() && taken == counts[placements.size() - 1]) placements.emplace_back();
    placements.back().push_back({us[i], at(conditions.clock_mhz, i), at(conditions.stolen_us, i)});
  }
  return placements;
}

// Equal samples show that a timer counts in steps, and the nearest unequal ones how large.
double timer_step(const std::vector<double>& sorted) {
  double step = 2 * policy::coarsest_step_us;
  bool tied = false;
  for (std::size_t i = 1; i < sorted.size(); ++i) {
    const double distance = sorted[i] - sorted[i - 1];
    tied |= distance == 0;
    // Samples are stored to 1e-3 us, and events are floats, so equal ones can differ a little.
    if (distance > 3e-3) step = std::min(step, distance);
  }
  return tied && step <= policy::coarsest_step_us ? step : 0;
}

// Even without its stolen time an interrupted sample is a little long, so others are preferred.
void drop_interrupted(Placement& samples) {
  if (std::ranges::count(samples, 0.0, &Sample::stolen_us) >= 2)
    std::erase_if(samples, [](const Sample& sample) { return sample.stolen_us > 0; });
}

// Returns the median absolute deviation. A sample one step of the timer away is never an outlier.
double drop_outliers(Placement& samples, double step) {
  const double middle = median_over(samples, &Sample::us);
  const auto distance = [&](const Sample& sample) { return std::abs(sample.us - middle); };
  const double deviation = median_over(samples, distance);
  const auto is_outlier = [&](const Sample& sample) {
    const bool within_a_step = step > 0 && std::round(distance(sample) / step) <= 1;
    return distance(sample) > policy::outlier_deviations * deviation && !within_a_step;
  };
  std::erase_if(samples, is_outlier);
  return deviation;
}

// The most that a display can have added to `us`, where only the probe saw it. The faster samples
// of a short launch fell between two frames. Those of a long one hold frames too.
double unseen_time(double us, double fast_us, const Machine& machine) {
  const double share = machine.stolen.value_or(0);
  const double gap_us = machine.longest_gap_us.value_or(share * policy::longest_frame_us);
  if (share <= 0 || gap_us <= 0) return 0;
  const double frame_us = std::min(gap_us / share, policy::longest_frame_us);
  const bool interrupted = fast_us >= policy::interrupted_frames * frame_us;
  const double gaps = interrupted ? std::ceil(probe_understates * share * fast_us / gap_us) : 0;
  return std::clamp(us - fast_us + gaps * gap_us, 0.0, us / 2);
}

// The same for the samples of a loop, whose length is not known: each may hold frames.
double unseen_in_loop(double us, double fast_us, const Machine& machine) {
  const double share = probe_understates * machine.stolen.value_or(0);
  return share <= 0 ? 0 : std::clamp(us - fast_us + share * fast_us, 0.0, us / 2);
}

// A placement's time is a trimmed mean: unlike a median, that does not jump by a step of the timer.
// The placements all count alike, so that a loss on some of them shows.
Estimate estimate(const std::vector<double>& us, const Conditions& conditions,
                  const std::vector<double>& counts, const Machine& machine,
                  Figure time = Figure::cold) {
  if (us.empty()) return {};
  std::vector<double> sorted = us;
  std::ranges::sort(sorted);
  const bool warm = time == Figure::warm;
  const double step = warm ? 0 : timer_step(sorted);

  Estimate result{.stolen_us = mean(conditions.stolen_us)};
  std::vector<double> deviations;
  std::vector<double> cycles;
  std::vector<double> stolen_us;
  for (Placement& samples : placements_of(us, conditions, counts)) {
    drop_interrupted(samples);
    deviations.push_back(drop_outliers(samples, step));
    result.placement_us.push_back(mean_over(samples, &Sample::us));
    stolen_us.push_back(mean_over(samples, &Sample::stolen_us));
    cycles.push_back(mean_over(samples, [](const Sample& s) { return s.us * s.clock_mhz; }));
  }
  result.us = mean(result.placement_us);
  result.clock_mhz = mean(cycles) / result.us;
  result.resuming_us = policy::resuming_share * std::min(mean(stolen_us), result.us);
  // Half of all normal samples lie within 0.6745 deviations. Rounding scatters by half a step.
  result.deviation_us = std::max(median(deviations) / 0.6745, step / 2);
  result.error_us = policy::sigmas * result.deviation_us / std::sqrt(us.size());
  result.jitter_us =
      std::min(policy::least_jitter_us + policy::jitter_share * result.us, policy::most_jitter_us) +
      policy::step_jitter * step;
  if (conditions.stolen_us.empty())
    result.unseen_us =
        (warm ? unseen_in_loop : unseen_time)(result.us, sorted[sorted.size() / 4], machine);
  return result;
}

FigureValues other_values(const CaseResult& c, const Estimate& warm) {
  FigureValues values;
  if (warm.us > 0) values[Figure::warm] = warm.us;
  if (c.host_us) values[Figure::host] = *c.host_us;
  if (c.memory_bytes) values[Figure::memory] = *c.memory_bytes;
  if (c.error_eps) values[Figure::error] = *c.error_eps;
  if (c.repeatable) values[Figure::repeatable] = flag_value(*c.repeatable);
  if (c.capturable) values[Figure::capturable] = flag_value(*c.capturable);
  return values;
}

void subtract_from(std::vector<double>& us, Conditions& conditions, double idle_clock_mhz) {
  for (std::size_t i = 0; i < conditions.stolen_us.size(); ++i) {
    const double stolen_us = conditions.stolen_us[i];
    if (stolen_us == 0) continue;
    // To the nanosecond and the MHz, as the worker sends them.
    us[i] = std::max(std::round(1e3 * (us[i] - stolen_us)), 1.0) / 1e3;
    if (conditions.clock_mhz.empty()) continue;
    // The cycle counters run on through stolen time, at the clock of a card without this kernel.
    double& mhz = conditions.clock_mhz[i];
    const double excess_mhz =
        std::max(idle_clock_mhz - mhz, 0.0) * std::min(stolen_us / us[i], 1.0);
    mhz = std::max(std::round(mhz - excess_mhz), 1.0);
  }
}

}  // namespace

void subtract_stolen_time(CaseResult& measured) {
  const double idle_clock_mhz = measured.idle_clock_mhz.value_or(0);
  subtract_from(measured.kernel_us, measured.kernel_conditions, idle_clock_mhz);
  subtract_from(measured.reference_us, measured.reference_conditions, idle_clock_mhz);
  subtract_from(measured.warm_us, measured.warm_conditions, idle_clock_mhz);
}

void subtract_stolen_time(Control& control, double idle_clock_mhz) {
  subtract_from(control.us, control.conditions, idle_clock_mhz);
}

bool Estimate::may_hold_display() const { return unseen_us > policy::agreement * us; }

Observation observe(const CaseResult& c, const Machine& of_run) {
  // A display can wake after most of the run has seen none.
  const Machine machine = c.stolen > of_run.stolen ? Machine{c.stolen} : of_run;
  Observation seen{&c, estimate(c.kernel_us, c.kernel_conditions, c.placement_samples, machine),
                   estimate(c.reference_us, c.reference_conditions, c.placement_samples, machine),
                   c.disturbed};
  if (seen.kernel.clock_mhz == 0) seen.kernel.clock_mhz = c.clock_mhz.value_or(0);
  // As in nvbench's own comparison, two summaries within one deviation of each other are the same.
  seen.kernel.error_us = std::max(seen.kernel.error_us, c.deviation.value_or(0) * seen.kernel.us);
  if (c.deviation) seen.kernel.deviation_us = *c.deviation * seen.kernel.us;
  seen.warm =
      estimate(c.warm_us, c.warm_conditions, c.warm_placement_samples, machine, Figure::warm);
  seen.gap_us = estimate(c.gap_us, {}, {}, {}, Figure::warm).us;
  // Every gap between two operations has a jitter of its own, and they move together.
  const double operations = c.operations.value_or(1);
  seen.kernel.jitter_us =
      std::max(seen.kernel.jitter_us, policy::least_jitter_us * (operations - 1));
  seen.warm.jitter_us =
      seen.gap_us > 0
          ? policy::warm_jitter_us * operations + policy::warm_kernel_jitter_us * c.gaps.value_or(1)
          : std::max(seen.warm.jitter_us, policy::least_jitter_us * operations);
  seen.others = other_values(c, seen.warm);
  return seen;
}

std::vector<Observation> with_figure(std::vector<Observation> runs, Figure figure) {
  const std::size_t lacking =
      std::erase_if(runs, [&](const Observation& seen) { return !seen.others.contains(figure); });
  if (lacking >= runs.size()) runs.clear();
  return runs;
}

std::string why_not_capturable(const std::vector<Observation>& runs) {
  // Any one will do, but not one that depends on the order of the runs.
  std::string why;
  for (const Observation& seen : runs) why = std::max(why, seen.measured->not_capturable);
  return why;
}

Figures figures_over(const std::vector<Observation>& runs, const Device& device) {
  const CaseResult& first = *runs.front().measured;
  Figures figures =
      figures_of(first, device, median_over(runs, [](auto& seen) { return seen.kernel.us; }),
                 median_over(runs, [](auto& seen) { return seen.reference.us; }));
  if (first.kernel_us.size() > 1 || first.deviation)
    figures.noise =
        median_over(runs, [](auto& seen) { return seen.kernel.deviation_us; }) / figures.us;
  for (const FigureRow& row : other_figures) {
    const std::vector<double> values = values_over(
        with_figure(runs, row.figure), [&](auto& seen) { return seen.others.at(row.figure); });
    if (values.empty()) continue;
    figures.others[row.figure] =
        row.quantity == Quantity::flag ? std::ranges::max(values) : median(values);
  }
  figures.not_capturable = why_not_capturable(runs);
  std::vector<double> reference_bytes;
  for (const Observation& seen : runs) {
    if (const auto bytes = seen.measured->reference_memory_bytes) reference_bytes.push_back(*bytes);
  }
  if (!reference_bytes.empty())
    figures.reference_memory_bytes = rounded(Figure::memory, median(reference_bytes));
  return figures;
}

Estimates::Estimates(const std::vector<Run>& all) : runs(all) {
  const auto add = [&](const CaseResult& measured, bool control, std::size_t run) {
    const auto position =
        positions_.try_emplace({control, measured.name}, cases.size()).first->second;
    if (position == cases.size()) cases.push_back({.first = &measured, .control = control});
    CaseRuns& case_runs = cases[position];
    if (measured.status == Status::wrong && !case_runs.wrong) case_runs.wrong = &measured;
    if (measured.status == Status::inconclusive) case_runs.stalled = &measured;
    if (measured.status != Status::ok || measured.kernel_us.empty()) return;
    if (case_runs.observations.empty()) case_runs.first = &measured;
    case_runs.observations.emplace_back(observe(measured, runs[run].machine)).run = run;
  };
  for (std::size_t i = 0; i < runs.size(); ++i) {
    for (const CaseResult& measured : runs[i].cases) add(measured, false, i);
    for (const Control& control : runs[i].controls)
      add(controls.emplace_back(as_case(control, runs[i].machine)), true, i);
  }
}

const CaseRuns* Estimates::find(std::string_view name) const {
  const auto found = positions_.find({false, name});
  return found == positions_.end() ? nullptr : &cases[found->second];
}

std::optional<Figures> estimated_figures(const CaseResult& measured, const Device& device) {
  if (measured.status != Status::ok || measured.kernel_us.empty()) return std::nullopt;
  return figures_over({observe(measured)}, device);
}

}  // namespace kernelgate::gate
