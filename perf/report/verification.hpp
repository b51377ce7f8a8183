// What `verify` found, and the ways to show it. Each function returns whole lines.
#pragma once

#include <string>
#include <vector>

#include "io/error.hpp"
#include "model/run.hpp"

namespace kernelgate::report {

struct Verification {
  model::Run run;                   // without times
  std::string sanitizer;            // the tool, or empty
  std::vector<std::string> repeat;  // the words of the command, to which a report adds a filter

  [[nodiscard]] io::Exit exit_code() const;
  [[nodiscard]] std::string terminal() const;
  [[nodiscard]] std::string markdown() const;  // empty where nothing failed
  [[nodiscard]] std::string json() const;
  [[nodiscard]] std::string annotations() const;
};

}  // namespace kernelgate::report
