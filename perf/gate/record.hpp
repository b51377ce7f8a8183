// From runs to a baseline. To store it:
//   write_file(old.path, format_baseline(recording.baseline, old.text));
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gate/model.hpp"

namespace kernelgate::gate {

struct RecordOptions {
  Filter filter;
  std::string reason;
  std::string date;                 // default: the runs' own
  std::string commit;               // default: the runs' own
  std::optional<double> tolerance;  // `--tolerance`: the least that the selected lines get
  bool live = false;   // just measured: refuse runs that are void against the old baseline
  bool renew = false;  // `--renew`: the machine itself has changed, so rewrite every figure
  // For the patch that `check` offers from a run or two: no warning that they are few.
  bool proposal = false;
};

struct Recording {
  Baseline baseline;  // equal to the old one where nothing moved
  std::vector<std::string> warnings;
  std::vector<std::string> notes;
};

// Throws `Error`: exit 3 for a wrong kernel; 4 for a disturbed machine or runs that disagree; 2 for
// a debug build, another card's baseline, nothing matched, or a filter where all must be renewed.
// The runs may hold different cases, as a run and its confirmation do.
Recording record(const std::vector<Run>& runs, const Baseline& old,
                 const RecordOptions& options = {});

}  // namespace kernelgate::gate
