#include "gate/diff.hpp"
#include "support.hpp"

namespace kernelgate::gate {
namespace {

const std::string edited_case = "compute/fast/large";

TEST_CASE("loosening the gate needs a new reason, on the line or for the file") {
  Baseline before = made_up_baseline();
  before.reason = "old";
  before.cases.at(edited_case).reason = "old";
  Baseline after = before;
  Expectation& line = after.cases.at(edited_case);
  SECTION("figure") { line.figure -= 10; }
  SECTION("percentage") { line.percent_of_reference -= 1; }
  SECTION("a faster reference excuses the kernel") { line.reference_us -= 10; }
  SECTION("tolerance") { line.tolerance = 0.021; }
  SECTION("noise") { line.reference_noise = 0.5; }
  SECTION("unit") { line.unit = Unit::us; }
  CHECK(diff(before, after).exit_code() == Exit::regression);
  after.cases.at("compute/alone").reason = "another line's";
  CHECK(diff(before, after).exit_code() == Exit::regression);
  line.reason = "new";
  CHECK(diff(before, after).exit_code() == Exit::passed);
  line.reason = "";
  CHECK(diff(before, after).exit_code() == Exit::regression);
  after.reason = "new";
  CHECK(diff(before, after).exit_code() == Exit::passed);
}

TEST_CASE("removals, longer times and faster controls loosen; gains and new cases do not") {
  Baseline before = made_up_baseline();
  before.cases["timed"] = {.unit = Unit::us, .figure = 10, .tolerance = 0.05};
  Baseline after = before;
  Exit expected = Exit::regression;
  SECTION("removed") { after.cases.erase(edited_case); }
  SECTION("time") { after.cases.at("timed").figure = 11; }
  SECTION("control") { after.controls.at("memory/long").us = 1900; }
  SECTION("tighter") {
    after.cases.at("timed") = {.unit = Unit::us, .figure = 9, .tolerance = 0.02};
    after.cases["new"] = after.cases.at(edited_case);
    expected = Exit::passed;
  }
  CHECK(diff(before, after).exit_code() == expected);
}

TEST_CASE("an old reason in another form is no new one") {
  Baseline before = made_up_baseline();
  before.reason = "for the whole file";
  before.cases.at(edited_case).reason = "shares a cache";
  Baseline after = before;
  after.cases.at(edited_case).figure -= 1000;
  const std::string reason = GENERATE("shares a cache ", "shares\n  a cache\n", "Shares a cache.",
                                      "for the whole file", "...");
  SECTION("on the line") { after.cases.at(edited_case).reason = reason; }
  SECTION("for the file") { after.reason = reason; }
  CHECK(diff(before, after).exit_code() == Exit::regression);
}

TEST_CASE("whatever could excuse a kernel later needs a reason when it is added") {
  Baseline before = record(at_clock(made_up(3), 1), {}).baseline;
  Baseline after = before;
  Expectation& alone = after.cases.at("compute/alone");
  SECTION("a card") { after.recorded.card = "GPU-other"; }
  SECTION("a reference") {
    alone.reference = "blas";
    alone.reference_us = alone.percent_of_reference = 10;
  }
  SECTION("a control") { after.controls["compute/other"] = {.us = 1}; }
  SECTION("a control's clock") { after.controls.at("compute/long").clock_mhz = 1900; }
  SECTION("a clock beside the kernel") { alone.beside_mhz = 2100; }
  SECTION("a tiny gain with a higher clock beside it") {
    alone.beside_mhz = 2400;
    alone.figure += 1;
  }
  SECTION("more work for the same figure") { alone.work *= 2; }
  SECTION("no work") { alone.work = 0; }
  SECTION("a sweep") { alone.sweep = true; }
  CHECK(diff(before, after).exit_code() == Exit::regression);
  CHECK(parse_baseline(format_baseline(after), "").cases == after.cases);
}

}  // namespace
}  // namespace kernelgate::gate
