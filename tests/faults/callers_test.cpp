// A launcher must be right whatever ran before it.
#include <catch2/catch_test_macros.hpp>

#include "verdicts.hpp"

using namespace kernelgate::test;

namespace {

void check_repeats(const CaseVerdict& failure) {
  INFO(failure.repeat);
  CHECK(failure.verdict == "wrong");
  if (failure.verdict != "wrong") return;
  const Outcome again = run_printed(failure.repeat);
  INFO(again.output);
  CHECK(again.exit == 3);
}

}  // namespace

TEST_CASE("sizes meet in both orders, and the printed command fails too", "[callers]") {
  Outcome outcome = verify_kernels({"state/none", "state/first_grid", "state/largest_chunk"});
  INFO(outcome.output);
  CHECK(outcome.exit == 3);
  CHECK(outcome.cases["state/none/small"].verdict == "pass");
  CHECK(outcome.cases["state/none/large"].verdict == "pass");
  check_repeats(outcome.cases["state/first_grid/large"]);
  check_repeats(outcome.cases["state/largest_chunk/small"]);
}

TEST_CASE("a result that is cached by its pointer meets new values", "[callers]") {
  Outcome outcome = check_verdicts({{"cached_by_pointer", "new values at the same addresses"}});
  check_repeats(outcome.cases["cached_by_pointer/only"]);
}

TEST_CASE("a dependent launch may read only constants before it waits", "[callers]") {
  check_verdicts({{"dependent/early_x", "before it waits"},
                  {"dependent/early_weights", "before it waits"},
                  {"dependent/early_x_beside_constant", "before it waits"},
                  {"dependent/early_constant"},
                  {"dependent/waits"}});
}

TEST_CASE("running a setup again upsets only a launcher that keeps its pointers", "[callers]") {
  check_verdicts({{"setups/counting_fill"},
                  {"setups/new_data_each_time"},
                  {"setups/loads_whole_rows"},
                  {"setups/many_buffers"},
                  {"setups/keeps_first_pointers", "keeps a pointer"}});
}
