#include "gate/machine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "gate/policy.hpp"

namespace kernelgate::gate {
namespace {

// A timing that no change to a kernel can move: a control, or a case's reference.
struct Yardstick {
  const std::string* name;
  bool control;
  Bound bound;
  double factor;
  std::optional<double> clock;
  double noise;
  double shift = 1;  // `factor`, less the clock where it is compute-bound
};

std::optional<double> clock_factor(double recorded_mhz, double mhz) {
  return recorded_mhz > 0 && mhz > 0 ? std::optional(recorded_mhz / mhz) : std::nullopt;
}

// By how much `factor` lies outside of the two, as a share.
double beyond(double factor, double one, double other) {
  return std::abs(factor / std::clamp(factor, std::min(one, other), std::max(one, other)) - 1);
}

std::optional<double> kernel_clock(const Observation& seen, const Expectation& line) {
  // A line without `work` has a clock only by exception, so it says nothing of the machine.
  return line.work > 0 ? clock_factor(line.clock_mhz, seen.kernel.clock_mhz) : std::nullopt;
}

std::string mismatch_of(const Run& run, const Baseline& baseline) {
  if (baseline.device_name.empty()) return "there is no baseline for " + run.device.name;
  if (baseline.device_name != run.device.name) {
    return fmt::format("the baseline is for {}, not {}", baseline.device_name, run.device.name);
  }
  if (!baseline.arch.empty() && !run.device.arch.empty() && baseline.arch != run.device.arch) {
    return fmt::format("the baseline is for {}, not {}", baseline.arch, run.device.arch);
  }
  if (baseline.cases.empty()) return "the baseline for " + run.device.name + " has no cases yet";
  if (run.build.debug) return "a debug build is not comparable with a baseline";
  if (baseline.recorded.method == run.method) return {};
  return fmt::format("the baseline's method, {}, is not comparable with {}",
                     baseline.recorded.method, run.method);
}

// The median, but of two in the middle the one nearer to no change: their mean would let one
// outlier of two make the other look like one too.
const Yardstick& middle_of(std::vector<const Yardstick*> all) {
  std::ranges::sort(all, {}, [](const Yardstick* y) { return std::tie(y->shift, *y->name); });
  const Yardstick& low = *all[(all.size() - 1) / 2];
  const Yardstick& high = *all[all.size() / 2];
  return std::abs(low.shift - 1) <= std::abs(high.shift - 1) ? low : high;
}

// One run's yardsticks. Those that time the same work have one vote between them.
class Yardsticks {
 public:
  void add(const std::string& work, const Yardstick& yardstick, const Estimate& time) {
    if (time.unseen_us <= policy::agreement * time.us) by_work_[work].push_back(yardstick);
  }

  void assess(MachineState& state) {
    std::vector<double> clocks;
    for (const auto& [work, all] : by_work_) {
      for (const Yardstick& y : all) {
        if (y.clock) clocks.push_back(*y.clock);
      }
    }
    if (!clocks.empty()) state.clock = median(clocks);
    for (auto& [work, all] : by_work_) {
      std::vector<const Yardstick*> alike;
      for (Yardstick& y : all) {
        y.clock = y.clock.value_or(state.clock);
        y.shift = y.bound == Bound::compute ? y.factor / y.clock.value_or(1) : y.factor;
        alike.push_back(&y);
      }
      votes_.push_back(&middle_of(alike));
    }
    find_shift(Bound::compute, state.compute);
    find_shift(Bound::memory, state.memory);
    find_outliers(state);
  }

 private:
  void find_shift(Bound bound, Shift& shift) const {
    std::vector<const Yardstick*> votes = votes_;
    std::erase_if(votes, [&](const Yardstick* y) { return y->bound != bound; });
    if (votes.empty()) return;
    // Short timings jitter together, so they must not outvote the precise ones.
    const auto noisy = [](const Yardstick* y) { return y->noise > policy::agreement; };
    if (std::ssize(votes) - std::ranges::count_if(votes, noisy) >= 2) std::erase_if(votes, noisy);
    const double factor = middle_of(votes).shift;
    const auto agrees = [&](const Yardstick* y) {
      return beyond(y->shift, factor, factor) <= std::max(policy::agreement, y->noise);
    };
    // Alone, a late reference cannot be told from a slow machine.
    const bool late = votes.size() == 1 && factor - 1 > policy::unexplained_shift;
    const bool agreed = !late && is_majority(std::ranges::count_if(votes, agrees), votes.size());
    shift = {late ? 1 : factor, votes.size() == 1,
             agreed ? "" : "too few of the controls and references agree to clear the machine"};
  }

