// From samples to a time.
#include "gate/rate_limit.hpp"
#include "io/files.hpp"
#include "support.hpp"

namespace kernelgate::gate {
namespace {

// The last sample of each placement is a wild one.
CaseResult placed_at(const std::vector<double>& times) {
  CaseResult measured;
  for (const double us : times) {
    for (const double share : {0.99, 1.0, 1.01, 1.0, 9.0}) measured.kernel_us.push_back(share * us);
    measured.placement_samples.push_back(5);
  }
  return measured;
}

TEST_CASE("a loss on some placements counts in full") {
  const int slow = GENERATE(range(0, 9));
  const double factor = GENERATE(1.03, 2.0);
  std::vector<double> times(8, 200);
  std::fill_n(times.begin(), slow, 200 * factor);
  CHECK(observe(placed_at(times)).kernel.us == Approx(200 + 25 * slow * (factor - 1)));
}

TEST_CASE("the summary `placement_us` changes no time") {
  CHECK(observe({.kernel_us = {100}, .placement_us = {90, 90, 90, 130, 130}}).kernel.us == 100);
}

TEST_CASE("a coarse timer's time moves in small steps") {
  const int longer = GENERATE(range(0, 21));
  CaseResult measured{.kernel_us = std::vector(20, 4.096)};
  std::fill_n(measured.kernel_us.begin(), longer, 5.12);
  measured.kernel_us.push_back(40.96);
  CHECK(observe(measured).kernel.us == Approx(4.096 + 1.024 * longer / 20));
}

TEST_CASE("samples that nothing interrupted count first, with their own clock") {
  CaseResult measured{.kernel_us = {2050, 2000, 2050, 2050, 2000},
                      .kernel_conditions = {{850, 0, 850, 850, 0}, {1900, 1500, 1900, 1900, 1500}}};
  const Estimate alone = observe(measured).kernel;
  CHECK(alone.us == 2000);
  CHECK(alone.clock_mhz == Approx(1500));
  CHECK(alone.stolen_us == Approx(510));
}

TEST_CASE("stolen time is taken out of a sample, and out of its clock") {
  CaseResult measured{.kernel_us = {2000, 3000},
                      .reference_us = {500, 400},
                      .kernel_conditions = {{0, 1000}, {1500, 1600}},
                      .reference_conditions = {{100, 0}},
                      .idle_clock_mhz = 1800};
  subtract_stolen_time(measured);
  CHECK(measured.kernel_us == std::vector{2000.0, 2000.0});
  CHECK(measured.kernel_conditions == Conditions{{0, 1000}, {1500, 1500}});
  CHECK(measured.reference_us == std::vector{400.0, 400.0});
}

TEST_CASE("a change within the samples' own scatter is not decided") {
  Runs runs = made_up();
  case_in(runs[0], "compute/alone").kernel_us = {170, 190, 210, 230, 250};
  const CaseVerdict judged = result_of(judge(runs, made_up_baseline()), "compute/alone");
  CHECK(judged.verdict == Verdict::inconclusive);
  CHECK_THAT(judged.cause, ContainsSubstring("scatter"));
  CHECK(regressions(judge(scaled(runs, "compute/alone", 1.5), made_up_baseline())) ==
        Names{"compute/alone"});
}

TEST_CASE("a run file keeps each sample's conditions, and refuses lists that do not fit") {
  Run run = made_up()[0];
  run.cases[0] = placed_at({100, 102});
  run.cases[0].name = "placed";
  run.cases[0].kernel_conditions = {std::vector(10, 0.0), std::vector(10, 1980.0)};
  run.cases[0].estimate_us = 101;
  const std::string text = format_run(run);
  CHECK(parse_run(text, "r.json").cases == run.cases);
  const auto [from, to] =
      GENERATE(table<const char*, const char*>({{"[5, 5]", "[5, 6]"},
                                                {"[5, 5]", "[10, 0]"},
                                                {"[5, 5]", "[5.5, 4.5]"},
                                                {"[5, 5]", "5"},
                                                {"stolen_us\": [0, ", "stolen_us\": ["},
                                                {"stolen_us\": [0", "stolen_us\": [-1"},
                                                {"[1980", "[0"}}));
  const std::string broken = edited(text, from, to);
  CHECK_THAT(refusal([&] { parse_run(broken, "r.json"); }),
             StartsWith("exit 2: r.json:") && ContainsSubstring("10 samples"));
}

TEST_CASE("a file that is given again counts once") {
  const ScratchFolder folder;
  write_file(folder.path / "a.json", format_run(quiet_recordings()[0]));
  write_file(folder.path / "b.json", format_run(quiet_recordings()[1]));
  write_file(folder.path / "copy.json", as_notepad_saves(format_run(quiet_recordings()[0])));
  const Runs runs = read_runs({folder.path / "a.json", folder.path / "b.json",
                               folder.path / "a.json", folder.path / "copy.json"});
  const Recording recording = record(runs, {});
  CHECK(recording.baseline.recorded.runs == 2);
  CHECK_THAT(joined(recording.notes), ContainsSubstring("copy.json repeats"));
}

TEST_CASE("a rate is impossible only past what the L2 and the tensor cores allow") {
  const auto status = [](double bytes, double flops, double peaks, bool full_precision = false) {
    Run run{
        .device = {.arch = "sm_89", .peak_gflops = 15000, .peak_gbps = 272, .l2_bytes = 24 << 20}};
    CaseResult& c = run.cases.emplace_back(CaseResult{.bytes = bytes, .bound = Bound::memory});
    c.full_precision = full_precision;
    if (flops > 0) c.flops = flops;
    c.kernel_us = {(flops > 0 ? flops / 15000 : bytes / 272) / 1e3 / peaks};
    mark_impossible_rates(run);
    return c.status;
  };
  CHECK(status(16 << 20, 0, 1.7) == Status::ok);
  CHECK(status(16 << 20, 0, 50) == Status::wrong);
  CHECK(status(1 << 30, 0, 1.7) == Status::wrong);
  CHECK(status(1 << 20, 1e12, 14) == Status::ok);
  CHECK(status(1 << 20, 1e12, 3, true) == Status::ok);
  CHECK(status(1 << 20, 1e12, 14, true) == Status::wrong);
  CHECK(status(1 << 30, 1e9, 1) == Status::wrong);
  CHECK(status(1 << 20, 1e12, 86) == Status::wrong);
}

TEST_CASE("past a quarter, a change is told in times") {
  CHECK(change_against(-0.032) == "3.2% slower than");
  CHECK(change_against(1.0 / 6 - 1) == "takes 6.0 times as long as");
  CHECK(change_against(1.5) == "2.5 times as fast as");
  CHECK(change_cell(0.01 - 1) == "100.0x the time");
}

}  // namespace
}  // namespace kernelgate::gate
