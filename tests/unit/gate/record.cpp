#include "gate/diff.hpp"
#include "model/statistics.hpp"
#include "support.hpp"

namespace kernelgate::gate {
namespace {

const std::string subject = "compute/fast/large";

Names changed_lines(const Baseline& before, const Baseline& after) {
  Names names;
  for (const LineChange& line : diff(before, after).lines) names.push_back(line.name);
  return names;
}

Runs later(Runs runs) {
  for (Run& run : runs) run.date = "2030-01-01";
  return runs;
}

// One run for each factor of the subject's time.
Runs scattered(const std::vector<double>& factors) {
  Runs runs;
  runs.reserve(factors.size());
  for (const double factor : factors) runs.push_back(scaled(made_up(), subject, factor)[0]);
  return runs;
}

TEST_CASE("statistics") {
  CHECK(median({3, 1, 2}) == 2);
  CHECK(median({4, 1, 2, 100}) == 3);
  CHECK(relative_deviation({5}) == 0);
  CHECK(relative_deviation({99, 100, 101}) == Approx(0.01));
  CHECK(relative_deviation({99, 100, 101, 100, 500}) == Approx(0.01 * std::sqrt(2.0 / 3)));
  CHECK(four_digits(51234.5) == "51230");
  CHECK(four_digits(9.9996) == "10.00");
  CHECK(four_digits(0.0013) == "0.001300");
  CHECK(percent_text(0.07) == "7.0%");
}

TEST_CASE("a first recording holds medians, versions and controls") {
  const Baseline baseline = made_up_baseline();
  CHECK(baseline.cases.at(subject) == Expectation{.unit = Unit::gflops,
                                                  .figure = 20000,
                                                  .reference = "blas",
                                                  .percent_of_reference = 80,
                                                  .reference_us = 400,
                                                  .work = 1e10,
                                                  .tolerance = 0.02});
  CHECK(baseline.cases.at("memory/saxpy").figure == 2000);
  CHECK(baseline.controls.at("memory/long").us == 2000);
  CHECK(
      baseline.recorded ==
      Recorded{
          "2027-01-04", "", "", "made-up-1", {{"blas", "1.0"}, {"copy", ""}, {"cuda", "13.0"}}, 5});
}

TEST_CASE("noise widens a tolerance, but the farthest run does not") {
  CHECK(record(scattered({1, 1, 1.5, 1, 1}), {}).baseline.cases.at(subject).tolerance == 0.02);
  const Recording noisy = record(scattered({0.95, 1, 1.05, 1, 1.3}), {});
  CHECK(noisy.baseline.cases.at(subject).tolerance == Approx(0.123));
  CHECK_THAT(joined(noisy.warnings), ContainsSubstring(subject + " is noisy"));
}

TEST_CASE("a card whose every timing is noisy is recorded and passes, 19 times of 20") {
  int refused = 0;
  int failed = 0;
  for (int seed = 0; seed < 20; ++seed) {
    Dice dice(seed);
    Runs runs(quiet_recordings().begin(), quiet_recordings().begin() + 8);
    for (Run& run : runs) {
      for (CaseResult& measured : run.cases) {
        multiply(measured.kernel_us, dice.between(0.96, 1.04));
        multiply(measured.reference_us, dice.between(0.96, 1.04));
      }
    }
    const std::string outcome = refusal([&] {
      const Baseline baseline = record({runs.begin(), runs.begin() + 5}, {}).baseline;
      if (judge({runs.begin() + 5, runs.end()}, baseline).exit_code() != Exit::passed) ++failed;
    });
    if (outcome != "accepted") ++refused;
  }
  // Each timing is off by up to 4%, which is the very limit for a reference on a quiet card.
  CHECK(refused <= 1);
  CHECK(failed <= 1);
}

TEST_CASE("only lines that moved past their tolerance change") {
  const Baseline old = made_up_baseline();
  CHECK(record(later(scaled(made_up(5), "*", 1.015)), old).baseline == old);
  CHECK(record(scaled(made_up(5), "*", 1.06, 1.06), old).baseline == old);
  const Runs runs = scaled(scaled(made_up(5), "*", 1.01), subject, GENERATE(0.9, 1.1));
  const Baseline now = record(later(runs), old).baseline;
  CHECK(changed_lines(old, now) == Names{subject});
  CHECK(now.recorded == old.recorded);
}

TEST_CASE("a loss that only some runs show needs a reason") {
  const Baseline old = made_up_baseline();
  const Runs runs = scattered({1.018, 1.019, 1.022, 1.023, 1.024});
  CHECK(record(runs, old).baseline == old);
  CHECK_THAT(joined(record(runs, old).warnings), ContainsSubstring("keeps its figure"));
  CHECK(changed_lines(old, record(runs, old, {.reason = "known"}).baseline) == Names{subject});
}

TEST_CASE("live, a close call needs a reason even where every run shows it") {
  const Baseline old = made_up_baseline();
  const Runs close = scattered({1.022, 1.023, 1.024});
  const Recording kept = record(close, old, {.live = true});
  CHECK(kept.baseline == old);
  CHECK_THAT(joined(kept.warnings), ContainsSubstring("--reason lowers it"));
  const auto changes = [&](const Runs& runs, const RecordOptions& options) {
    return changed_lines(old, record(runs, old, options).baseline) == Names{subject};
  };
  CHECK(changes(close, {.reason = "known", .live = true}));
  CHECK(changes(close, {.live = true, .proposal = true}));
  CHECK(changes(close, {}));
  CHECK(changes(scattered({1.04, 1.04, 1.04}), {.live = true}));
}

TEST_CASE("reasons and tolerances set by hand stay, and measured tolerances are measured anew") {
  Baseline old = record(scattered({0.97, 1, 1.03, 1, 1.03}), {}).baseline;
  REQUIRE(old.cases.at(subject).tolerance > 0.05);
  old.cases.at("compute/alone").tolerance = 0.05;
  old.cases.at("compute/alone").reason = "shares a cache";
  const Baseline now = record(scaled(made_up(5), "*", 1.5), old).baseline;
  CHECK(now.cases.at(subject).tolerance == 0.02);
  CHECK(now.cases.at("compute/alone").tolerance == 0.05);
  CHECK(now.cases.at("compute/alone").reason == "shares a cache");
  CHECK(now.cases.at("compute/alone").figure == 3333);
}

TEST_CASE("a partial update on a slower day leaves the baseline of one machine") {
  const Split split(0);
  const Filter filter{{"sgemm/tiled/*"}};
  const Runs tuned = scaled(split.others, "sgemm/tiled/*", 0.8);
  const Runs that_day =
      only(scaled({tuned.begin(), tuned.begin() + 5}, "*", 1.07, 1.07), filter.globs);
  const Baseline now = record(that_day, split.baseline, {.filter = filter}).baseline;
  CHECK(changed_lines(split.baseline, now).size() == 3);
  CHECK(judge({tuned.end() - 3, tuned.end()}, now).verdict() == Verdict::pass);
}

TEST_CASE("a reference or control that has moved for good is renewed without the kernel's figure") {
  const Baseline old = made_up_baseline();
  const Baseline now = record(scaled(made_up(5), "memory/saxpy", 1.01, 1.5), old).baseline;
  CHECK(now.cases.at("memory/saxpy").reference_us == 720);
  CHECK(now.cases.at("memory/saxpy").figure == 2000);
  CHECK(record(scaled(made_up(5), "compute/long", 1, 1.5), old)
            .baseline.controls.at("compute/long")
            .us == 3000);
}

TEST_CASE("a new version renews the references alone, and a new method every line") {
  const Baseline old = made_up_baseline();
  Runs runs = scaled(scaled(made_up(5), "*", 1.01), "compute/*/large", 1, 0.9);
  for (Run& run : runs) run.controls = made_up()[0].controls;
  const Baseline upgraded =
      record(with_version(runs, "blas", "2.0"), old, {.reason = "upgrade"}).baseline;
  CHECK(upgraded.cases.at(subject).figure == old.cases.at(subject).figure);
  CHECK(upgraded.cases.at(subject).reference_us == 360);
  CHECK(diff(old, upgraded).exit_code() == Exit::passed);
  CHECK(judge(with_version(runs, "blas", "2.0"), upgraded).warnings.empty());

  for (Run& run : runs) run.method = "made-up-2";
  const Baseline renewed = record(runs, old, {.reason = "upgrade"}).baseline;
  CHECK(changed_lines(old, renewed).size() == old.cases.size());
  CHECK(renewed.reason == "upgrade");
  CHECK(diff(old, renewed).exit_code() == Exit::passed);
  CHECK_THAT(refusal([&] { record(runs, old, {.filter = {{subject}}}); }),
             StartsWith("exit 2") && ContainsSubstring("without --filter"));
}

TEST_CASE("a reason for a new library or machine excuses no kernel's own loss") {
  const Baseline old = made_up_baseline();
  const bool renew = GENERATE(false, true);
  const Runs changed =
      renew ? scaled(made_up(5), "*", 1.3, 1.3) : with_version(made_up(5), "blas", "2.0");
  CHECK(diff(old, record(changed, old, {.reason = "new", .renew = renew}).baseline).exit_code() ==
        Exit::passed);
  const Runs slowed = scaled(changed, subject, GENERATE(1.1, 2.0));
  const Baseline now = record(slowed, old, {.reason = "new", .renew = renew}).baseline;
  CHECK(diff(old, now).exit_code() == Exit::regression);
  const Baseline explained =
      record(slowed, now, {.filter = {{subject}}, .reason = "safer"}).baseline;
  CHECK(diff(old, explained).exit_code() == Exit::passed);
}

TEST_CASE("runs that `check` calls inconclusive are not recorded") {
  const Split split(0);
  const Runs runs = GENERATE(as<Runs>{}, Runs{neighbour_recordings()[0]},
                             with_version({neighbour_recordings()[0]}, "cublas", "99"));
  REQUIRE(judge(runs, split.baseline).verdict() == Verdict::inconclusive);
  CHECK_THAT(refusal([&] { record(runs, split.baseline, {.reason = "any"}); }),
             StartsWith("exit 4"));
}

TEST_CASE("a case that runs lack loses its line only on request, and not past the filter") {
  const Baseline old = made_up_baseline();
  const Runs runs = only(made_up(5), {"compute/*", "memory/*"});
  CHECK(record(runs, old).baseline == old);
  CHECK(record(runs, old, {.filter = {{"compute/*"}}, .prune = true}).baseline == old);
  CHECK(record(runs, old, {.filter = {.except = {"host/upload"}}, .prune = true}).baseline == old);
  const Baseline now = record(runs, old, {.reason = "deleted", .prune = true}).baseline;
  CHECK(changed_lines(old, now) == Names{"host/upload"});
  CHECK(diff(old, now).exit_code() == Exit::passed);
}

TEST_CASE("record refuses what would make a bad baseline") {
  Runs runs = made_up(5);
  Baseline old;
  RecordOptions options;
  std::string code = "exit 4";
  std::string cause;
  SECTION("wrong") {
    runs[3].cases[0].status = Status::wrong;
    code = "exit 3";
    cause = "is wrong";
  }
  SECTION("debug") {
    for (Run& run : runs) run.build.debug = true;
    code = "exit 2";
    cause = "debug build";
  }
  SECTION("another card's file") {
    old.device_name = "Test GPU Ti";
    code = "exit 2";
    cause = "the baseline is for Test GPU Ti";
  }
  SECTION("no match") {
    options.filter.globs = {"typo"};
    code = "exit 2";
    cause = "nothing matched";
  }
  SECTION("a neighbour") {
    runs[2].machine.stolen = 0.5;
    CHECK(disturbed_runs(runs) == std::vector<std::size_t>{2});
    cause = "another program";
  }
  SECTION("a kernel of two speeds") {
    runs = scattered({1, 1, 1, 1.4, 1.4});
    cause = "disagree about " + subject;
  }
  SECTION("recordings beside a neighbour") {
    runs = {quiet_recordings().begin(), quiet_recordings().begin() + 5};
    const int busy = GENERATE(1, 2, 3, 4);
    std::copy_n(neighbour_recordings().begin(), busy, runs.begin());
    cause = "the runs disagree";
  }
  SECTION("a machine far from the baseline's") {
    old = made_up_baseline();
    runs = scaled(runs, "*", 1.25, 1.25);
    options.live = GENERATE(false, true);
    CHECK(judge(runs, record(runs, old, {.live = true, .renew = true}).baseline).verdict() ==
          Verdict::pass);
    cause = "--renew";
  }
  CHECK_THAT(refusal([&] { record(runs, old, options); }),
             StartsWith(code) && ContainsSubstring(cause));
}

TEST_CASE("two runs that lie 10% apart are refused, whatever moved") {
  const Run first = made_up()[0];
  const Run second = GENERATE(scaled(made_up(), subject, 1.1)[0], scaled(made_up(), "*", 1.1)[0],
                              scaled(made_up(), "*", 1.1, 1.1)[0]);
  CHECK_THAT(refusal([&] {
               record({first, second}, {});
             }),
             StartsWith("exit 4") && ContainsSubstring("the runs disagree") &&
                 ContainsSubstring("measure again"));
}

TEST_CASE("one run of three that lies 8% off in every case is refused") {
  Runs runs(quiet_recordings().begin(), quiet_recordings().begin() + 3);
  runs[1] = scaled({runs[1]}, "*", 1.08)[0];
  CHECK_THAT(refusal([&] { record(runs, {}); }), StartsWith("exit 4"));
}

TEST_CASE("a clock that wanders between the runs widens no tolerance") {
  Runs runs;
  for (const double factor : {0.94, 1.0, 1.06, 0.97, 1.05})
    runs.push_back(at_clock(made_up(), factor)[0]);
  const Expectation line = record(runs, {}).baseline.cases.at(subject);
  CHECK(line.tolerance == 0.02);
  CHECK(line.figure == 20000);
  CHECK(line.clock_mhz == 2000);
}

TEST_CASE("a short case's tolerance comes from its spread and its timer") {
  const auto tolerance = [](const std::vector<double>& times, const std::vector<double>& samples) {
    Runs runs;
    for (const double factor : times) {
      runs.push_back(only(made_up(), {"compute/alone"})[0]);
      runs.back().cases[0].kernel_us = samples;
      multiply(runs.back().cases[0].kernel_us, factor);
    }
    return record(runs, {}).baseline.cases.at("compute/alone").tolerance;
  };
  const std::vector steady{1.0, 1.013, 1.004, 1.009, 1.001};
  CHECK(tolerance(steady, {9}) == Approx(0.043));
  std::vector coarse(90, 9.216);
  std::fill_n(coarse.begin(), 18, 8.192);
  CHECK(tolerance(steady, coarse) == Approx(0.049));
  CHECK(tolerance({1, 1.05, 0.96, 1.04, 0.95}, {9}) > 0.1);
}

TEST_CASE("the jitter of very short cases neither stops a recording nor widens a long case") {
  Runs runs;
  for (const double factor : {0.93, 1.0, 1.07, 0.94, 1.06}) {
    const Runs short_ones = scaled(made_up(), "compute/*/small", 0.01 * factor);
    runs.push_back(only(scaled(short_ones, "*/tiny", factor), {"*/small", "*/tiny", subject})[0]);
  }
  CHECK(record(runs, {}).baseline.cases.at(subject).tolerance == 0.02);
}

TEST_CASE("fewer than three runs get a warning, and narrow no tolerance") {
  const Baseline old = record(scattered({0.97, 1, 1.03, 1, 1.03}), {}).baseline;
  const Recording recording = record(scattered({0.5, 0.5}), old);
  CHECK(recording.baseline.cases.at(subject).tolerance == old.cases.at(subject).tolerance);
  CHECK_THAT(joined(recording.warnings), ContainsSubstring("fewer than three runs"));
}

TEST_CASE("however noisy a host-bound case is, its baseline can be read") {
  Runs runs;
  for (const double factor : {0.3, 1.0, 3.0})
    runs.push_back(scaled(made_up(), "host/*", factor)[0]);
  const Baseline baseline = record(runs, {}).baseline;
  CHECK(parse_baseline(format_baseline(baseline), "") == baseline);
}

TEST_CASE("a tolerance that is asked for holds where the noise allows, and stays") {
  const Baseline sharp = record(made_up(5), made_up_baseline(), {.tolerance = 0.005}).baseline;
  CHECK(sharp.cases.at(subject).tolerance == 0.005);
  CHECK(sharp.cases.at("compute/tiny").tolerance > 0.06);
  CHECK(sharp.cases.at("host/upload").tolerance == 0.25);
  CHECK(regressions(judge(scaled(made_up(), subject, 1.01), sharp)) == Names{subject});
  CHECK(record(scaled(made_up(5), subject, 0.9), sharp).baseline.cases.at(subject).tolerance ==
        0.005);
  const Runs slowed = scaled(made_up(3), subject, 1.01);
  CHECK(regressions(compare(slowed, made_up(3), {}, 0.005)) == Names{subject});
  CHECK(compare(slowed, made_up(3)).verdict() == Verdict::pass);
}

}  // namespace
}  // namespace kernelgate::gate
