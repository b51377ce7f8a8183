// Catch2 3.6 exits 4 both for a skip and for four failed assertions, so the code is chosen here.
#include <catch2/catch_session.hpp>
#include <catch2/reporters/catch_reporter_event_listener.hpp>
#include <catch2/reporters/catch_reporter_registrars.hpp>
#include <cstdio>

namespace {

Catch::Totals totals;

struct KeepTotals : Catch::EventListenerBase {
  using EventListenerBase::EventListenerBase;
  void testRunEnded(const Catch::TestRunStats& stats) override { totals = stats.totals; }
};

}  // namespace

CATCH_REGISTER_LISTENER(KeepTotals)

int main(int argc, char** argv) {
  const int code = Catch::Session().run(argc, argv);
  const bool only_skips = totals.testCases.skipped > 0 && totals.assertions.passed == 0 &&
                          totals.assertions.failed == 0;
  if (only_skips) return 77;
  if (totals.testCases.total() > 0 && totals.assertions.total() == 0) {
    std::puts("Nothing was asserted. Is the section's name right?");
    return 1;
  }
  // It also gives 4 where each test case has skipped a section, though others have passed.
  const bool passed = code == 4 && totals.assertions.failed == 0;
  return code == 0 || passed ? 0 : 1;
}
