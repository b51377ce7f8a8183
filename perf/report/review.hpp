// A reviewer's view of the baselines that a change touches, of times or of resources.
#pragma once

#include <string>
#include <vector>

#include "gate/diff.hpp"
#include "io/error.hpp"
#include "report/document.hpp"

namespace kernelgate::report {

struct ReviewedLine {
  std::string name;
  std::string old_figure;
  std::string new_figure;
  std::string change;
  std::string tolerance;  // "2.0%", or "2.0% -> 5.0%"
  std::string effect;
  bool loosens = false;
  std::string reason;  // a new or changed one that covers it

  [[nodiscard]] bool lacks_reason() const { return loosens && reason.empty(); }
};

struct ReviewedFile {
  std::string path;
  std::string noun;  // what a line is: a case or a kernel
  std::vector<ReviewedLine> lines;
  std::vector<std::string> notes;
  std::vector<std::string> advice;  // shown where a line lacks a reason

  [[nodiscard]] Document document() const;
};

// Of a baseline of times.
ReviewedFile reviewed(const gate::Difference& difference, const std::string& path = {});

struct Review {
  std::vector<ReviewedFile> files;

  [[nodiscard]] io::Exit exit_code() const;  // 1 where a line is loosened without a reason
  [[nodiscard]] Document document() const;
  [[nodiscard]] std::string json() const;
};

}  // namespace kernelgate::report
