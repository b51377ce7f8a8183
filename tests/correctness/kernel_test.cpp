// Verifies the kernel KERNELGATE_KERNEL of the suite KERNELGATE_SUITE, with an assertion a case.
#include <cstdio>
#include <cstdlib>

#include <catch2/catch_test_macros.hpp>

#include "driver.hpp"

using namespace kernelgate::test;

TEST_CASE("every case of the kernel gives the expected result") {
  const char* suite = std::getenv("KERNELGATE_SUITE");
  const char* kernel = std::getenv("KERNELGATE_KERNEL");
  INFO("ctest sets KERNELGATE_SUITE and KERNELGATE_KERNEL");
  REQUIRE((suite != nullptr && kernel != nullptr));

  const Outcome outcome =
      run_for_verdicts({"verify", "--suite", suite, "--filter", std::string(kernel) + "/*"});
  REQUIRE_FALSE(outcome.cases.empty());
  for (const auto& [name, result] : outcome.cases) {
    if (result.verdict == "unsupported" || result.verdict == "unchecked") continue;
    INFO(name << ": " << result.message << "\nRepeat it with: " << result.repeat);
    CHECK(result.verdict == "pass");
  }
  // Holds the workflow's annotations, and CTest's labels.
  std::fputs(outcome.output.c_str(), stdout);
  CHECK(outcome.exit == 0);
}
