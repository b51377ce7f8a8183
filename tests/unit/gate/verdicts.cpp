// Verdicts on runs in the worker's shape: controls, the probe, three bounds and rules.
#include "support.hpp"

namespace kernelgate::gate {
namespace {

const std::string fast = "compute/fast/large";
const std::string slow = "compute/slow/large";

Runs with_rule(Runs runs) {
  for (Run& run : runs) run.rules = {{fast, slow, 2}};
  return runs;
}

TEST_CASE("beside a busy process no case is convicted or praised, also alone") {
  Runs runs = only(scaled(made_up(), fast, GENERATE(0.5, 1.8)), {fast});
  SECTION("the probe saw it") { runs[0].machine.stolen = 0.4; }
  SECTION("the case saw it") { runs[0].cases[0].disturbed = true; }
  SECTION("the controls saw it") { runs = scaled(runs, "*/long", 1, 1.4); }
  const Judgement judgement = judge(runs, made_up_baseline(), {{fast}});
  CHECK(judgement.verdict() == Verdict::inconclusive);
  CHECK(judgement.worth_retrying());
  CHECK(judgement.suspects().empty());
  CHECK_FALSE(judgement.proposes_baseline());
}

TEST_CASE("a display's small share of the GPU excuses nothing") {
  Runs runs = scaled(made_up(), fast, 1.03);
  runs[0].machine.stolen = 0.05;
  const Judgement judgement = judge(runs, made_up_baseline());
  CHECK(judgement.suspects() == Names{fast});
  CHECK_FALSE(judgement.worth_retrying());
  CHECK(judgement.proposes_baseline());
  CHECK(result_of(judgement, fast).change.value_or(0) == Approx(1 / 1.03 - 1));
}

TEST_CASE("controls speak for a case without a reference, and under a new version") {
  const Baseline baseline = made_up_baseline();
  const Runs alone = only(made_up(), {"compute/alone"});
  const Filter filter{{"compute/alone"}};
  CHECK(judge(scaled(alone, "*", 1.06, 1.06), baseline, filter).verdict() == Verdict::pass);
  CHECK(judge(scaled(alone, "*", 1.06), baseline, filter).verdict() == Verdict::regression);
  const Runs newer = with_version(made_up(), "blas", "2.0");
  CHECK(judge(scaled(newer, fast, 1.1, 1.1), baseline).suspects() == Names{fast});
  CHECK(judge(scaled(newer, fast, 0.9), baseline).verdict() == Verdict::pass);
}

TEST_CASE("without a yardstick time decides, and the report says so") {
  Runs runs = only(made_up(), {"compute/alone"});
  runs[0].controls.clear();
  const Judgement judgement = judge(scaled(runs, "*", 1.05), record(runs, {}).baseline);
  CHECK(judgement.verdict() == Verdict::regression);
  CHECK_THAT(joined(judgement.notes), ContainsSubstring("the machine went unchecked"));
}

TEST_CASE("a case without a yardstick of its bound is not blamed for a machine that moved") {
  Runs runs = made_up();
  runs[0].controls.clear();
  CaseResult& saxpy = case_in(runs[0], "memory/saxpy");
  saxpy.reference.clear();
  saxpy.reference_us.clear();
  const Baseline baseline = record(runs, {}).baseline;
  const double factor = GENERATE(0.95, 1.05);
  CHECK(judge(scaled(runs, "*", factor, factor), baseline).verdict() == Verdict::pass);
  const Runs clocked = scaled(runs, "compute/*", factor, factor);
  CHECK(judge(clocked, baseline).verdict() == Verdict::pass);
  CHECK(judge(scaled(clocked, "memory/*", 1.08), baseline).suspects() == Names{"memory/saxpy"});
}

TEST_CASE("a faster clock does not convict a case that is judged by time alone") {
  Runs runs = made_up();
  case_in(runs[0], "compute/alone").flops.reset();
  const Baseline baseline = record(runs, {}).baseline;
  const Runs steady = scaled(scaled(runs, "compute/*", 0.95, 0.95), "compute/alone", 1 / 0.95);
  CHECK(judge(steady, baseline).verdict() == Verdict::pass);
  CHECK(judge(scaled(steady, "compute/alone", 1.03), baseline).suspects() ==
        Names{"compute/alone"});
  CHECK(judge(scaled(runs, "*", 1.05, 1.05), baseline).verdict() == Verdict::pass);
}

TEST_CASE("the jitter of a lone reference does not convict its kernel") {
  Runs runs = only(made_up(), {fast});
  runs[0].controls.clear();
  const Baseline baseline = record(runs, {}).baseline;
  CHECK(judge(scaled(runs, fast, 1, 0.97), baseline).verdict() == Verdict::pass);
  CHECK(judge(scaled(runs, fast, 1.03, 1.03), baseline).verdict() == Verdict::pass);
  CHECK(judge(scaled(runs, fast, 1.03), baseline).verdict() == Verdict::regression);
  CHECK(judge(scaled(runs, fast, 1, 0.93), baseline).verdict() == Verdict::regression);
}

TEST_CASE("a host-bound case must be 25% slower both on the clock and against its reference") {
  const Baseline baseline = made_up_baseline();
  CHECK(baseline.cases.at("host/upload").tolerance == 0.25);
  CHECK(judge(scaled(made_up(), "host/*", 1.3, 0.2), baseline).verdict() == Verdict::pass);
  CHECK(judge(scaled(made_up(), "host/*", 2.4, 2.4), baseline).verdict() == Verdict::pass);
  CHECK(judge(scaled(made_up(), "host/*", 1.4, 1), baseline).suspects() == Names{"host/upload"});
}

TEST_CASE("the jitter of short timings is neither a regression nor a stray") {
  const Runs runs = scaled(scaled(made_up(), "compute/tiny", 1.09, 0.88), "memory/saxpy", 1, 1.5);
  CHECK(judge(runs, made_up_baseline()).verdict() == Verdict::pass);
}

TEST_CASE("a slow reference that cases share is one stray, where the probe saw no neighbour") {
  Runs runs = scaled(made_up(), "compute/*/small", 1, 1.08);
  CHECK(judge(runs, made_up_baseline()).verdict() == Verdict::pass);
  runs[0].machine.stolen.reset();
  CHECK(judge(runs, made_up_baseline()).verdict() == Verdict::inconclusive);
}

TEST_CASE("the majority of runs decides, and a tie decides nothing") {
  const Run good = made_up()[0];
  const Run bad = scaled({good}, fast, 1.5)[0];
  const Baseline baseline = made_up_baseline();
  CHECK(judge({good, bad, good}, baseline).verdict() == Verdict::pass);
  CHECK(judge({good, bad}, baseline).verdict() == Verdict::inconclusive);
  CHECK(judge({bad, good, bad}, baseline).verdict() == Verdict::regression);
}

TEST_CASE("exit codes rank wrong, regression, unrecorded, inconclusive") {
  Baseline baseline = made_up_baseline();
  Runs runs = made_up();
  case_in(runs[0], "compute/tiny").disturbed = true;
  CHECK(judge(runs, baseline).exit_code() == Exit::inconclusive);
  baseline.cases.erase("compute/alone");
  CHECK(judge(runs, baseline).exit_code() == Exit::unrecorded);
  runs = scaled(runs, fast, 1.1);
  CHECK(judge(runs, baseline).exit_code() == Exit::regression);
  case_in(runs[0], slow).status = Status::wrong;
  CHECK(judge(runs, baseline).exit_code() == Exit::wrong);
  CHECK_FALSE(judge(runs, baseline).worth_retrying());
}

TEST_CASE("one wrong run is enough, even a disturbed one") {
  Runs runs = made_up(3);
  runs[1].machine.stolen = 0.9;
  case_in(runs[1], fast) = {.name = fast, .status = Status::wrong, .message = "C[0] is nan"};
  CHECK(result_of(judge(runs, made_up_baseline()), fast).cause == "C[0] is nan");
  CHECK(judge(runs, {}).exit_code() == Exit::wrong);
}

TEST_CASE("a case that did not run is missing only where the baseline and the filter hold it") {
  Baseline baseline = made_up_baseline();
  const Runs few = only(made_up(), {"compute/*"});
  CHECK(named(judge(few, baseline), Verdict::missing) == Names{"host/upload", "memory/saxpy"});
  CHECK(judge(few, baseline, {{"compute/*"}}).verdict() == Verdict::pass);
  CHECK(judge(few, baseline, {.except = {"host/upload", "memory/saxpy"}}).verdict() ==
        Verdict::pass);
  CHECK_THAT(refusal([&] { judge(few, baseline, {{"typo*"}}); }),
             StartsWith("exit 2: nothing matched"));

  Runs runs = made_up();
  case_in(runs[0], fast) = {.name = fast, .status = Status::unsupported};
  CHECK(named(judge(runs, baseline), Verdict::missing) == Names{fast});
  baseline.cases.erase(fast);
  CHECK(named(judge(runs, baseline), Verdict::unsupported) == Names{fast});
  CHECK(judge(runs, baseline).exit_code() == Exit::passed);
}

TEST_CASE("runs that are not comparable with the baseline are unrecorded") {
  Runs runs = scaled(made_up(), fast, 2);
  SECTION("card") { runs[0].device.name += " Ti"; }
  SECTION("method") { runs[0].method = "made-up-2"; }
  SECTION("debug build") { runs[0].build.debug = true; }
  CHECK(named(judge(runs, made_up_baseline()), Verdict::unrecorded).size() == runs[0].cases.size());
}

TEST_CASE("runs of different builds, cards or methods are refused") {
  Runs runs = made_up(3);
  SECTION("card") { runs[1].device.name = "Other"; }
  SECTION("method") { runs[1].method = "other"; }
  SECTION("version") { runs[1].software["blas"] = "2"; }
  SECTION("work") { runs[1].cases[0].flops = 1; }
  SECTION("program") {
    runs[1].build.id = "a";
    runs[2].build.id = "b";
  }
  CHECK_THAT(refusal([&] { judge(runs, {}); }),
             StartsWith("exit 2") && ContainsSubstring("different"));
}

TEST_CASE("figures that disagree after a hand edit give the percentage that fits") {
  Baseline baseline = made_up_baseline();
  baseline.cases.at(fast).percent_of_reference = 99;
  const Judgement judgement = judge(made_up(), baseline);
  CHECK(judgement.verdict() == Verdict::pass);
  CHECK_THAT(joined(judgement.warnings), ContainsSubstring("percent_of_blas should be 80.00"));
}

TEST_CASE("rules need no baseline, but both cases and a quiet machine") {
  CHECK(judge(with_rule(made_up()), {}).exit_code() == Exit::unrecorded);
  Runs broken = with_rule(scaled(made_up(), fast, 7));
  const Judgement judgement = judge(broken, {});
  CHECK(named(judgement, Verdict::regression) == Names{fast});
  CHECK(judgement.suspects() == Names{fast, slow});
  CHECK(judge(only(broken, {fast}), {}).exit_code() == Exit::unrecorded);
  broken[0].machine.stolen = 0.5;
  CHECK(judge(broken, {}).exit_code() == Exit::unrecorded);
  CHECK(judge(broken, {}).worth_retrying());
}

TEST_CASE("a regression stands only where a fresh process shows it too") {
  const Baseline baseline = made_up_baseline();
  const Runs slowed = scaled(made_up(), fast, 1.1);
  const Judgement first = judge(slowed, baseline);
  Run fresh = only(slowed, first.suspects())[0];
  Verdict expected = Verdict::regression;
  SECTION("it does") {}
  SECTION("it does not") {
    fresh = only(made_up(), {fast})[0];
    expected = Verdict::pass;
  }
  SECTION("it was disturbed") {
    fresh.machine.stolen = 0.5;
    expected = Verdict::inconclusive;
  }
  SECTION("it measured nothing") {
    fresh.cases.clear();
    expected = Verdict::inconclusive;
  }
  SECTION("it crashed") {
    fresh.cases[0].status = Status::wrong;
    expected = Verdict::wrong;
  }
  const Judgement merged = confirm(first, fresh, baseline);
  CHECK(merged.verdict() == expected);
  CHECK(merged.cases.size() == first.cases.size());
  CHECK(merged.worth_retrying() == (expected == Verdict::inconclusive));
}

TEST_CASE("a broken rule is confirmed without a baseline") {
  const Runs broken = with_rule(scaled(made_up(), fast, 7));
  const Judgement first = judge(broken, {});
  CHECK(confirm(first, broken[0], {}).verdict() == Verdict::regression);
  CHECK(confirm(first, with_rule(made_up())[0], {}).suspects().empty());
  CHECK(result_of(confirm(first, only(broken, {fast})[0], {}), fast).verdict ==
        Verdict::inconclusive);
}

TEST_CASE("one build is judged against another") {
  Runs old = made_up(3);
  CHECK(compare(made_up(3), old).verdict() == Verdict::pass);
  const Runs slowed = scaled(made_up(3), fast, 1.03);
  CHECK(compare(slowed, old).suspects() == Names{fast});

  const Judgement partial =
      compare(only(made_up(), {"compute/*", "host/*"}), only(old, {"compute/*", "memory/*"}));
  CHECK(partial.verdict() == Verdict::pass);
  CHECK_THAT(joined(partial.notes), ContainsSubstring("host/upload is only in the new build") &&
                                        ContainsSubstring("memory/saxpy is only in the old build"));
  CHECK(compare(only(made_up(), {"host/*"}), only(old, {fast})).exit_code() == Exit::unrecorded);

  SECTION("the old build was disturbed") {
    old[0].machine.stolen = 0.5;
    CHECK(compare(slowed, old).verdict() == Verdict::regression);
    old[1].machine.stolen = 0.5;
  }
  SECTION("the old build is wrong") { case_in(old[0], fast).status = Status::wrong; }
  CHECK(compare(slowed, old).verdict() == Verdict::inconclusive);
}

}  // namespace
}  // namespace kernelgate::gate
