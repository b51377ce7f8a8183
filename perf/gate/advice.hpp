#pragma once

#include "gate/judge.hpp"
#include "gate/trial.hpp"

namespace kernelgate::gate {

// Adds the notes and warnings: what a reader should know beside the verdicts.
void advise(const Trial& trial, Judgement& judgement);

}  // namespace kernelgate::gate
