// Several runs as evidence about one build.
#pragma once

#include <string>
#include <vector>

#include "model/run.hpp"

namespace kernelgate::model {

// Throws `Error` for runs of different builds, cards or methods. `names` are for its message.
void require_one_build(const std::vector<Run>& runs, std::vector<std::string> names = {});

// Empty where the run does not say.
std::string version_in(const std::map<std::string, std::string>& software, const std::string& name);

}  // namespace kernelgate::model
