// Every way to show the resource gate's result. Each function returns whole lines.
#pragma once

#include <string>
#include <vector>

#include "resources/resources.hpp"

namespace kernelgate::resources {

struct ResourceReport {
  std::vector<ResourceJudgement> judgements;  // one per architecture
  std::vector<std::string> accept;            // the words of the command that records them
  bool report_only = false;

  [[nodiscard]] std::string terminal() const;
  [[nodiscard]] std::string markdown() const;
  [[nodiscard]] std::string json() const;
  [[nodiscard]] std::string junit() const;
  [[nodiscard]] std::string annotations() const;
};

struct ResourceReview {
  std::string arch;
  std::vector<ResourceEdit> edits;

  [[nodiscard]] std::string terminal() const;
  [[nodiscard]] std::string markdown() const;
  [[nodiscard]] bool needs_reason() const;
};

}  // namespace kernelgate::resources
