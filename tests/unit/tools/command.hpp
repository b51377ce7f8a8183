// Runs KERNELGATE_PROGRAM, out of reach of the workflow that runs the tests.
#pragma once

#include <string>
#include <vector>

#include "supervise/process.hpp"
#include "unit/formats/fixtures.hpp"

inline kernelgate::supervise::Finished run_kernelgate(
    const std::vector<std::string>& arguments, const std::vector<std::string>& environment = {}) {
  using namespace kernelgate::supervise;
  std::vector<std::string> command{CMAKE_PROGRAM, "-E", "env", "--unset=GITHUB_ACTIONS",
                                   "--unset=KERNELGATE_REQUIRE_GPU"};
  command.insert(command.end(), environment.begin(), environment.end());
  command.emplace_back(KERNELGATE_PROGRAM);
  command.insert(command.end(), arguments.begin(), arguments.end());
  return run_program(command, Errors::with_output, Seconds{60});
}