  void find_outliers(MachineState& state) const {
    const double compute = state.compute.factor.value_or(state.memory.factor.value_or(1));
    const double memory = state.memory.factor.value_or(compute);
    // Its bound may be a guess, so anything between the two is no outlier.
    const auto is_outlier = [&](const Yardstick* y) {
      return beyond(y->factor, y->clock.value_or(1) * compute, memory) >
             std::max(policy::agreement, y->noise);
    };
    for (const auto& [work, all] : by_work_) {
      for (const Yardstick& y : all) {
        if (is_outlier(&y))
          (y.control ? state.outlying_controls : state.outlying_references).insert(*y.name);
      }
    }
    for (const Bound bound : {Bound::compute, Bound::memory}) {
      const double factor = state.shift(bound).factor.value_or(1) * state.clock_for(bound);
      if (beyond(factor, 1, state.clock) <= policy::unexplained_shift) continue;
      state.disturbance =
          fmt::format("the {}-bound controls and references take {:.0f}% {} time than recorded",
                      name_of(bound), 100 * std::abs(factor - 1), factor > 1 ? "more" : "less");
    }
    std::vector<const Yardstick*> outliers = votes_;
    std::erase_if(outliers, std::not_fn(is_outlier));
    if (outliers.size() < 2 || static_cast<double>(outliers.size()) <
                                   policy::voiding_outliers * static_cast<double>(votes_.size()))
      return;
    const Yardstick& farthest =
        *std::ranges::max(outliers, {}, [](const Yardstick* y) { return std::abs(y->factor - 1); });
    state.disturbance = fmt::format(
        "{} of the {} controls and references moved apart ({} {}: {:+.0f}% time)", outliers.size(),
        votes_.size(), farthest.control ? "control" : "the reference of", *farthest.name,
        100 * (farthest.factor - 1));
  }

