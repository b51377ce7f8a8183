#include "gate/machine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "model/runs.hpp"
#include "model/statistics.hpp"

namespace kernelgate::gate {
namespace {

struct Yardstick {
  std::string name;
  std::string shape;  // yardsticks of one shape have one vote between them
  bool control = false;
  double time = 1;  // over the baseline's
  double noise = 0;

  [[nodiscard]] double distance(double shift) const { return std::abs(time / shift - 1); }
  [[nodiscard]] bool strays(double shift) const {
    return distance(shift) > std::max(stray_limit, noise);
  }
};

struct Yardsticks {
  std::vector<Yardstick> all;
  bool lost_some = false;  // to another reference or version
};

Yardsticks yardsticks_of(Bound bound, const Run& run, const Baseline& baseline) {
  Yardsticks found;
  for (const Control& control : run.controls) {
    const auto line = baseline.controls.find(control.name);
    if (control.bound != bound || line == baseline.controls.end() || control.us.empty()) continue;
    found.all.push_back({control.name, "control " + control.name, true,
                         median(control.us) / line->second.us, line->second.noise});
  }
  for (const CaseResult& measured : run.cases) {
    if (measured.bound != bound || measured.status != Status::ok || measured.disturbed) continue;
    const auto line = baseline.cases.find(measured.name);
    if (line == baseline.cases.end() || line->second.reference.empty()) continue;
    if (!same_reference(run, measured, baseline, line->second)) {
      found.lost_some |= !measured.reference_us.empty();
      continue;
    }
    // One library call that is slow in this process shows in every case that shares it. Where the
    // probe vouches that no neighbour is the cause, that is one stray and not several.
    const bool shared = run.machine.stolen && unit_of(measured) != Unit::us;
    found.all.push_back({measured.name,
                         shared
                             ? fmt::format("shape {} {} {}", measured.reference,
                                           measured.flops.value_or(0), measured.bytes.value_or(0))
                             : "case " + measured.name,
                         false, median(measured.reference_us) / line->second.reference_us,
                         line->second.reference_noise});
  }
  return found;
}

// The median, but of two in the middle the one nearer to no change: their mean would let one stray
// of two yardsticks make the other look astray too.
Yardstick middle_of(std::vector<Yardstick> yardsticks) {
  std::ranges::sort(yardsticks, [](const Yardstick& one, const Yardstick& other) {
    return std::tie(one.time, one.name) < std::tie(other.time, other.name);
  });
  const Yardstick& low = yardsticks[(yardsticks.size() - 1) / 2];
  const Yardstick& high = yardsticks[yardsticks.size() / 2];
  return low.distance(1) <= high.distance(1) ? low : high;
}

std::vector<Yardstick> one_per_shape(const std::vector<Yardstick>& yardsticks) {
  std::map<std::string_view, std::vector<Yardstick>> shapes;
  for (const Yardstick& yardstick : yardsticks) shapes[yardstick.shape].push_back(yardstick);
  std::vector<Yardstick> votes;
  votes.reserve(shapes.size());
  for (auto& [shape, members] : shapes) votes.push_back(middle_of(std::move(members)));
  return votes;
}

Shift shift_of(std::vector<Yardstick> votes) {
  // Short timings jitter together, so they must not outvote the precise ones.
  const auto noisy = [](const Yardstick& vote) { return vote.noise > stray_limit; };
  if (std::ssize(votes) - std::ranges::count_if(votes, noisy) >= 2) std::erase_if(votes, noisy);
  const double time = middle_of(votes).time;
  // Alone, a late reference cannot be told from a slow machine.
  if (votes.size() == 1 && time > 1 + shift_limit) return {.time = 1, .doubtful = true};
  // Nor can its own jitter be told from a machine that changed a little.
  if (votes.size() == 1 && !votes.front().strays(1)) return {.time = time, .rival = 1};
  const auto strays = std::ranges::count_if(votes, [&](const auto& v) { return v.strays(time); });
  return {.time = time, .doubtful = 2 * strays >= std::ssize(votes)};
}

}  // namespace

Shift MachineState::shift(Bound bound) const {
  if (bound == Bound::host) return {};
  return bound == Bound::compute ? compute : memory;
}

std::string neighbour_in(const Run& run) {
  if (run.machine.stolen.value_or(0) <= busy_share) return {};
  return fmt::format("another program held the GPU for {:.0f}% of the time",
                     100 * run.machine.stolen.value_or(0));
}

bool same_reference(const Run& run, const CaseResult& measured, const Baseline& baseline,
                    const Expectation& expected) {
  return !measured.reference_us.empty() && !expected.reference.empty() &&
         measured.reference == expected.reference &&
         version_in(run.software, measured.reference) ==
             version_in(baseline.recorded.software, measured.reference);
}

MachineState assess_machine(const Run& run, const Baseline& baseline) {
  MachineState state;
  std::size_t strays = 0;
  std::size_t voters = 0;
  Yardstick farthest;
  std::string too_far;
  for (const Bound bound : {Bound::compute, Bound::memory}) {
    Shift& shift = bound == Bound::compute ? state.compute : state.memory;
    const Yardsticks yardsticks = yardsticks_of(bound, run, baseline);
    if (yardsticks.all.empty()) {
      shift.doubtful = yardsticks.lost_some;
      continue;
    }
    const std::vector<Yardstick> votes = one_per_shape(yardsticks.all);
    shift = shift_of(votes);
    const double time = shift.factor();
    voters += votes.size();
    for (const Yardstick& vote : votes) {
      if (!vote.strays(time)) continue;
      ++strays;
      if (vote.distance(1) >= farthest.distance(1)) farthest = vote;
    }
    for (const Yardstick& yardstick : yardsticks.all) {
      if (!yardstick.strays(time)) continue;
      (yardstick.control ? state.stray_controls : state.stray_references).insert(yardstick.name);
    }
    if (std::abs(time - 1) > shift_limit) {
      too_far = fmt::format("the machine's {}-bound yardsticks take {:.0f}% {} time than recorded",
                            name_of(bound), 100 * std::abs(time - 1), time > 1 ? "more" : "less");
    }
  }
  // What slowed one kind of work may have slowed the kind that has no yardstick.
  if (!state.compute.time) state.compute.rival = state.memory.time;
  if (!state.memory.time) state.memory.rival = state.compute.time;
  state.disturbance = neighbour_in(run);
  if (!state.disturbance.empty()) return state;
  state.disturbance =
      strays < 2
          ? too_far
          : fmt::format("{} of the machine's {} yardsticks moved apart ({} {}: {:+.0f}% time)",
                        strays, voters, farthest.control ? "control" : "the reference of",
                        farthest.name, 100 * (farthest.time - 1));
  return state;
}

}  // namespace kernelgate::gate
