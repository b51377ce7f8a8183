// A baseline's history: a row for each step of each case.
#pragma once

#include <string>

#include "gate/history.hpp"
#include "report/document.hpp"

namespace kernelgate::report {

Document document(const gate::History& history);
std::string csv(const gate::History& history);
std::string json(const gate::History& history);

}  // namespace kernelgate::report
