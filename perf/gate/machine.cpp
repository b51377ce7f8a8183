#include "gate/machine.hpp"

#include <fmt/format.h>

#include <cmath>

#include "gate/policy.hpp"
#include "model/thresholds.hpp"

namespace kernelgate::gate {
namespace {

using ReferenceTimes = std::vector<ReferenceTime>;

// By how much `factor` lies outside of the two, as a share.
double beyond(double factor, double one, double other) {
  return std::abs(factor / std::clamp(factor, std::min(one, other), std::max(one, other)) - 1);
}

// The median, but of two in the middle the one nearer to no change: their mean would let one
// outlier of two make the other look like one too.
ReferenceTime middle_of(ReferenceTimes all) {
  std::ranges::sort(all, {}, [](const ReferenceTime& t) { return std::tie(t.drift, t.of->name); });
  const ReferenceTime& low = all[(all.size() - 1) / 2];
  const ReferenceTime& high = all[all.size() / 2];
  return std::abs(low.drift - 1) <= std::abs(high.drift - 1) ? low : high;
}

std::optional<double> median_clock(ReferenceTimes times) {
  std::erase_if(times, [](const ReferenceTime& time) { return time.clock_factor == 0; });
  return times.empty() ? std::nullopt
                       : std::optional(median_over(times, &ReferenceTime::clock_factor));
}

ReferenceTimes one_vote_for_each_work(const ReferenceTimes& times) {
  std::map<std::string, ReferenceTimes> by_work;
  for (const ReferenceTime& time : times) by_work[time.vote_key].push_back(time);
  ReferenceTimes votes;
  for (const auto& [work, alike] : by_work) votes.push_back(middle_of(alike));
  return votes;
}

Drift drift_of(ReferenceTimes votes, Bound bound) {
  std::erase_if(votes, [&](const ReferenceTime& vote) { return vote.of->bound != bound; });
  if (votes.empty()) return {};
  // Short timings jitter together, so they must not outvote the precise ones.
  const auto noisy = [](const ReferenceTime& vote) { return vote.limit > policy::agreement; };
  if (std::ssize(votes) - std::ranges::count_if(votes, noisy) >= 2) std::erase_if(votes, noisy);
  const double middle = middle_of(votes).drift;
  const auto agrees = [&](const ReferenceTime& vote) {
    return std::abs(vote.drift / middle - 1) <= vote.limit;
  };
  const bool lone = votes.size() == 1;
  // Alone, a slow reference cannot be told from a slow machine.
  const bool too_slow = lone && middle - 1 > policy::largest_drift;
  Drift drift{too_slow ? 1 : middle, lone};
  if (too_slow || !is_majority(std::ranges::count_if(votes, agrees), votes.size()))
    drift.doubt = "too few of the controls and references agree to clear the machine";
  return drift;
}

// A timing's bound may be a guess, so anything between the two bounds' factors is no outlier.
std::set<const CaseResult*> outliers_among(const ReferenceTimes& times, const MachineState& state) {
  const double compute = state.compute.factor.value_or(state.memory.factor.value_or(1));
  const double memory = state.memory.factor.value_or(compute);
  std::set<const CaseResult*> outliers;
  for (const ReferenceTime& time : times) {
    if (beyond(time.factor, time.clock_factor * compute, memory) > time.limit)
      outliers.insert(time.of);
  }
  return outliers;
}

// Beside a busy program, long timings move and short ones do not.
std::string moved_apart(ReferenceTimes votes, const MachineState& state) {
  const std::size_t all = votes.size();
  std::erase_if(votes,
                [&](const ReferenceTime& vote) { return !state.outliers.contains(vote.of); });
  const double share = static_cast<double>(votes.size()) / static_cast<double>(all);
  if (votes.size() < 2 || share < policy::voiding_share) return {};
  const ReferenceTime worst =
      std::ranges::max(votes, {}, [](const ReferenceTime& t) { return std::abs(t.drift - 1); });
  return fmt::format("{} of the {} controls and references moved apart ({}: {:+.0f}% time)",
                     votes.size(), all, worst.of->name, 100 * (worst.factor - 1));
}

std::string moved_too_far(const MachineState& state) {
  for (const Bound bound : {Bound::memory, Bound::compute}) {
    const double factor = state.factor(bound).value_or(1);
    if (beyond(factor, 1, state.clock_factor.value_or(1)) <= policy::largest_drift) continue;
    return fmt::format("the {}-bound controls and references take {:.2f} times as long as recorded",
                       name_of(bound), factor);
  }
  return {};
}

}  // namespace

std::optional<double> MachineState::factor(Bound bound) const {
  if (bound == Bound::compute && compute.factor) return clock_factor.value_or(1) * *compute.factor;
  return bound == Bound::memory ? memory.factor : std::nullopt;
}

MachineState machine_state(ReferenceTimes times) {
  if (times.empty()) return {};
  MachineState state{.clock_factor = median_clock(times)};
  for (ReferenceTime& time : times) {
    if (time.clock_factor == 0) time.clock_factor = state.clock_factor.value_or(1);
    time.drift = time.of->bound == Bound::compute ? time.factor / time.clock_factor : time.factor;
  }
  const ReferenceTimes votes = one_vote_for_each_work(times);
  state.compute = drift_of(votes, Bound::compute);
  state.memory = drift_of(votes, Bound::memory);
  state.outliers = outliers_among(times, state);
  state.disturbance = moved_apart(votes, state);
  if (state.disturbance.empty()) state.disturbance = moved_too_far(state);
  return state;
}

std::string neighbour_in(const Run& run) {
  const double stolen = run.machine.stolen.value_or(0);
  if (stolen <= busy_share) return {};
  return fmt::format("another program held the GPU for {:.0f}% of the time", 100 * stolen);
}

}  // namespace kernelgate::gate
