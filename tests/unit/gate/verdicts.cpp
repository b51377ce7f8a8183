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
  CHECK_FALSE(judgement.open_cases().empty());
  CHECK(regressions(judgement).empty());
  CHECK_FALSE(judgement.proposes_baseline());
}

TEST_CASE("a display's small share of the GPU excuses nothing") {
  Runs runs = scaled(made_up(), fast, 1.03);
  runs[0].machine.stolen = 0.05;
  const Judgement judgement = judge(runs, made_up_baseline());
  CHECK(regressions(judgement) == Names{fast});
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
  CHECK(regressions(judge(scaled(newer, fast, 1.1, 1.1), baseline)) == Names{fast});
  CHECK(judge(scaled(newer, fast, 0.9), baseline).verdict() == Verdict::improved);
  Runs unvouched = scaled(newer, fast, 0.5);
  unvouched[0].controls.clear();
  CHECK(named(judge(unvouched, baseline), Verdict::improved) == Names{fast});
}

TEST_CASE("without a control or a reference time decides, and the report says so") {
  Runs runs = only(made_up(), {"compute/alone"});
  runs[0].controls.clear();
  const Judgement judgement = judge(scaled(runs, "*", 1.05), record(runs, {}).baseline);
  CHECK(judgement.verdict() == Verdict::regression);
  CHECK_THAT(joined(judgement.notes), ContainsSubstring("the machine went unchecked"));
}

TEST_CASE("a case with nothing of its bound beside it is not blamed for a machine that moved") {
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
  CHECK(regressions(judge(scaled(clocked, "memory/*", 1.08), baseline)) == Names{"memory/saxpy"});
}

TEST_CASE("a faster clock does not convict a case that is judged by time alone") {
  Runs runs = made_up();
  case_in(runs[0], "compute/alone").flops.reset();
  const Baseline baseline = record(runs, {}).baseline;
  const Runs steady = scaled(scaled(runs, "compute/*", 0.95, 0.95), "compute/alone", 1 / 0.95);
  CHECK(judge(steady, baseline).verdict() == Verdict::pass);
  CHECK(regressions(judge(scaled(steady, "compute/alone", 1.03), baseline)) ==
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
  CHECK(regressions(judge(scaled(made_up(), "host/*", 1.4, 1), baseline)) == Names{"host/upload"});
}

TEST_CASE("the jitter of short timings is neither a regression nor a stray") {
  const Runs runs = scaled(scaled(made_up(), "compute/tiny", 1.06, 0.88), "memory/saxpy", 1, 1.5);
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
  CHECK(judge(runs, baseline).open_cases().empty());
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

TEST_CASE(
    "figures that disagree after a hand edit do not pass, and give the percentage that fits") {
  Baseline baseline = made_up_baseline();
  baseline.cases.at(fast).percent_of_reference = 99;
  const Judgement judgement = judge(made_up(), baseline);
  CHECK(named(judgement, Verdict::unrecorded) == Names{fast});
  CHECK_THAT(result_of(judgement, fast).cause, ContainsSubstring("reference_us give 80.00"));
  CHECK(result_of(judgement, fast).expected.value_or(Expectation{}).percent_of_reference == 80);
  CHECK(record(made_up(5), baseline).baseline == made_up_baseline());
}

TEST_CASE("rules need no baseline, but both cases and a quiet machine") {
  CHECK(judge(with_rule(made_up()), {}).exit_code() == Exit::unrecorded);
  Runs broken = with_rule(scaled(made_up(), fast, 7));
  const Judgement judgement = judge(broken, {});
  CHECK(named(judgement, Verdict::regression) == Names{fast});
  CHECK(judgement.open_cases() == std::set{fast, slow});
  CHECK(judge(only(broken, {fast}), {}).exit_code() == Exit::unrecorded);
  broken[0].machine.stolen = 0.5;
  CHECK(judge(broken, {}).exit_code() == Exit::unrecorded);
  CHECK_FALSE(judge(broken, {}).open_cases().empty());
}

// Each process gives the next of the runs, or the last again, narrowed down to the cases asked for.
struct Live {
  Live(const Runs& script, const Baseline& baseline, int waits = 0) {
    const auto measure = [&](const std::optional<std::set<std::string>>& names) {
      const Run& run = script[std::min(processes++, script.size() - 1)];
      return names ? only({run}, {names->begin(), names->end()})[0] : run;
    };
    Runs runs;
    judgement = check({measure, [&] { return waits-- > 0; }}, baseline, {}, runs);
  }

  std::size_t processes = 0;
  Judgement judgement;
};

TEST_CASE("a loss or a gain stands once it leads by two processes, and a close call by three") {
  const auto [factors, processes, verdict] =
      GENERATE(table<std::vector<double>, std::size_t, Verdict>({
          {{1}, 1, Verdict::pass},
          {{1.1}, 2, Verdict::regression},
          {{1.1, 1}, 3, Verdict::pass},
          {{1.1, 1, 1.1}, 4, Verdict::regression},
          {{1.025}, 3, Verdict::regression},
          {{1.025, 1.025, 1}, 5, Verdict::pass},
          {{1.025, 1.025, 1, 1.025, 1, 1.025, 1}, 7, Verdict::inconclusive},
          {{0.937}, 2, Verdict::improved},
          {{0.937, 1}, 2, Verdict::pass},
          {{0.975, 0.975, 1}, 4, Verdict::pass},
      }));
  CAPTURE(factors);
  Runs script;
  for (const double factor : factors) script.push_back(scaled(made_up(), fast, factor)[0]);
  const Live live(script, made_up_baseline());
  CHECK(live.judgement.verdict() == verdict);
  CHECK(live.processes == processes);
  CHECK(live.judgement.cases.size() == script[0].cases.size());
}

TEST_CASE("a regression that no fresh process can confirm does not stand") {
  Runs script = scaled(made_up(3), fast, 1.025);
  const std::size_t which = GENERATE(1, 2);
  Verdict expected = Verdict::inconclusive;
  SECTION("a neighbour came") { script[which].machine.stolen = 0.5; }
  SECTION("the case met one") { case_in(script[which], fast).disturbed = true; }
  SECTION("it crashed") {
    case_in(script[which], fast).status = Status::wrong;
    expected = Verdict::wrong;
  }
  const Judgement judgement = Live(script, made_up_baseline()).judgement;
  CHECK(judgement.verdict() == expected);
  CHECK(named(judgement, expected) == Names{fast});
  // With one quiet run of two, there is not yet a change to confirm.
  CHECK(std::ranges::any_of(judgement.notes, [](const std::string& note) {
          return note.starts_with("to settle an unconfirmed change");
        }) == (which == 2 && expected == Verdict::inconclusive));

  script.push_back(script[0]);
  if (expected != Verdict::wrong)
    CHECK(regressions(Live(script, made_up_baseline(), 1).judgement) == Names{fast});
}

TEST_CASE("a broken rule is confirmed without a baseline") {
  const Run broken = with_rule(scaled(made_up(), fast, 7))[0];
  CHECK(Live({broken}, {}).judgement.verdict() == Verdict::regression);
  CHECK(regressions(Live({broken, with_rule(made_up())[0]}, {}).judgement).empty());
  Run busy = broken;
  busy.machine.stolen = 0.5;
  CHECK(regressions(Live({broken, busy}, {}).judgement).empty());
}

TEST_CASE("one build is judged against another") {
  Runs old = made_up(3);
  CHECK(compare(made_up(3), old).verdict() == Verdict::pass);
  const Runs slowed = scaled(made_up(3), fast, 1.03);
  CHECK(regressions(compare(slowed, old)) == Names{fast});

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
