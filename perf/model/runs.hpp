// Several processes of one build, gathered by case.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "model/filter.hpp"
#include "model/run.hpp"

namespace kernelgate::model {

struct Sighting {
  std::size_t run = 0;
  const CaseResult* measured = nullptr;  // it is `ok`
  double us = 0;                         // medians
  double reference_us = 0;               // zero without a reference
};

struct Evidence {
  const CaseResult* first = nullptr;  // the first that is `ok`, where one is
  const CaseResult* wrong = nullptr;
  std::vector<Sighting> sightings;
};

// In the order of first appearance. The result points into `runs`.
std::vector<Evidence> gather(const std::vector<Run>& runs);

// Throws `Error` for runs of different builds, cards or methods. `names` are for its message.
void require_one_build(const std::vector<Run>& runs, std::vector<std::string> names = {});

// Empty where the run does not say.
std::string version_in(const std::map<std::string, std::string>& software, const std::string& name);

[[noreturn]] void refuse_nothing_matched(const Filter& filter);

}  // namespace kernelgate::model
