// Holds the kernels of the faults suite to the verdicts that they deserve.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "driver.hpp"

namespace kernelgate::test {

// For a kernel with a single case.
struct Deserved {
  std::string kernel;
  std::string reason;  // a part of its failure's message, or empty where it must pass
};

// Verifies the cases that are the keys of a table, with one command.
Outcome verify_cases(const std::map<std::string, std::string>& table);

// The same for every case of these kernels.
Outcome verify_kernels(const std::vector<std::string>& kernels);

// The same, and checks each verdict. It skips the test if the card can run none of them.
Outcome check_verdicts(const std::vector<Deserved>& kernels);

// Runs a command that a report has printed.
Outcome run_printed(const std::string& command);

}  // namespace kernelgate::test
