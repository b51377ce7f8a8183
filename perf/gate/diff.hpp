// What a change to a baseline does to the gate.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gate/estimate.hpp"
#include "io/error.hpp"
#include "model/filter.hpp"

namespace kernelgate::gate {

struct LineChange {
  std::string name;
  std::optional<Expectation> before;  // nothing for a new line; a control is a line in `us`
  std::optional<Expectation> after;   // nothing for a removed one
  std::optional<double> change;       // in speed, where the two figures compare
  std::string effect;                 // "lower figure, wider tolerance"
  bool loosens = false;
  // The file's reason is about something else, such as a new cuBLAS, and does not cover this loss.
  bool needs_own_reason = false;
  std::string reason;  // the new or changed one that covers it, on the line or for the file

  [[nodiscard]] bool unexplained() const { return loosens && reason.empty(); }
};

struct Difference {
  std::vector<LineChange> lines;   // only those that changed
  std::vector<std::string> notes;  // changes of method and versions

  [[nodiscard]] io::Exit exit_code() const;  // 1 where a line is unexplained
};

Difference diff(const Baseline& before, const Baseline& after);

// Writes the reason for a change where `diff` looks for it. Where the whole file was recorded anew,
// it goes to the file, and a slower kernel gets it only if `filter` names cases.
void give_reason(const Baseline& before, Baseline& after, const std::string& reason,
                 const Filter& filter, bool renewed);

}  // namespace kernelgate::gate
