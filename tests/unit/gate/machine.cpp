// From controls, references and clocks to what the machine explains.
#include "gate/diff.hpp"
#include "support.hpp"

namespace kernelgate::gate {
namespace {

const std::string paired = "compute/fast/large";

Baseline clocked_baseline(const Runs& runs = made_up(3)) {
  return record(at_clock(runs, 1), {}).baseline;
}

TEST_CASE("a clock that is measured explains more than one that is not") {
  const double factor = GENERATE(0.88, 1.12);
  const Runs runs = at_clock(made_up(), factor);
  CHECK(judge(runs, clocked_baseline()).verdict() == Verdict::pass);
  const std::string name =
      GENERATE_COPY(paired, std::string("compute/alone"), std::string("memory/saxpy"));
  CHECK(regressions(judge(scaled(runs, name, 1.05), clocked_baseline())) == Names{name});
  const Runs unmeasured = scaled(at_clock(made_up(), 1), "compute/*", 1 / factor, 1 / factor);
  CHECK(judge(unmeasured, clocked_baseline()).verdict() == Verdict::inconclusive);
}

TEST_CASE("a case whose bound is wrong is not blamed for the clock") {
  const double factor = GENERATE(0.88, 0.95, 1.05, 1.12);
  Runs runs = at_clock(made_up(), factor);
  SECTION("memory-bound, but it follows the clock with its reference") {
    runs = scaled(runs, "memory/saxpy", 1 / factor, 1 / factor);
  }
  SECTION("compute-bound, but neither follows the clock") {
    runs = scaled(runs, paired, factor, factor);
  }
  SECTION("it alone follows, and the DRAM explains little of its time") {
    runs = scaled(runs, "memory/saxpy", 1 / factor);
    case_in(runs[0], "memory/saxpy").dram_share = 0.05;
  }
  SECTION("it alone follows by half, and the DRAM explains a third of its time") {
    runs = scaled(runs, paired, std::sqrt(factor));
    case_in(runs[0], paired).dram_share = 0.33;
  }
  CHECK(judge(runs, clocked_baseline()).verdict() == Verdict::pass);
}

TEST_CASE("a kernel without a reference that stops pulling the clock down is not blamed") {
  const auto pulling = [](double clock_mhz) {
    Runs runs = at_clock(made_up(3), 1);
    for (Run& run : runs) {
      case_in(run, "compute/alone").clock_mhz = clock_mhz;
      case_in(run, "compute/alone").idle_clock_mhz = 2000;
    }
    return runs;
  };
  CHECK(judge(pulling(2000), record(pulling(GENERATE(1600, 1900)), {}).baseline).verdict() ==
        Verdict::pass);
}

TEST_CASE("a kernel without a reference cannot hide a loss in a clock that it pulls down alone") {
  Runs runs = at_clock(made_up(), 1);
  case_in(runs[0], "compute/alone").idle_clock_mhz = 2000;
  const Baseline baseline = record(runs, {}).baseline;
  const auto [factor, verdict] =
      GENERATE(table<double, Verdict>({{1.08, Verdict::pass}, {1.2, Verdict::regression}}));
  case_in(runs[0], "compute/alone").clock_mhz = 2000 / factor;
  CHECK(judge(scaled(runs, "compute/alone", factor), baseline).verdict() == verdict);
}

TEST_CASE("a line that joins a baseline without clocks gets the clock of that baseline's machine") {
  Baseline old = record(made_up(3), {}).baseline;
  for (auto& [name, line] : old.cases) line.work = 0;
  const Runs tuned = scaled(made_up(3), paired, 0.8);
  const Baseline mixed = record(at_clock(tuned, GENERATE(0.92, 1.038)), old).baseline;
  CHECK(mixed.cases.at(paired).clock_mhz == 2000);
  CHECK(diff(old, mixed).exit_code() == Exit::passed);
  const Runs later = at_clock(tuned, GENERATE(0.95, 1.0));
  CHECK(judge(later, mixed).verdict() == Verdict::pass);
  CHECK(regressions(judge(scaled(later, paired, 1.03), mixed)) == Names{paired});
  CHECK(judge(scaled(later, "compute/alone", 0.95), mixed).verdict() == Verdict::improved);
}

TEST_CASE("a launch of a few milliseconds is not blamed, whatever is known of the display") {
  const std::string slow = "compute/slow/large";
  Runs runs = scaled(made_up(), slow, 1.3);
  SECTION("only its share") { runs[0].machine = {.stolen = 0.2}; }
  SECTION("a hiccup for a gap") { runs[0].machine = {.stolen = 0.2, .longest_gap_us = 3200}; }
  SECTION("it woke for this case") { case_in(runs[0], slow).stolen = 0.2; }
  CHECK(judge(runs, made_up_baseline()).verdict() == Verdict::inconclusive);
  runs[0].rules = {{slow, paired, 0.11}};
  CHECK(judge(runs, made_up_baseline()).disturbed_rules.size() == 1);
}

TEST_CASE("a launch is not blamed for a fast display") {
  Runs runs = scaled(made_up(), paired, 3);  // 1.5 ms, of a frame of 4.2
  const Baseline baseline = record(runs, {}).baseline;
  runs = scaled(runs, paired, 1.2);
  runs[0].machine = {.stolen = 0.072, .longest_gap_us = 300};
  CHECK(named(judge(runs, baseline), Verdict::inconclusive) == Names{paired});
}

TEST_CASE("references that hold a display's time do not void the run") {
  Runs runs = scaled(made_up(), "compute/*/large", 10, 10);
  const Baseline baseline = record(runs, {}).baseline;
  runs = scaled(scaled(runs, "compute/*/large", 1, 1.15), "*/long", 1, 1.15);
  runs[0].machine = {.stolen = 0.15, .longest_gap_us = 1000};
  CHECK(judge(runs, baseline).verdict() == Verdict::pass);
}

TEST_CASE("two references that disagree cannot clear the machine") {
  Runs runs = only(made_up(), {paired, "compute/slow/small"});
  runs[0].controls.clear();
  const Baseline baseline = record(runs, {}).baseline;
  CHECK(judge(scaled(runs, paired, 1.3, 1.3), baseline).verdict() == Verdict::inconclusive);
}

TEST_CASE("two outliers void a small suite, and not a large one") {
  const auto [count, verdict] =
      GENERATE(table<int, Verdict>({{2, Verdict::inconclusive}, {1000, Verdict::regression}}));
  Runs runs = only(made_up(), {paired});
  for (int i = 1; i < count; ++i) {
    CaseResult& copy = runs[0].cases.emplace_back(CaseResult(runs[0].cases[0]));
    copy.name = fmt::format("other/{}", i);
    copy.flops = 1e9 * (20 + i);
  }
  const Baseline baseline = record(runs, {}).baseline;
  runs = scaled(scaled(runs, "other/1", 1, 1.5), paired, 2, 1.5);
  CHECK(result_of(judge(runs, baseline), paired).verdict == verdict);
}

TEST_CASE("where a run only says how much was stolen, long launches are never blamed") {
  Runs runs = made_up(3);
  for (Run& run : runs) run.machine = {.stolen = 0.12, .longest_gap_us = 850};
  const std::string slow = "compute/slow/large";  // 4 ms, of a frame of 7
  runs = scaled(runs, slow, 1.21);
  const Judgement judgement = judge(scaled(runs, paired, 1.03), made_up_baseline());
  CHECK(named(judgement, Verdict::inconclusive) == Names{slow});
  CHECK(regressions(judgement) == Names{paired});
  CHECK_THAT(result_of(judgement, slow).cause, ContainsSubstring("a display could have taken"));
  CHECK(regressions(judge(scaled(runs, slow, 2), made_up_baseline())) == Names{slow});

  const Recording widened = record(runs, {});
  CHECK(widened.baseline.cases.at(paired).tolerance == 0.02);
  CHECK_THAT(joined(widened.warnings), ContainsSubstring(slow + " is noisy"));
  CHECK(judge(made_up(), widened.baseline).verdict() == Verdict::pass);
  CHECK_THAT(refusal([&] { record(runs, made_up_baseline()); }), StartsWith("exit 4"));
}

TEST_CASE("a case that declares other work than was recorded does not pass") {
  Baseline baseline = made_up_baseline();
  const bool states_work = GENERATE(false, true);
  if (!states_work) baseline.cases.at(paired).work = 0;
  baseline = parse_baseline(format_baseline(baseline), "");
  const double more = GENERATE(1.1, 1.4, 2.0);
  const auto [name, time, reference, verdict] =
      GENERATE_COPY(table<std::string, double, double, Verdict>(
          {{paired, more, 1, Verdict::regression},
           {paired, 1, 1, Verdict::unrecorded},
           {paired, more, more, Verdict::unrecorded},
           {"compute/alone", more, 1, Verdict::unrecorded}}));
  Runs runs = scaled(made_up(3), name, time, reference);
  for (Run& run : runs) case_in(run, name).flops = more * case_in(run, name).flops.value_or(0);
  const CaseVerdict judged = result_of(judge(runs, baseline), name);
  CHECK(judged.verdict == verdict);
  CHECK_THAT(judged.cause, ContainsSubstring(fmt::format("declares {} times the work", more)));
  const Baseline now = record(runs, baseline).baseline;
  CHECK(judge(runs, now).verdict() == Verdict::pass);
  if (time > 1 && reference == 1) CHECK(diff(baseline, now).exit_code() == Exit::regression);
}

TEST_CASE("a gate that can run nothing does not pass") {
  Runs runs = made_up();
  runs[0].cases = {{.name = "huge", .status = Status::unsupported, .message = "needs 16 GiB"}};
  CHECK(judge(runs, {}).exit_code() == Exit::unrecorded);
  CHECK(judge(runs, made_up_baseline(), {{"huge"}}).exit_code() == Exit::unrecorded);
  CHECK(compare(runs, runs).exit_code() == Exit::unrecorded);
}

}  // namespace
}  // namespace kernelgate::gate
