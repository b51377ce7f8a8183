// One case's counters in two builds, and what their difference means.
#pragma once

#include <string>

#include "counters/counters.hpp"
#include "report/document.hpp"

namespace kernelgate::counters {

struct CounterChange {
  Counters before;
  Counters after;
  bool slower = true;  // or else faster

  // What moved the same way as the speed: "bank conflicts (conflicts per shared load 0.0 -> 15.5)".
  // Empty where nothing stands out.
  [[nodiscard]] std::string reading() const;
  // That, the counters that moved, and what limits each build.
  [[nodiscard]] report::Document document(const std::string& name) const;
};

}  // namespace kernelgate::counters
