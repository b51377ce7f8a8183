// tests/data/runs and tests/data/replay. The first have references, but no controls and no clock.
// Each split records from another five of the quiet runs. Factors multiply times.
#include "tally.hpp"

namespace kernelgate::gate {
namespace {

const std::vector<Split>& splits() {
  static const std::vector<Split> all = [] {
    std::vector<Split> made;
    made.reserve(20);
    for (int seed = 0; seed < 20; ++seed) made.emplace_back(seed);
    return made;
  }();
  return all;
}

TEST_CASE("quiet and busy runs") {
  Tallies tallies;
  const Runs& busy = neighbour_recordings();
  for (const Split& split : splits()) {
    const Runs& quiet = split.others;
    const auto judged = [&](const Runs& runs) { return judge(runs, split.baseline); };
    for (const Run& run : quiet) tallies["one quiet run"].unchanged(judged({run}));
    for (int i = 0; i < 5; ++i) tallies["three quiet runs"].unchanged(judged(split.three(i)));
    for (const Run& run : busy) tallies["one busy run"].disturbed(judged({run}));
    tallies["two quiet runs and a busy one"].unchanged(judged({quiet[0], busy[0], quiet[1]}));
    tallies["half of the runs or more are busy"].disturbed(judged({quiet[0], busy[0]}));
    tallies["half of the runs or more are busy"].disturbed(judged({quiet[0], busy[0], busy[1]}));
  }
  tallies.check("h100");
}

TEST_CASE("one case changes") {
  Tallies tallies;
  for (const CaseResult& measured : quiet_recordings()[0].cases) {
    const std::string& name = measured.name;
    const double small_loss = name.ends_with("x512") ? 1.05 : 1.03;
    for (const Split& split : splits()) {
      for (int group = 0; group < 5; ++group) {
        const Runs runs = scaled(split.three(group), name, small_loss);
        tallies["one kernel x1.03, or x1.05 at 512"].changed(judge(runs, split.baseline), name);
      }
      const auto after = [&](double kernel, double reference) {
        return judge(scaled({split.others[0]}, name, kernel, reference), split.baseline);
      };
      tallies["one kernel x0.93"].changed(after(0.93, 1), name, Verdict::improved);
      for (const double factor : {0.8, 1.1, 6.0})
        tallies["one reference x0.8, x1.1 or x6"].unchanged(after(1, factor));
      tallies["one kernel and its reference x1.3"].changed(after(1.3, 1.3), name);
      tallies["one kernel x1.1 and its reference x6"].changed(after(1.1, 6), name);
    }
  }
  tallies.check("h100");
}

TEST_CASE("all cases change") {
  Tallies tallies;
  for (const Split& split : splits()) {
    const auto after = [&](double kernel, double reference) {
      return judge(scaled(split.three(), "*", kernel, reference), split.baseline);
    };
    tallies["all kernels x1.10"].changed(after(1.10, 1), "*");
    tallies["all references x0.93"].changed(after(1, 0.93), "*");
    tallies["all references x1.05"].unchanged(after(1, 1.05));
    tallies["everything x1.05"].unchanged(after(1.05, 1.05));
    tallies["everything x0.95"].unchanged(after(0.95, 0.95));
    tallies["everything x1.25"].disturbed(after(1.25, 1.25));
    tallies["all references 7 times as fast"].disturbed(after(1, 1.0 / 7));
  }
  tallies.check("h100");
}

TEST_CASE("the reference has another version") {
  Tallies tallies;
  const std::string subject = "sgemm/tiled/2048*";
  const Runs busy = with_version({neighbour_recordings()[0]}, "cublas", "13.2.0");
  for (const Split& split : splits()) {
    const Runs newer = with_version(scaled(split.three(), "*x1024", 1, 0.8), "cublas", "13.2.0");
    tallies["some references x0.8"].unchanged(judge(newer, split.baseline));
    tallies["one kernel x1.10"].changed(judge(scaled(newer, subject, 1.1), split.baseline), subject,
                                        Verdict::inconclusive);
    tallies["a busy run"].changed(judge(busy, split.baseline), subject, Verdict::inconclusive);
  }
  tallies.check("h100, new cuBLAS");
}

Runs with_memory_cases(Runs runs) {
  for (Run& run : runs) {
    for (CaseResult& measured : run.cases) {
      if (!measured.name.starts_with("sgemm/blocked")) continue;
      std::swap(measured.flops, measured.bytes);
      measured.bound = Bound::memory;
    }
  }
  return runs;
}

TEST_CASE("an unmeasured clock moves only the compute-bound cases") {
  Tally tally;
  for (const Split& split : splits()) {
    const Baseline baseline =
        record(with_memory_cases({split.others.end() - 5, split.others.end()}), {}).baseline;
    const Runs runs = scaled(with_memory_cases(split.three()), "*", 0.95, 0.95);
    tally.unchanged(judge(scaled(runs, "sgemm/blocked*", 1 / 0.95, 1 / 0.95), baseline));
  }
  tally.check("h100: compute-bound cases and references x0.95");
}

TEST_CASE("a suite has one or two cases") {
  Tallies tallies;
  const std::string name = "sgemm/tiled/2048x2048x2048";
  for (const Names& kept : {Names{name}, Names{name, "sgemm/naive/1024*"}}) {
    const Runs runs = only(quiet_recordings(), kept);
    const Baseline baseline = record({runs.begin(), runs.begin() + 5}, {}).baseline;
    for (std::size_t i = 5; i < runs.size(); ++i) {
      const auto after = [&](std::string_view glob, double kernel, double reference) {
        return judge(scaled({runs[i]}, glob, kernel, reference), baseline);
      };
      tallies["one reference x1.1 or x6"].unchanged(after(name, 1, 1.1));
      tallies["one reference x1.1 or x6"].unchanged(after(name, 1, 6));
      tallies["everything x1.05"].unchanged(after("*", 1.05, 1.05));
      tallies["everything x1.25"].disturbed(after("*", 1.25, 1.25));
      tallies["one kernel x1.05"].changed(after(name, 1.05, 1), name);
      tallies["one kernel and its reference x1.3"].changed(after(name, 1.3, 1.3), name);
    }
  }
  tallies.check("h100, small suite");
}

TEST_CASE("the runs that CI replays") {
  const Baseline baseline = read_baseline(test_data / "replay" / "baseline.yaml").baseline;
  const auto replayed = [&](const char* file) {
    return judge({read_run(test_data / "replay" / file)}, baseline);
  };
  Tallies tallies;
  tallies["unchanged"].unchanged(replayed("unchanged.json"));
  tallies["slowed"].changed(replayed("slowed.json"), "sgemm/tiled/*");
  tallies["disturbed"].disturbed(replayed("disturbed.json"));
  tallies.check("replay");
}

}  // namespace
}  // namespace kernelgate::gate
