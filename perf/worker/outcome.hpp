// Sets a case up, runs it, and turns whatever goes wrong into a verdict.
#pragma once

#include "worker/case.hpp"

namespace kernelgate::worker {

struct Outcome {
  Result result;
  std::string cause;   // equal for results that come about in one way
  bool fatal = false;  // the CUDA context is dead
};

using CaseAction = std::function<void(Case::State&)>;

Outcome run_case(const Setup& setup, const CaseOptions& options, const CaseAction& action);

}  // namespace kernelgate::worker
