// Inputs are hard enough to show a fault, and results are judged without a false alarm.
#include <catch2/catch_test_macros.hpp>

#include "verdicts.hpp"

using namespace kernelgate::test;

TEST_CASE("an input gets large values and zeros, unless its range is declared", "[values]") {
  const std::string advice = "kernelgate::uniform";
  check_verdicts({{"softmax/no_max", advice},
                  {"softmax/no_max_on_normal", advice},
                  {"softmax/max_from_zero", advice},
                  {"softmax/right"},
                  {"rms_norm/no_epsilon", advice},
                  {"rms_norm/right"},
                  {"bounded/uniform"},
                  {"bounded/lambda"},
                  {"bounded/values"},
                  {"bytes/loses_top_bit", "counts["},
                  {"bytes/right"}});
}

TEST_CASE("a crash on large values is no fault", "[values]") { check_verdicts({{"table_lookup"}}); }

TEST_CASE("a sum that cancels is judged by the size of its terms", "[values]") {
  const Outcome outcome = check_verdicts({{"atomic_sum/cancels"},
                                          {"atomic_sum/drops_a_block", "expected"},
                                          {"relative/right"},
                                          {"relative/scaled", "expected"}});
  for (const auto& [name, result] : outcome.cases) {
    INFO(name << ": " << result.message);
    CHECK(result.message.find("TF32") == std::string::npos);
  }
}

TEST_CASE("an atomic sum passes at every length", "[values]") {
  const Outcome outcome = verify_kernels({"atomic_sum/lengths"});
  INFO(outcome.output);
  CHECK(outcome.cases.size() == 9);
  for (const auto& [name, result] : outcome.cases) CHECK(result.verdict == "pass");
}

TEST_CASE("a case may bring its own data, and its own check", "[values]") {
  check_verdicts({{"own_data/right"},
                  {"own_data/scaled", "expected"},
                  {"top_k/first_wins"},
                  {"top_k/last_wins"},
                  {"top_k/skips_ties", "check"}});
}
