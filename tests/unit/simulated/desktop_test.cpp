// Single checks on a simulated card. tests/error_rates counts the verdicts of many.
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "card/card.hpp"
#include "gate/judge.hpp"
#include "gate/record.hpp"

namespace kernelgate::simulated {
namespace {

using gate::Verdict;

model::Baseline recorded_on(Card& card) {
  card.idle();
  std::vector<model::Run> runs(5);
  for (model::Run& run : runs) run = card.measure();
  return gate::record(runs, {}, {.live = true}).baseline;
}

gate::Judgement checked_on(Card& card, const model::Baseline& baseline) {
  card.idle();
  std::vector<model::Run> runs;
  // As many repeats as a minute of patience allows.
  const auto wait = [left = 10]() mutable { return left-- > 0; };
  return gate::check({[&](const auto& only) { return card.measure(only); }, wait}, baseline, {},
                     runs);
}

Verdict verdict_of(const gate::Judgement& judgement, const std::string& name) {
  return std::ranges::find(judgement.cases, name, &gate::CaseVerdict::name)->verdict;
}

TEST_CASE("the worked example of docs/verdicts.md") {
  Card card(4);
  const model::Baseline baseline = recorded_on(card);
  card.habits = {.speed = 0.92, .display_hz = 144, .frame_us = 880};
  card.slowed = "tiled/2048";
  const std::vector runs{card.measure()};
  const gate::Estimates estimates(runs);
  const gate::Calibration calibration(estimates, baseline);
  const auto history =
      std::ranges::find(estimates.cases, card.slowed, [](const auto& c) { return c.first->name; });
  const gate::Observation& seen = history->observations.front();
  const model::Expectation line = calibration.line_of(*history);
  const gate::MachineRange range = calibration.range(seen, line);
  const gate::Judgement judgement = gate::judge(runs, baseline);
  const auto judged = std::ranges::find(judgement.cases, card.slowed, &gate::CaseVerdict::name);
  const auto shown = [](double figure, double step) { return Catch::Approx(figure).margin(step); };
  CHECK(judged->expected_us == shown(19'000, 5));
  CHECK(seen.kernel.us == shown(21'740, 5));
  CHECK(seen.kernel.stolen_us == shown(3140, 5));
  CHECK(seen.kernel.clock_mhz == shown(2490, 0.5));
  CHECK(seen.reference.us / line.reference_us == shown(1.080, 0.0005));
  CHECK(range.low == shown(1.081, 0.0005));
  CHECK(range.high == shown(1.085, 0.0005));
  CHECK(judged->cause == "4.4% slower than the baseline (tolerance 2.0%)");
}

TEST_CASE("a display's time is not in the figure") {
  Card card(1);
  card.habits = {.display_hz = 144, .frame_us = 880};
  const model::Run run = card.measure();
  for (std::size_t i = 0; i < kernels().size(); ++i) {
    CAPTURE(kernels()[i].name);
    CHECK(gate::observe(run.cases[i]).kernel.us ==
          Catch::Approx(kernels()[i].work.us).epsilon(0.015).margin(0.3));
  }
  CHECK(gate::observe(run.cases.back()).kernel.stolen_us == Catch::Approx(7250).epsilon(0.1));
}

TEST_CASE(
    "a witness that waits for the launch, or comes back late, gives no false figure, and blames "
    "nothing") {
  Card card(2);
  const model::Baseline quiet = recorded_on(card);
  const bool waits = GENERATE(false, true);
  card.habits = {
      .display_hz = 60, .frame_us = 1380, .witness_late_us = 2090, .witness_waits = waits};
  const gate::Judgement judgement = checked_on(card, quiet);
  CHECK(verdict_of(judgement, "naive/1536") == Verdict::inconclusive);
  CHECK(judgement.verdict() == Verdict::inconclusive);
  CHECK_FALSE(judgement.has(Verdict::improved));

  // Recorded there, the long cases get wider tolerances and the short ones keep theirs.
  const model::Baseline beside = recorded_on(card);
  CHECK(checked_on(card, beside).verdict() == Verdict::pass);
  card.slowed = "tiled/512";
  CHECK(verdict_of(checked_on(card, beside), card.slowed) == Verdict::regression);
}

TEST_CASE("a program that takes half the card voids the run") {
  Card card(3);
  const model::Baseline baseline = recorded_on(card);
  card.habits = {.display_hz = 250, .frame_us = 2000};
  card.slowed = "tiled/512";
  for (const gate::CaseVerdict& judged : checked_on(card, baseline).cases)
    CHECK(judged.verdict == Verdict::inconclusive);
}

}  // namespace
}  // namespace kernelgate::simulated
