// Sorts a verification's failures by what they have in common.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "model/verified.hpp"

namespace kernelgate::report {

// A trait that every case of a group has, and that sets them apart from those that pass.
struct Distinction {
  std::size_t trait = 0;
  std::size_t passing_with = 0;
  std::size_t passing_without = 0;
};

// Cases of one kernel, the smallest first.
struct CaseGroup {
  std::vector<const model::VerifiedCase*> cases;
  std::optional<Distinction> distinction;

  [[nodiscard]] const model::VerifiedCase& smallest() const { return *cases.front(); }
};

// The wrong cases, by kernel and cause. Causes with one distinction are one group: a missing bounds
// check shows as wrong values in one shape, and as an overrun or a crash in the next.
std::vector<CaseGroup> failure_groups(const std::vector<model::VerifiedCase>& cases);

// The same for the cases that a kernel declined.
std::vector<CaseGroup> declined_groups(const std::vector<model::VerifiedCase>& cases);

}  // namespace kernelgate::report
