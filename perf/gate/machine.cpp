#include "gate/machine.hpp"

#include <fmt/format.h>

#include <cmath>

#include "gate/policy.hpp"
#include "model/fingerprint.hpp"

namespace kernelgate::gate {
namespace {

// A timing that no change to a kernel can move: a control, or a case's reference.
struct Yardstick {
  const CaseResult* of;
  std::string work;  // those that time the same work have one vote between them
  double factor;
  double limit;      // past which it is an outlier
  double clock;      // zero where it is unknown
  double shift = 1;  // `factor`, less the clock where it is compute-bound
};
using Yardsticks = std::vector<Yardstick>;

double clock_factor(double recorded_mhz, double mhz, double otherwise) {
  return recorded_mhz > 0 && mhz > 0 ? recorded_mhz / mhz : otherwise;
}

double kernel_clock(const Observation& seen, const Expectation& line, double otherwise) {
  return clock_factor(line.clock_mhz, seen.kernel.clock_mhz, otherwise);
}

// By how much `factor` lies outside of the two, as a share.
double beyond(double factor, double one, double other) {
  return std::abs(factor / std::clamp(factor, std::min(one, other), std::max(one, other)) - 1);
}

// The median, but of two in the middle the one nearer to no change: their mean would let one
// outlier of two make the other look like one too.
Yardstick middle_of(Yardsticks all) {
  std::ranges::sort(all, {}, [](const Yardstick& y) { return std::tie(y.shift, y.of->name); });
  const Yardstick& low = all[(all.size() - 1) / 2];
  const Yardstick& high = all[all.size() / 2];
  return std::abs(low.shift - 1) <= std::abs(high.shift - 1) ? low : high;
}

void find_shift(Yardsticks votes, Bound bound, Shift& shift) {
  std::erase_if(votes, [&](const Yardstick& y) { return y.of->bound != bound; });
  if (votes.empty()) return;
  // Short timings jitter together, so they must not outvote the precise ones.
  const auto noisy = [](const Yardstick& y) { return y.limit > policy::agreement; };
  if (std::ssize(votes) - std::ranges::count_if(votes, noisy) >= 2) std::erase_if(votes, noisy);
  const double middle = middle_of(votes).shift;
  const auto agrees = [&](const Yardstick& y) { return std::abs(y.shift / middle - 1) <= y.limit; };
  // Alone, a late reference cannot be told from a slow machine.
  const bool late = votes.size() == 1 && middle - 1 > policy::unexplained_shift;
  shift = {late ? 1 : middle, votes.size() == 1};
  if (late || !is_majority(std::ranges::count_if(votes, agrees), votes.size())) {
    shift.missing = "too few of the controls and references agree to clear the machine";
  }
}

void assess(Yardsticks& all, MachineState& state) {
  Yardsticks votes = all;
  std::erase_if(votes, [](const Yardstick& y) { return y.clock == 0; });
  state.has_clock = !votes.empty();
  if (state.has_clock) state.clock = median_over(votes, &Yardstick::clock);
  std::map<std::string, Yardsticks> by_work;
  for (Yardstick& y : all) {
    if (y.clock == 0) y.clock = state.clock;
    y.shift = y.of->bound == Bound::compute ? y.factor / y.clock : y.factor;
    by_work[y.work].push_back(y);
  }
  votes.clear();
  for (const auto& [work, alike] : by_work) votes.push_back(middle_of(alike));
  find_shift(votes, Bound::compute, state.compute);
  find_shift(votes, Bound::memory, state.memory);
  for (const Bound bound : {Bound::compute, Bound::memory}) {
    const double factor = state.factor(bound).value_or(1);
    if (beyond(factor, 1, state.clock) <= policy::unexplained_shift) continue;
    state.disturbance =
        fmt::format("the {}-bound controls and references take {:.2f} times as long as recorded",
                    name_of(bound), factor);
  }

  // Its bound may be a guess, so anything between the two is no outlier.
  const double compute = state.compute.factor.value_or(state.memory.factor.value_or(1));
  const double memory = state.memory.factor.value_or(compute);
  for (const Yardstick& y : all) {
    if (beyond(y.factor, y.clock * compute, memory) > y.limit) state.outliers.insert(y.of);
  }
  std::erase_if(votes, [&](const Yardstick& y) { return !state.outliers.contains(y.of); });
  if (votes.size() < 2 || 100 * votes.size() < policy::voiding_percent * by_work.size()) return;
  const Yardstick worst =
      std::ranges::max(votes, {}, [](auto& y) { return std::abs(y.shift - 1); });
  state.disturbance =
      fmt::format("{} of the {} controls and references moved apart ({}: {:+.0f}% time)",
                  votes.size(), by_work.size(), worst.of->name, 100 * (worst.factor - 1));
}

// The share of a case's time that may follow the bound that is not its own.
double impurity(const CaseResult& c, double us) {
  if (!c.dram_share && unit_of(c) == Unit::us && c.reference.empty()) return 1;
  const bool memory = c.bound == Bound::memory;
  const double in_dram = policy::dram_inefficiency * c.dram_share.value_or(memory ? 1 : 0);
  const double other = memory ? 1 - in_dram : std::max(in_dram, policy::empty_launch_us / us);
  return std::clamp(other, policy::impure_share, 1.0);
}

}  // namespace

std::optional<double> MachineState::factor(Bound bound) const {
  if (bound == Bound::compute && compute.factor) return clock * *compute.factor;
  return bound == Bound::memory ? memory.factor : std::nullopt;
}

Evidence::Evidence(const Estimates& of_runs, const Baseline& recorded)
    : estimates(of_runs), baseline(recorded), states(of_runs.runs.size()) {
  mismatch = why_not_comparable(estimates.runs.front(), baseline);
  std::vector<Yardsticks> yardsticks(states.size());
  for (const CaseHistory& history : estimates.cases) {
    const Expectation line = line_of(history);
    for (const Observation& seen : history.observations) {
      const CaseResult& c = *seen.measured;
      if (c.bound == Bound::host || c.reference.empty() || line.reference.empty()) continue;
      // Any yardstick of its bound takes this back.
      Shift& shift = c.bound == Bound::memory ? states[seen.run].memory : states[seen.run].compute;
      if (!is_paired(seen, line))
        shift.missing = "under another reference the machine went unchecked";
      const Estimate& time = seen.reference;
      if (!is_paired(seen, line) || seen.disturbed || time.may_hold_display()) continue;
      // One library call that is slow in this process shows in every case that shares it. Where the
      // probe vouches that no neighbour is the cause, that is one outlier and not several.
      const bool shared = estimates.runs[seen.run].machine.stolen && unit_of(c) != Unit::us;
      const std::string work = shared ? std::to_string(work_in(c, unit_of(c))) : c.name;
      yardsticks[seen.run].push_back(
          {&c, c.reference + ' ' + work, time.us / line.reference_us,
           std::max(policy::agreement, line.reference_noise),
           clock_factor(line.beside_mhz, time.clock_mhz, kernel_clock(seen, line, 0))});
    }
  }
  for (std::size_t i = 0; i < states.size(); ++i) {
    assess(yardsticks[i], states[i]);
    if (auto cause = neighbour_in(estimates.runs[i]); !cause.empty()) states[i].disturbance = cause;
    quiet_runs += states[i].disturbance.empty() ? 1 : 0;
    disturbance = std::max(disturbance, states[i].disturbance);
  }
  if (is_majority(quiet_runs, states.size())) disturbance.clear();
}

Expectation Evidence::line_of(const CaseHistory& history) const {
  const std::string& name = history.first->name;
  if (!mismatch.empty()) return {};
  if (!history.control)
    return baseline.cases.contains(name) ? baseline.cases.at(name) : Expectation{};
  return baseline.controls.contains(name) ? as_line(baseline.controls.at(name)) : Expectation{};
}

MachineRange Evidence::range(const Observation& seen, const Expectation& line) const {
  const CaseResult& c = *seen.measured;
  const MachineState& state = states[seen.run];
  const bool paired = is_paired(seen, line);
  const double reference = paired ? seen.reference.us / line.reference_us : 1;
  // Nothing on the GPU speaks for the host, and its reference only for this case.
  if (c.bound == Bound::host)
    return {reference, 1, std::min(reference, 1.0), std::max(reference, 1.0)};

  // The clock beside the kernel is the machine's. The one under it is nearer to its time, but where
  // it parts from its reference's, the kernel draws other power, and that change is its own.
  const double beside_mhz =
      c.reference.empty() ? c.idle_clock_mhz.value_or(0) : seen.reference.clock_mhz;
  const double beside =
      clock_factor(line.beside_mhz, beside_mhz, kernel_clock(seen, line, state.clock));
  const double under = kernel_clock(seen, line, beside);
  const double clock_limit = on_other_card(line) ? policy::other_card_clock : policy::agreement;
  const double clock =
      std::abs(under / beside - 1) > (paired ? clock_limit : policy::sag) ? beside : under;

  const bool by_clock = c.bound == Bound::compute;
  const Shift& shift = by_clock ? state.compute : state.memory;
  const double rest = shift.factor.value_or(1);
  const double likely = by_clock ? clock * rest : rest;
  const double other =
      by_clock ? state.memory.factor.value_or(rest) : clock * state.compute.factor.value_or(rest);
  // Each is a factor that some of the evidence speaks for.
  std::vector factors{likely,
                      std::lerp(likely, other, shift.factor ? impurity(c, seen.kernel.us) : 1)};
  if (shift.lone && std::abs(rest - 1) <= policy::agreement) factors.push_back(likely / rest);
  if (by_clock) factors.push_back(beside * rest);
  const double cycles = kernel_clock(seen, line, likely);
  if (by_clock && std::abs(cycles / likely - 1) <= clock_limit) factors.push_back(cycles);
  if (paired && !state.outliers.contains(&c)) {
    // Within its own noise, the reference adds nothing to what the others say.
    const double noise = (seen.reference.jitter_us + seen.reference.unseen_us) / line.reference_us;
    factors.push_back(std::clamp(likely, reference - noise, reference + noise));
  }
  // A gain must also show where nothing but the clock is allowed for.
  return {likely, state.has_clock ? clock : clock * state.compute.factor.value_or(1),
          std::min(std::ranges::min(factors), likely / rest), std::ranges::max(factors),
          shift.missing};
}

bool Evidence::is_quiet(const Observation& seen) const {
  return states[seen.run].disturbance.empty() && !seen.disturbed;
}

bool Evidence::is_paired(const Observation& seen, const Expectation& line) const {
  return same_reference(estimates.runs[seen.run], *seen.measured, baseline, line);
}

std::size_t Evidence::outliers_in(const CaseHistory& history) const {
  return std::ranges::count_if(history.observations, [&](const Observation& seen) {
    return is_quiet(seen) && states[seen.run].outliers.contains(seen.measured);
  });
}

bool Evidence::on_other_card(const Expectation& line) const {
  const std::string recorded = card_of(baseline, line);
  const std::string present = fingerprint(estimates.runs.front().device.uuid);
  return !recorded.empty() && !present.empty() && recorded != present;
}

std::string neighbour_in(const Run& run) {
  const double stolen = run.machine.stolen.value_or(0);
  if (stolen <= policy::busy_share) return {};
  return fmt::format("another program held the GPU for {:.0f}% of the time", 100 * stolen);
}

}  // namespace kernelgate::gate
