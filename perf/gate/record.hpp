// From runs to a baseline. To store it:
//   write_file(old.path, format_baseline(recording.baseline, old.text));
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "gate/model.hpp"

namespace kernelgate::gate {

struct RecordOptions {
  Filter filter;
  std::string reason;
  std::string date;    // default: the runs' own
  std::string commit;  // default: the runs' own
  bool live = false;   // just measured: refuse yardsticks that moved apart from the old baseline's
  bool renew = false;  // `--renew`: the machine itself has changed, so rewrite every figure
  // For the patch that `check` offers from a run or two: no warning that they are few.
  bool proposal = false;
};

struct Recording {
  Baseline baseline;  // equal to the old one where nothing moved
  std::vector<std::string> warnings;
};

// Throws `Error`: exit 3 for a wrong kernel; 4 for a disturbed machine or runs that disagree; 2 for
// a debug build, another card's baseline, nothing matched, or a filter where all must be renewed.
// The runs may hold different cases, as a run and its confirmation do.
Recording record(const std::vector<Run>& runs, const Baseline& old,
                 const RecordOptions& options = {});

// The positions of the runs that `record` would refuse as disturbed, to measure them again.
std::vector<std::size_t> disturbed_runs(const std::vector<Run>& runs);

}  // namespace kernelgate::gate
