// What a reader should know beside the verdicts. A warning asks for something to be done.
#pragma once

#include "gate/judge.hpp"

namespace kernelgate::gate {

// These two need no baseline.
std::vector<std::string> notes_on(const Estimates& estimates);
std::vector<std::string> warnings_on(const Estimates& estimates);

void add_notes(const Evidence& evidence, Judgement& judgement);

}  // namespace kernelgate::gate
