// The first step of a verdict: from samples to a time.
#pragma once

#include <cstddef>
#include <vector>

#include "gate/model.hpp"

namespace kernelgate::gate {

struct Estimate {
  double us = 0;         // zero without samples
  double clock_mhz = 0;  // under the samples that count; zero where it is unknown
  double error_us = 0;   // from the scatter of the samples
  double jitter_us = 0;  // by which processes differ on this timer, however many samples they take
  double stolen_us = 0;  // taken out of a sample, on average
  double resuming_us = 0;  // of `us`: what getting going again after that may have cost
  double unseen_us = 0;    // of `us`: what a display may have taken where no witness watched
  std::vector<double> placement_us;
};

// One case in one run.
struct Observation {
  std::size_t run = 0;
  const CaseResult* measured = nullptr;  // it is `ok`
  Estimate kernel;
  Estimate reference;
  bool disturbed = false;  // by a neighbour, during this case
};

// One case in all runs.
struct CaseHistory {
  const CaseResult* first = nullptr;  // the first that is `ok`, where one is
  const CaseResult* wrong = nullptr;
  std::vector<Observation> observations;
};

// Refers to the runs, which must outlive it.
struct Estimates {
  explicit Estimates(const std::vector<Run>& all);

  const std::vector<Run>& runs;
  std::vector<std::vector<Estimate>> controls;  // by run, in its order
  std::vector<CaseHistory> cases;               // in the order of first appearance
};

// The case is `ok` and has samples.
Observation observe(const CaseResult& measured, const Machine& machine = {});
// Nothing for any other case.
std::optional<Figures> estimated_figures(const CaseResult& measured, const Device& device);
// Fills in each case's summaries, so that a reader of the run file needs no estimator.
void summarise(Run& run);

}  // namespace kernelgate::gate
