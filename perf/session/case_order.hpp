// Which of a kernel's cases are verified, and in what order. State that a kernel keeps between
// calls, such as a grid size, shows when a large case follows a small one.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "session/options.hpp"
#include "supervise/worker.hpp"

namespace kernelgate::session {

using ListedCases = std::vector<supervise::ListedCase>;

// In the order in which the kernels first appear.
std::vector<ListedCases> by_kernel(const ListedCases& cases);

// A test, or a case that a filter names exactly.
bool is_always_verified(const supervise::ListedCase& listed, const Options& options);

struct CaseOrder {
  ListedCases cases;  // the smallest first
  // A case whose Setup took the process down when asked for its size. It is not among `cases`.
  std::optional<std::pair<supervise::ListedCase, supervise::Reply>> lost;
};

// Of one kernel's selected cases: those that are always verified and, unless they span a wide range
// of sizes, the smallest timed case that is larger than them all.
CaseOrder order_cases(const ListedCases& selected, const Options& options,
                      supervise::Worker& worker);

}  // namespace kernelgate::session
