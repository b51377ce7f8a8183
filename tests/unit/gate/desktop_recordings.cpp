// Real runs with controls and the probe: tests/desktop's cases on an H200, quiet and beside its
// stand-in for a display. A file is named by frames a second, and microseconds a frame.
#include "support.hpp"

namespace kernelgate::gate {
namespace {

Runs desktop_runs(std::string_view kind, int count = 1) {
  Runs runs;
  for (int i = 1; i <= count; ++i) {
    runs.push_back(read_run(test_data / "desktop" / fmt::format("{}-{}.json", kind, i)));
  }
  return runs;
}

Baseline desktop_baseline(std::string_view kind) {
  return record(desktop_runs(kind, 5), {}).baseline;
}

TEST_CASE("real runs pass beside any display, whichever they were recorded beside") {
  const Baseline baseline = desktop_baseline(GENERATE("quiet", "144x500"));
  for (const auto& [kind, count] :
       {std::pair{"quiet", 5}, {"144x500", 5}, {"60x300", 1}, {"60x1000", 1}}) {
    for (const Run& run : desktop_runs(kind, count)) {
      CAPTURE(kind);
      CHECK(named(judge({run}, baseline), Verdict::pass).size() == run.cases.size());
    }
  }
}

TEST_CASE("beside a real stand-in display, 5% more time convicts any case from 40 us alone") {
  const Baseline baseline = desktop_baseline("quiet");
  const Runs beside = desktop_runs("144x500", 3);
  int subjects = 0;
  for (const CaseResult& measured : beside[0].cases) {
    if (observe(measured).kernel.us < 40) continue;
    ++subjects;
    CHECK(regressions(judge(scaled(beside, measured.name, 1.05), baseline)) ==
          Names{measured.name});
  }
  CHECK(subjects == 10);
}

TEST_CASE("a kernel of 50 ms that really ran 5% longer beside a display is convicted") {
  CHECK(regressions(judge(desktop_runs("slowed", 3), desktop_baseline("quiet"))) ==
        Names{"wide/naive/2304x2304x2304"});
}

TEST_CASE("a real process that takes half the card blames no kernel") {
  const Runs busy = desktop_runs("neighbour");
  const Judgement judgement = judge(busy, desktop_baseline("quiet"));
  CHECK(judgement.exit_code() == Exit::inconclusive);
  CHECK(named(judgement, Verdict::inconclusive).size() == busy[0].cases.size());
}

TEST_CASE("a real kernel of 11 us gets a tolerance of 5% at most") {
  CHECK(desktop_baseline("quiet").cases.at("wide/auto/256x256x256").tolerance <= 0.05);
}

}  // namespace
}  // namespace kernelgate::gate
