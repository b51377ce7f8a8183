// The worker's own sampling code, `record` and `check`, on simulated cards.
#include "tally.hpp"
#include "unit/simulated/card/card.hpp"

namespace kernelgate::gate {
namespace {

using simulated::Card;
using simulated::Habits;
using RunEdit = std::function<Run(Run)>;

constexpr int unchanged_checks = 20;
constexpr int slowed_checks = 8;

Names cases_from_40_us() {
  Names names;
  for (const simulated::Kernel& kernel : simulated::kernels()) {
    if (kernel.work.us >= 40) names.push_back(kernel.name);
  }
  return names;
}

struct Scenario {
  Habits recording;
  std::vector<Habits> checking;  // each baseline is checked in the next of these
  int baselines = 20;
  Names slowed = cases_from_40_us();  // by 5%, in turn
  RunEdit recorded = as_measured;
  RunEdit checked = as_measured;
};

Baseline recorded_on(Card& card, const RunEdit& edit) {
  card.idle();
  Runs runs(5);
  for (Run& run : runs) run = edit(card.measure());
  return record(runs, {}, {.live = true}).baseline;
}

Judgement checked_on(Card& card, const Baseline& baseline, const RunEdit& edit) {
  card.idle();
  Runs runs;
  const auto measure = [&](const auto& names) { return edit(card.measure(names)); };
  // As many repeats as a minute of patience allows.
  const auto wait = [left = 10]() mutable { return left-- > 0; };
  return check({measure, wait}, baseline, {}, runs);
}

void simulate(const std::string& name, const Scenario& scenario) {
  Tallies tallies;
  for (int seed = 0; seed < scenario.baselines; ++seed) {
    Card card(seed);
    card.habits = scenario.recording;
    const Baseline baseline = recorded_on(card, scenario.recorded);
    card.habits = scenario.checking[seed % scenario.checking.size()];
    for (int i = 0; i < unchanged_checks; ++i)
      tallies["unchanged"].unchanged(checked_on(card, baseline, scenario.checked));
    for (int i = 0; i < slowed_checks; ++i) {
      card.slowed = scenario.slowed[(seed * slowed_checks + i) % scenario.slowed.size()];
      tallies["5% slower"].changed(checked_on(card, baseline, scenario.checked), card.slowed);
    }
  }
  tallies.check("simulated, " + name);
}

constexpr Habits wandering{.lowest_mhz = 2460, .highest_mhz = 2790};

constexpr Habits desktop(double speed, double sag, double hz, double frame_us) {
  return {2460, 2790, speed, sag, 1.024, hz, frame_us};
}

TEST_CASE("a card with one flaw") {
  constexpr Habits coarse{.step_us = 1.024};
  simulate("wandering clock", {wandering, {wandering}, 50});
  simulate("slower or faster clock", {{}, {{.speed = 0.88}, {.speed = 1.12}}, 50});
  simulate("sagging clock", {{}, {{.sag = 0.08}}, 50});
  simulate("coarse timer", {coarse, {coarse}, 50});
}

TEST_CASE("a card with every flaw, and a display") {
  simulate("every flaw", {desktop(1, 0.08, 60, 1380),
                          {desktop(0.88, 0.08, 144, 880), desktop(1.12, 0.08, 60, 680),
                           desktop(1.12, 0, 144, 880), desktop(0.88, 0.08, 60, 1380)},
                          50});
}

TEST_CASE("a display that takes a quarter of the card") {
  simulate("heavy display", {{}, {{.display_hz = 240, .frame_us = 1000}}});
}

TEST_CASE("memory-bound cases under a wandering clock") {
  simulate("memory-bound", {.recording = wandering,
                            .checking = {desktop(0.88, 0, 0, 0), desktop(1.12, 0, 0, 0)},
                            .slowed = {"saxpy", "copy"}});
}

TEST_CASE("a display whose time cannot be measured") {
  constexpr Habits blind{.display_hz = 60, .frame_us = 1380, .witness_waits = true};
  constexpr Habits faster{.display_hz = 144, .frame_us = 880, .witness_waits = true};
  simulate("unmeasured display, recorded without it", {{}, {blind, faster}, 10});
  simulate("unmeasured display, recorded beside it", {blind, {blind}, 10});
}

TEST_CASE("runs that lack a clock or controls") {
  const std::vector<Habits> days{{.speed = 0.95}, {}, {.speed = 1.05}};
  simulate("no clock", {.checking = days, .recorded = without_clocks, .checked = without_clocks});
  simulate("no clock or controls",
           {.checking = days, .recorded = without_either, .checked = without_either});
  simulate("no controls", {.recording = wandering,
                           .checking = {wandering},
                           .recorded = without_controls,
                           .checked = without_controls});
}

// The kernel takes as many cycles as before, at a lower clock.
Run with_clock_pulled_down(Run run, std::string_view name, double factor) {
  for (CaseResult& measured : run.cases) {
    if (measured.name == name) multiply(measured.kernel_conditions.clock_mhz, 1 / factor);
  }
  return scaled({run}, name, factor)[0];
}

Run on_first(Run run) {
  run.device.uuid = "GPU-first";
  return run;
}

// As H100s differ: by 5% in the clock under a hot kernel, 3% in memory and 3 us in a short launch.
Run on_sibling(Run run) {
  run.device.uuid = "GPU-second";
  run = with_clock_pulled_down(run, "tensor/2048", 1.05);
  return scaled(scaled({run}, "saxpy", 1.03), "pipelined/512", 1.05)[0];
}

TEST_CASE("another card of the model") {
  simulate("sibling card", {.checking = {{}}, .recorded = on_first, .checked = on_sibling});
}

TEST_CASE("a kernel that loses time by pulling the clock down") {
  Tallies tallies;
  for (int seed = 0; seed < 20; ++seed) {
    Card card(seed);
    card.habits = wandering;
    const Baseline baseline = recorded_on(card, on_first);
    const auto pull = [&](const char* scenario, const char* name, double factor,
                          const char* uuid = "GPU-first") {
      const auto edit = [&](Run run) {
        run.device.uuid = uuid;
        return with_clock_pulled_down(run, name, factor);
      };
      tallies[scenario].changed(checked_on(card, baseline, edit), name);
    };
    pull("by 8%, with a reference", "tensor/2048", 1.08);
    pull("by 8%, with a reference", "tiled/512", 1.08);
    pull("by 15%, without a reference", "unpaired", 1.15);
    pull("by 9%, on another card", "tensor/2048", 1.09, "GPU-second");
  }
  tallies.check("simulated, clock pulled down");
}

}  // namespace
}  // namespace kernelgate::gate
