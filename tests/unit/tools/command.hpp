// Runs KERNELGATE_PROGRAM, out of reach of the workflow that runs the tests.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "fixture.hpp"
#include "supervise/process.hpp"
#include "unit/scratch.hpp"

inline kernelgate::supervise::Finished run_kernelgate(
    std::vector<std::string> arguments,
    const std::map<std::string, std::string>& environment = {}) {
  using namespace kernelgate::supervise;
  kernelgate::testing::FakeProject project("cases: {}");
  for (const auto& [name, value] : environment) project.set(name, value);
  arguments.insert(arguments.begin(), KERNELGATE_PROGRAM);
  return run_program(arguments, Errors::with_output, Seconds{60});
}
