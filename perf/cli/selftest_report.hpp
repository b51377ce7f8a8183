#pragma once

#include <string>
#include <vector>

#include "cli/options.hpp"
#include "model/baseline.hpp"
#include "model/run.hpp"

namespace kernelgate::cli {

// The verdicts on one slowdown, over all cases and processes. A `regression` of a case that was
// not slowed is a false alarm.
struct Tally {
  double slowdown = 0;
  int trials = 0;
  int caught = 0;
  int inconclusive = 0;
  int false_alarms = 0;
  std::vector<double> measured;  // each trial's time over the unchanged one's, less 1
};

struct Selftest {
  model::Device device;
  model::Baseline baseline;
  int processes = 0;
  std::vector<Tally> tallies;  // the first is for the unchanged cases
};

void report_selftest(const Options& options, const Selftest& selftest);

}  // namespace kernelgate::cli
