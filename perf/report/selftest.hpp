#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/baseline.hpp"
#include "model/run.hpp"
#include "report/document.hpp"

namespace kernelgate::report {

// The verdicts on one slowdown, over all cases and processes. A `regression` of a case that was
// not slowed is a false alarm.
struct Tally {
  double slowdown = 0;
  int trials = 0;
  int caught = 0;
  int inconclusive = 0;
  int false_alarms = 0;
  std::map<std::string, int> caught_by_case;  // only the cases that had a trial
  std::vector<double> measured;               // each trial's time over the unchanged one's, less 1
};

struct Selftest {
  model::Device device;
  model::Baseline baseline;
  int processes = 0;
  double stolen = 0;           // the share of the time that a display took
  std::vector<Tally> tallies;  // the first is for the unchanged cases
};

Document document(const Selftest& selftest);
std::string json(const Selftest& selftest);

}  // namespace kernelgate::report
