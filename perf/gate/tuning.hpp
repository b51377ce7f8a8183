// An autotuner chooses anew in each process, so one build's runs may time different kernels.
#pragma once

#include "gate/estimate.hpp"

namespace kernelgate::gate {

// Each setting with its time and its number of runs. Empty where the case's runs agree.
std::string differing_settings(const Estimates& estimates, const std::string& name);

// `effect` is empty, or a clause such as "its tolerance is 10.0%".
std::string tuning_warning(const std::string& name, const std::string& settings,
                           const std::string& effect = "");

}  // namespace kernelgate::gate
