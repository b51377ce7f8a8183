// What `verify` found, and the ways to show it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "io/error.hpp"
#include "model/verified.hpp"
#include "report/document.hpp"

namespace kernelgate::report {

struct Verification {
  std::string device;
  std::uint32_t seed = 0;
  std::string sanitizer;            // the tool, or empty
  std::vector<std::string> repeat;  // the words of the command, to which a report adds a filter
  std::vector<model::Trait> traits;
  std::vector<model::VerifiedCase> cases;
  // Where none of `cases` ran, this tells a kernel for another card from a suite that checks
  // nothing.
  bool other_cases_run = false;

  [[nodiscard]] bool ran_any() const;
  [[nodiscard]] io::Exit exit_code() const;
  // The indices of the wrong cases that `document` shows.
  [[nodiscard]] std::vector<std::size_t> shown_failures() const;
  [[nodiscard]] Document document() const;
  [[nodiscard]] std::string json() const;
  [[nodiscard]] std::string annotations() const;
  // CTest hides a passing test's output, but lists these labels in its summary.
  [[nodiscard]] std::string ctest_labels() const;
};

}  // namespace kernelgate::report
