// A baseline's history: a row for each step of each case.
#pragma once

#include <string>

#include "gate/history.hpp"

namespace kernelgate::report {

std::string terminal(const gate::History& history);
std::string csv(const gate::History& history);
std::string json(const gate::History& history);

}  // namespace kernelgate::report