  std::map<std::string, std::vector<Yardstick>> by_work_;
  std::vector<const Yardstick*> votes_;
};

// The share of a case's time that may follow the bound that is not its own.
double impurity(const Observation& seen) {
  const CaseResult& measured = *seen.measured;
  if (!measured.dram_share && unit_of(measured) == Unit::us && measured.reference.empty()) return 1;
  const bool memory = measured.bound == Bound::memory;
  const double in_dram = policy::dram_inefficiency * measured.dram_share.value_or(memory ? 1 : 0);
  const double other =
      memory ? 1 - in_dram : std::max(in_dram, policy::empty_launch_us / seen.kernel.us);
  return std::clamp(other, policy::impure_share, 1.0);
}

}  // namespace

Evidence::Evidence(const Estimates& of_runs, const Baseline& recorded)
    : estimates(of_runs),
      baseline(recorded),
      mismatch(mismatch_of(of_runs.runs.front(), recorded)),
      states(of_runs.runs.size()) {
  const std::vector<Run>& runs = estimates.runs;
  std::vector<Yardsticks> yardsticks(runs.size());
  for (const CaseHistory& history : estimates.cases) {
    const auto found = baseline.cases.find(history.first->name);
    if (!mismatch.empty() || found == baseline.cases.end()) continue;
    const Expectation& line = found->second;
    for (const Observation& seen : history.observations) {
      const CaseResult& c = *seen.measured;
      if (c.bound == Bound::host || seen.disturbed || c.reference.empty() || line.reference.empty())
        continue;
      if (!same_reference(runs[seen.run], c, baseline, line)) {
        // Any other yardstick of its bound takes this back.
        MachineState& state = states[seen.run];
        (c.bound == Bound::memory ? state.memory : state.compute).missing =
            "under another reference the machine went unchecked";
        continue;
      }
      // One library call that is slow in this process shows in every case that shares it. Where the
      // probe vouches that no neighbour is the cause, that is one outlier and not several.
      const bool shared = runs[seen.run].machine.stolen && unit_of(c) != Unit::us;
      const auto clock = clock_factor(line.beside_mhz, seen.reference.clock_mhz);
      yardsticks[seen.run].add(shared ? fmt::format("work {} {} {}", c.reference,
                                                    c.flops.value_or(0), c.bytes.value_or(0))
                                      : "case " + c.name,
                               {&c.name, false, c.bound, seen.reference.us / line.reference_us,
                                clock ? clock : kernel_clock(seen, line), line.reference_noise},
                               seen.reference);
    }
  }
  for (std::size_t i = 0; i < runs.size(); ++i) {
    for (std::size_t j = 0; j < runs[i].controls.size() && mismatch.empty(); ++j) {
      const Control& control = runs[i].controls[j];
      const Estimate& time = estimates.controls[i][j];
      const auto found = baseline.controls.find(control.name);
      if (found == baseline.controls.end() || control.bound == Bound::host) continue;
      const ControlTime& line = found->second;
      yardsticks[i].add("control " + control.name,
                        {&control.name, true, control.bound, time.us / line.us,
                         clock_factor(line.clock_mhz, time.clock_mhz), line.noise},
                        time);
    }
    yardsticks[i].assess(states[i]);
    if (std::string cause = neighbour_in(runs[i]); !cause.empty()) states[i].disturbance = cause;
  }
}

MachineRange Evidence::range(const Observation& seen, const Expectation& line) const {
  const CaseResult& measured = *seen.measured;
  const MachineState& state = states[seen.run];
  const bool paired = same_reference(estimates.runs[seen.run], measured, baseline, line);
  const double reference = paired ? seen.reference.us / line.reference_us : 1;
  // Nothing on the GPU speaks for the host, and its reference only for this case.
  if (measured.bound == Bound::host)
    return {1, reference, std::min(reference, 1.0), std::max(reference, 1.0)};

  // The clock beside the kernel is the machine's. The one under it is nearer to its time, but where
  // it parts from its reference's, the kernel draws other power, and that change is its own.
  const bool unpaired = line.reference.empty() && measured.reference.empty();
  const auto own_clock = kernel_clock(seen, line);
  const double beside_mhz = paired     ? seen.reference.clock_mhz
                            : unpaired ? measured.idle_clock_mhz.value_or(0)
                                       : 0;
  const double beside =
      clock_factor(line.beside_mhz, beside_mhz).value_or(own_clock.value_or(state.clock));
  const double clock_limit = on_other_card(line) ? policy::other_card_clock : policy::agreement;
  const bool follows = own_clock && (!paired || beyond(*own_clock, beside, beside) <= clock_limit);
  const double clock = follows ? *own_clock : beside;

  const bool by_clock = measured.bound == Bound::compute;
  const Shift& shift = state.shift(measured.bound);
  const Shift& other_shift = by_clock ? state.memory : state.compute;
  const double rest = shift.factor.value_or(1);
  const double likely = by_clock ? clock * rest : rest;
  const double other = other_shift.factor.value_or(rest) * (by_clock ? 1 : clock);
  MachineRange range{by_clock ? clock : 1, rest, likely, likely, shift.missing};
  const auto allow = [&](double factor) {
    range.low = std::min(range.low, factor);
    range.high = std::max(range.high, factor);
  };
  allow(std::lerp(likely, other, shift.factor ? impurity(seen) : 1));
  if (shift.lone && std::abs(rest - 1) <= policy::agreement) allow(range.clock);
  if (by_clock) {
    allow(beside * rest);
    const double cycles = clock_factor(line.clock_mhz, seen.kernel.clock_mhz).value_or(likely);
    if (beyond(cycles, likely, likely) <= clock_limit) allow(cycles);
  }
  if (paired && !state.outlying_references.contains(measured.name)) {
    // Within its own noise, the reference adds nothing to what the others say.
    const double noise = (seen.reference.jitter_us + seen.reference.unseen_us) / line.reference_us;
    allow(std::clamp(likely, reference - noise, reference + noise));
  }
  return range;
}

MachineRange Evidence::control_range(std::size_t run, const Control& control,
                                     const Estimate& time) const {
  const MachineState& state = states[run];
  const auto line = baseline.controls.find(control.name);
  const double recorded_mhz = line == baseline.controls.end() ? 0 : line->second.clock_mhz;
  const double clock = clock_factor(recorded_mhz, time.clock_mhz).value_or(state.clock);
  return {control.bound == Bound::compute ? clock : 1,
          state.shift(control.bound).factor.value_or(1)};
}

bool Evidence::is_quiet(const Observation& seen) const {
  return states[seen.run].disturbance.empty() && !seen.disturbed;
}

bool Evidence::on_other_card(const Expectation& line) const {
  const std::string& recorded = line.card.empty() ? baseline.recorded.card : line.card;
  const std::string& present = estimates.runs.front().device.uuid;
  return !recorded.empty() && !present.empty() && recorded != present;
}

std::size_t Evidence::quiet_runs() const {
  return std::ranges::count(states, "", &MachineState::disturbance);
}

std::string Evidence::disturbance() const {
  if (is_majority(quiet_runs(), states.size())) return {};
  const std::string& cause =
      std::ranges::max_element(states, {}, &MachineState::disturbance)->disturbance;
  if (states.size() == 1) return cause;
  return fmt::format("{} of {} runs were disturbed: {}", states.size() - quiet_runs(),
                     states.size(), cause);
}

std::optional<double> Evidence::shift(Bound bound) const {
  std::vector<double> factors;
  for (const MachineState& state : states) {
    const std::optional<double> factor = state.shift(bound).factor;
    if (state.disturbance.empty() && factor && bound != Bound::host)
      factors.push_back(*factor * state.clock_for(bound));
  }
  return factors.empty() ? std::nullopt : std::optional(median(factors));
}

std::string neighbour_in(const Run& run) {
  const double stolen = run.machine.stolen.value_or(0);
  if (stolen <= policy::busy_share) return {};
  return fmt::format("another program held the GPU for {:.0f}% of the time", 100 * stolen);
}

bool same_reference(const Run& run, const CaseResult& measured, const Baseline& baseline,
                    const Expectation& line) {
  return !measured.reference_us.empty() && measured.reference == line.reference &&
         version_in(run.software, line.reference) ==
             version_in(baseline.recorded.software, line.reference);
}

}  // namespace kernelgate::gate
