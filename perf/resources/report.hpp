// Every way to show the resource gate's result.
#pragma once

#include <string>
#include <vector>

#include "report/document.hpp"
#include "resources/resources.hpp"

namespace kernelgate::resources {

struct ResourceReport {
  std::vector<ResourceJudgement> judgements;  // one per architecture
  std::vector<std::string> accept;            // the words of the command that records them
  bool report_only = false;

  [[nodiscard]] report::Document document() const;
  [[nodiscard]] std::string json() const;
  [[nodiscard]] std::string junit() const;
  [[nodiscard]] std::string annotations() const;
};

}  // namespace kernelgate::resources
