#include "gate/estimate.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "gate/policy.hpp"

namespace kernelgate::gate {
namespace {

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
  const double frame_us =
      std::min(std::min(gap_us, policy::usual_frame_cost_us) / share, policy::longest_frame_us);
  const bool interrupted = fast_us >= policy::interrupted_frames * frame_us;
  const double frames =
      interrupted ? std::ceil(policy::probe_understates * share * fast_us / gap_us) : 0;
  const double taken = frames * gap_us * (1 + policy::resuming_share);
  return std::clamp(us - fast_us + taken, 0.0, us / 2);
}

// A placement's time is the mean of its usual samples: unlike their median, that does not jump by a
// step of the timer. The placements all count alike, so that a loss on some of them shows.
Estimate estimate(const std::vector<double>& us, const Conditions& conditions,
                  std::vector<double> counts, const Machine& machine) {
  if (us.empty()) return {};
  if (counts.empty()) counts = {static_cast<double>(us.size())};
  const auto at = [](const auto& list, std::size_t i) { return list.empty() ? 0 : list[i]; };
  std::vector<double> sorted = us;
  std::ranges::sort(sorted);
  const double step = timer_step(sorted);

  Estimate result{.stolen_us = mean(conditions.stolen_us)};
  std::vector<double> deviations;
  double cycles = 0;
  std::size_t end = 0;
  for (const double count : counts) {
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

    const double weight = 1 / static_cast<double>(chosen.size() * counts.size());
    double sum = 0;
    for (const std::size_t i : chosen) {
      sum += us[i] - middle;
      cycles += weight * us[i] * at(conditions.clock_mhz, i);
      result.resuming_us += weight * policy::resuming_share * at(conditions.stolen_us, i);
    }
    result.placement_us.push_back(middle + sum / static_cast<double>(chosen.size()));
  }
  result.us = mean(result.placement_us);
  result.resuming_us = std::min(result.resuming_us, result.us / 4);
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

}  // namespace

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
  return seen;
}

Estimates::Estimates(const std::vector<Run>& all) : runs(all) {
  std::map<std::pair<bool, std::string_view>, std::size_t> positions;
  const auto add = [&](const CaseResult& measured, bool control, std::size_t run) {
    const auto position =
        positions.try_emplace({control, measured.name}, cases.size()).first->second;
    if (position == cases.size()) cases.push_back({.first = &measured, .control = control});
    CaseHistory& history = cases[position];
    if (measured.status == Status::wrong && !history.wrong) history.wrong = &measured;
    if (measured.status == Status::inconclusive) history.stalled = &measured;
    if (measured.status != Status::ok || measured.kernel_us.empty()) return;
    if (history.observations.empty()) history.first = &measured;
    history.observations.emplace_back(observe(measured, runs[run].machine)).run = run;
  };
  for (std::size_t i = 0; i < runs.size(); ++i) {
    for (const CaseResult& measured : runs[i].cases) add(measured, false, i);
    for (const Control& control : runs[i].controls)
      add(controls.emplace_back(as_case(control, runs[i].machine)), true, i);
  }
}

std::optional<Figures> estimated_figures(const CaseResult& measured, const Device& device) {
  if (measured.status != Status::ok || measured.kernel_us.empty()) return std::nullopt;
  const Observation seen = observe(measured);
  return figures_of(measured, device, seen.kernel.us, seen.reference.us);
}

}  // namespace kernelgate::gate
