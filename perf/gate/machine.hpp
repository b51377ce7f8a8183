// The state of the machine during one run, from timings that no kernel change can move.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "gate/model.hpp"

namespace kernelgate::gate {

inline constexpr double busy_share = 0.10;   // of `Machine::stolen`; a display takes less
inline constexpr double stray_limit = 0.04;  // of a yardstick from the others
inline constexpr double shift_limit = 0.10;  // of all yardsticks together

// What the yardsticks of one bound say.
struct Shift {
  std::optional<double> time;  // their median time over the baseline's; nothing without any
  bool doubtful = false;       // too few agree to convict a kernel
  // Another time that is as likely, where yardsticks are too few. A change must show against both.
  std::optional<double> rival;

  [[nodiscard]] double factor() const { return time.value_or(1); }
};

struct MachineState {
  Shift compute;
  Shift memory;
  std::set<std::string> stray_references;  // names of cases
  std::set<std::string> stray_controls;
  std::string disturbance;  // empty for a quiet run

  [[nodiscard]] Shift shift(Bound bound) const;
};

// What the run itself measured of another program; empty for none. Needs no baseline.
std::string neighbour_in(const Run& run);

// Whether the case's reference is the one, in the version, that its line was recorded with.
bool same_reference(const Run& run, const CaseResult& measured, const Baseline& baseline,
                    const Expectation& expected);

MachineState assess_machine(const Run& run, const Baseline& baseline);

}  // namespace kernelgate::gate
