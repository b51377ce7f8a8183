// tests/data/desktop: tests/desktop's cases on an H200, quiet and beside its stand-in for a
// display. A file is named by frames a second, and microseconds a frame.
#include "tally.hpp"

namespace kernelgate::gate {
namespace {

using Edit = Run (*)(Run);

Runs desktop_runs(std::string_view kind, int count, Edit edit = as_measured) {
  Runs runs;
  for (int i = 1; i <= count; ++i)
    runs.push_back(edit(read_run(test_data / "desktop" / fmt::format("{}-{}.json", kind, i))));
  return runs;
}

Baseline desktop_baseline(std::string_view kind, Edit edit = as_measured) {
  return record(desktop_runs(kind, 5, edit), {}).baseline;
}

void judge_unchanged_and_slowed(const Run& run, const Baseline& baseline, Tallies& tallies) {
  tallies["unchanged"].unchanged(judge({run}, baseline));
  for (const CaseResult& measured : run.cases) {
    if (median(measured.kernel_us) < 40) continue;
    tallies["one kernel x1.05"].changed(judge(scaled({run}, measured.name, 1.05), baseline),
                                        measured.name);
  }
}

TEST_CASE("runs beside any display, whichever they were recorded beside") {
  const auto [name, edit] = GENERATE(table<const char*, Edit>({
      {"desktop", as_measured},
      {"desktop, no clock", without_clocks},
      {"desktop, no controls", without_controls},
      {"desktop, no clock or controls", without_either},
  }));
  Tallies tallies;
  for (const char* recorded : {"quiet", "144x500"}) {
    const Baseline baseline = desktop_baseline(recorded, edit);
    for (const auto& [kind, count] :
         {std::pair{"quiet", 5}, {"144x500", 5}, {"60x300", 1}, {"60x1000", 1}}) {
      for (const Run& run : desktop_runs(kind, count, edit))
        judge_unchanged_and_slowed(run, baseline, tallies);
    }
  }
  tallies.check(name);
}

TEST_CASE("baselines from three runs") {
  const Runs quiet = desktop_runs("quiet", 5);
  const Runs beside_display = desktop_runs("144x500", 5);
  Tallies tallies;
  for (std::size_t i = 0; i < quiet.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      Runs three = quiet;
      three.erase(three.begin() + static_cast<std::ptrdiff_t>(i));
      three.erase(three.begin() + static_cast<std::ptrdiff_t>(j));
      const Baseline baseline = record(three, {}).baseline;
      for (const Run& run : beside_display) tallies["unchanged"].unchanged(judge({run}, baseline));
    }
  }
  tallies.check("desktop, from three runs");
}

TEST_CASE("references that gain a little while the kernels keep their cycles") {
  const Baseline baseline = desktop_baseline("quiet");
  Tallies tallies;
  for (const char* kind : {"quiet", "144x500"}) {
    for (const Run& run : desktop_runs(kind, 5))
      tallies["all references x0.97"].unchanged(judge(scaled({run}, "wide/*", 1, 0.97), baseline));
  }
  tallies.check("desktop");
}

TEST_CASE("a real loss beside a display, and a real process that takes half the card") {
  const Baseline baseline = desktop_baseline("quiet");
  const Runs busy = desktop_runs("neighbour", 1);
  Filter measured;
  for (const CaseResult& result : busy[0].cases) measured.globs.push_back(result.name);
  Tallies tallies;
  tallies["a kernel of 50 ms that ran 5% longer"].changed(
      judge(desktop_runs("slowed", 3), baseline), "wide/naive/2304x2304x2304");
  tallies["a busy run"].disturbed(judge(busy, baseline, measured));
  tallies.check("desktop");
}

TEST_CASE("a real kernel of 11 us gets a tolerance of 5% at most") {
  CHECK(desktop_baseline("quiet").cases.at("wide/auto/256x256x256").tolerance <= 0.05);
}

}  // namespace
}  // namespace kernelgate::gate
