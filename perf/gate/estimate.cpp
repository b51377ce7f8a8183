#include "gate/estimate.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

#include "gate/policy.hpp"

namespace kernelgate::gate {
namespace {

double mean_of(const std::vector<double>& values) {
  return values.empty()
             ? 0
             : std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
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

// Even the faster samples of a long launch hold a display's time.
double unseen_time(double us, double fast_us, const Machine& machine) {
  const double share = machine.stolen.value_or(0);
  const double gap_us = machine.longest_gap_us.value_or(share * policy::longest_frame_us);
  if (share <= 0 || gap_us <= 0) return 0;
  const double frame_us = std::min(gap_us / share, policy::longest_frame_us);
  const bool interrupted = fast_us >= policy::interrupted_frames * frame_us;
  const double frames =
      interrupted ? std::ceil(policy::probe_understates * share * fast_us / gap_us) : 0;
  const double taken = frames * gap_us * (1 + policy::resuming_share);
  return std::clamp(us - fast_us + taken, 0.0, us / 2);
}

// A placement's time is the mean of its usual samples: unlike their median, that does not jump by a
// step of the timer. The placements all count alike, so that a loss on some of them shows.
Estimate estimate(const std::vector<double>& us, const Conditions& conditions,
                  std::vector<double> placement_samples, const Machine& machine) {
  if (us.empty()) return {};
  if (placement_samples.empty()) placement_samples = {static_cast<double>(us.size())};
  const auto at = [](const std::vector<double>& list, std::size_t i) {
    return list.empty() ? 0 : list[i];
  };
  std::vector<double> sorted = us;
  std::ranges::sort(sorted);
  const double step = timer_step(sorted);

  Estimate result{.stolen_us = mean_of(conditions.stolen_us)};
  std::vector<double> deviations;
  double cycles = 0;
  std::size_t end = 0;
  for (const double count : placement_samples) {
    std::vector<std::size_t> chosen(static_cast<std::size_t>(count));
    std::iota(chosen.begin(), chosen.end(), end);
    end += chosen.size();
    // Less its stolen time, an interrupted sample is still a little long.
    const auto interrupted = [&](std::size_t i) { return at(conditions.stolen_us, i) > 0; };
    if (std::ssize(chosen) - std::ranges::count_if(chosen, interrupted) >= 2)
      std::erase_if(chosen, interrupted);
    const double middle = median_over(chosen, [&](std::size_t i) { return us[i]; });
    const auto distance = [&](std::size_t i) { return std::abs(us[i] - middle); };
    deviations.push_back(median_over(chosen, distance));
    const double usual =
        std::max(policy::usual_deviations * deviations.back(), policy::usual_steps * step);
    std::erase_if(chosen, [&](std::size_t i) { return distance(i) > usual; });

    const double weight = 1 / static_cast<double>(chosen.size() * placement_samples.size());
    double sum = 0;
    for (const std::size_t i : chosen) {
      sum += us[i] - middle;
      cycles += weight * us[i] * at(conditions.clock_mhz, i);
      result.resuming_us += weight * policy::resuming_share * at(conditions.stolen_us, i);
    }
    result.placement_us.push_back(middle + sum / static_cast<double>(chosen.size()));
  }
  result.us = mean_of(result.placement_us);
  result.clock_mhz = cycles / result.us;
  // Half of all normal samples lie within 0.6745 deviations. Rounding scatters by up to half a
  // step.
  const double deviation = std::max(median(deviations) / 0.6745, step / 2);
  result.error_us = policy::sigmas * deviation / std::sqrt(us.size());
  result.jitter_us =
      policy::step_jitter * step +
      std::min(policy::least_jitter_us + policy::jitter_share * result.us, policy::most_jitter_us);
  if (conditions.stolen_us.empty())
    result.unseen_us = unseen_time(result.us, sorted[sorted.size() / 4], machine);
  return result;
}

// The first release scaled its samples as if no placement were over 5% slower than the middle one,
// and left the slowest out. This gives the factor that puts the rest of the loss back.
double levelled_away(std::vector<double> placement_us) {
  if (placement_us.size() < 2) return 1;
  std::ranges::sort(placement_us);
  const double most = 1.05 * placement_us[(placement_us.size() - 1) / 2];
  placement_us.pop_back();
  const double measured = mean_of(placement_us);
  for (double& us : placement_us) us = std::min(us, most);
  return measured / mean_of(placement_us);
}

}  // namespace

Observation observe(const CaseResult& measured, const Machine& machine) {
  Observation seen{
      0, &measured,
      estimate(measured.kernel_us, measured.kernel_conditions, measured.placement_samples, machine),
      estimate(measured.reference_us, measured.reference_conditions, measured.placement_samples,
               machine)};
  if (seen.kernel.clock_mhz == 0) seen.kernel.clock_mhz = measured.clock_mhz.value_or(0);
  seen.disturbed = measured.disturbed;
  if (measured.placement_samples.empty() && !measured.placement_us.empty()) {
    // The first release took a display for a neighbour, and marked every case.
    if (machine.stolen.value_or(0) > policy::first_busy_share) seen.disturbed = false;
    const double restored = seen.kernel.us * (levelled_away(measured.placement_us) - 1);
    seen.kernel.us += restored;
    if (machine.stolen.value_or(0) > 0) seen.kernel.unseen_us += restored;
  }
  return seen;
}

Estimates::Estimates(const std::vector<Run>& all) : runs(all), controls(all.size()) {
  std::unordered_map<std::string_view, std::size_t> positions;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    for (const Control& control : runs[i].controls) {
      Estimate& time =
          controls[i].emplace_back(estimate(control.us, control.conditions, {}, runs[i].machine));
      if (time.clock_mhz == 0) time.clock_mhz = runs[i].machine.clock_mhz.value_or(0);
    }
    for (const CaseResult& measured : runs[i].cases) {
      const auto [position, fresh] = positions.emplace(measured.name, cases.size());
      if (fresh) cases.push_back({.first = &measured});
      CaseHistory& history = cases[position->second];
      if (measured.status == Status::wrong && !history.wrong) history.wrong = &measured;
      if (measured.status != Status::ok || measured.kernel_us.empty()) continue;
      if (history.observations.empty()) history.first = &measured;
      history.observations.emplace_back(observe(measured, runs[i].machine)).run = i;
    }
  }
}

std::optional<Figures> estimated_figures(const CaseResult& measured, const Device& device) {
  if (measured.status != Status::ok || measured.kernel_us.empty()) return std::nullopt;
  const Observation seen = observe(measured);
  return figures_of(measured, device, seen.kernel.us, seen.reference.us);
}

void summarise(Run& run) {
  const auto to_ns = [](double us) { return std::max(std::round(1e3 * us), 1.0) / 1e3; };
  for (CaseResult& measured : run.cases) {
    if (measured.placement_samples.empty()) continue;
    const Observation seen = observe(measured);
    measured.estimate_us = to_ns(seen.kernel.us);
    if (seen.reference.us > 0) measured.reference_estimate_us = to_ns(seen.reference.us);
    if (seen.kernel.clock_mhz > 0) measured.clock_mhz = std::round(seen.kernel.clock_mhz);
    measured.placement_us = seen.kernel.placement_us;
    for (double& us : measured.placement_us) us = to_ns(us);
  }
}

}  // namespace kernelgate::gate
