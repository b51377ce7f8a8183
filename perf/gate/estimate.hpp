// The first step of a verdict: from samples to a time.
#pragma once

#include <list>

#include "model/baseline.hpp"
#include "model/runs.hpp"
#include "model/statistics.hpp"

namespace kernelgate::gate {

using namespace model;

struct Estimate {
  double us = 0;           // zero without samples
  double clock_mhz = 0;    // under the samples that count; zero where it is unknown
  double error_us = 0;     // from the scatter of the samples
  double jitter_us = 0;    // by which processes differ on this timer, whatever their samples
  double stolen_us = 0;    // taken out of a sample, on average
  double resuming_us = 0;  // of `us`: what getting going again after that may have cost
  double unseen_us = 0;    // of `us`: what a display may have taken where no witness watched
  std::vector<double> placement_us;

  // Whether `unseen_us` is too much for this time to serve as evidence.
  [[nodiscard]] bool may_hold_display() const;
};

// One case in one run.
struct Observation {
  const CaseResult* measured = nullptr;  // it is `ok`
  Estimate kernel;
  Estimate reference;
  bool disturbed = false;  // by a neighbour, during this case
  std::size_t run = 0;
};

// One case in all runs.
struct CaseHistory {
  const CaseResult* first = nullptr;  // the first that is `ok`, where one is
  const CaseResult* wrong = nullptr;
  const CaseResult* stalled = nullptr;  // one that is `inconclusive`
  bool control = false;
  std::vector<Observation> observations;
};

// Refers to the runs, which must outlive it. A control counts as a case that is its own reference.
struct Estimates {
  explicit Estimates(const std::vector<Run>& all);
  Estimates(const Estimates&) = delete;

  const std::vector<Run>& runs;
  std::list<CaseResult> controls;
  std::vector<CaseHistory> cases;  // in the order of first appearance
};

// The case is `ok` and has samples.
Observation observe(const CaseResult& measured, const Machine& of_run = {});
// Nothing for any other case.
std::optional<Figures> estimated_figures(const CaseResult& measured, const Device& device);

}  // namespace kernelgate::gate
