// The table in docs/error-rates.md, on real runs, with many choices of the five recording runs.
#include "support.hpp"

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

Names recorded_names() {
  Names names;
  for (const CaseResult& measured : quiet_recordings()[0].cases) names.push_back(measured.name);
  return names;
}

bool passes_plainly(const Judgement& judgement) { return judgement.verdict() == Verdict::pass; }

TEST_CASE("quiet runs pass, alone and in threes") {
  for (const Split& split : splits()) {
    for (const Run& run : split.others) CHECK(passes_plainly(judge({run}, split.baseline)));
    for (int i = 0; i < 5; ++i) CHECK(passes_plainly(judge(split.three(i), split.baseline)));
  }
}

TEST_CASE("a neighbour makes every case inconclusive, whatever the filter") {
  for (const Split& split : splits()) {
    for (const Run& run : neighbour_recordings()) {
      const Judgement judgement = judge({run}, split.baseline);
      CHECK(named(judgement, Verdict::inconclusive) == recorded_names());
      CHECK_FALSE(judgement.open_cases().empty());
      CHECK(judge({run}, split.baseline, {{"sgemm/naive/1024*"}}).exit_code() ==
            Exit::inconclusive);
    }
  }
}

TEST_CASE("disturbed runs are dropped while a majority remains") {
  for (const Split& split : splits()) {
    const Runs& busy = neighbour_recordings();
    const Runs& quiet = split.others;
    CHECK(passes_plainly(judge({quiet[0], busy[0], quiet[1]}, split.baseline)));
    CHECK(judge({quiet[0], busy[0]}, split.baseline).exit_code() == Exit::inconclusive);
    CHECK(judge({quiet[0], busy[0], busy[1]}, split.baseline).exit_code() == Exit::inconclusive);
  }
}

TEST_CASE("3% more time, or 5% at size 512, convicts that case alone 95% of the time") {
  const std::string name = GENERATE(from_range(recorded_names()));
  const double factor = name.ends_with("x512") ? 1.05 : 1.03;
  int caught = 0;
  int trials = 0;
  for (const Split& split : splits()) {
    for (int group = 0; group < 5; ++group, ++trials) {
      const Judgement judgement = judge(scaled(split.three(group), name, factor), split.baseline);
      if (named(judgement, Verdict::regression) == Names{name}) ++caught;
    }
  }
  INFO(name);
  CHECK(100 * caught >= 95 * trials);
}

TEST_CASE("a change to one case has its own verdict") {
  const std::string name = GENERATE(from_range(recorded_names()));
  INFO(name);
  for (const Split& split : splits()) {
    const auto after = [&](double kernel, double reference) {
      return judge(scaled({split.others[0]}, name, kernel, reference), split.baseline);
    };
    const Judgement faster = after(0.93, 1);
    CHECK(named(faster, Verdict::improved) == Names{name});
    CHECK(faster.exit_code() == Exit::passed);
    CHECK(passes_plainly(after(1, 1.1)));
    CHECK(passes_plainly(after(1, 6)));
    CHECK(passes_plainly(after(1, 0.8)));
    CHECK(named(after(1.3, 1.3), Verdict::regression) == Names{name});
    CHECK(named(after(1.1, 6), Verdict::regression) == Names{name});
  }
}

TEST_CASE("a change to all cases tells the kernels from the machine") {
  for (const Split& split : splits()) {
    const auto after = [&](double kernel, double reference) {
      return judge(scaled(split.three(), "*", kernel, reference), split.baseline);
    };
    CHECK(named(after(1.10, 1), Verdict::regression) == recorded_names());
    const Judgement hidden = after(1, 0.93);
    CHECK(hidden.exit_code() == Exit::regression);
    CHECK_THAT(hidden.cases[1].cause, ContainsSubstring("a faster machine hides"));
    const Judgement slower_day = after(1.05, 1.05);
    CHECK(passes_plainly(slower_day));
    CHECK_THAT(joined(slower_day.notes), ContainsSubstring("the machine is"));
    CHECK(passes_plainly(after(0.95, 0.95)));
    CHECK(passes_plainly(after(1, 1.05)));
    CHECK(named(after(1.25, 1.25), Verdict::inconclusive) == recorded_names());
    CHECK(named(after(1, 1.0 / 7), Verdict::inconclusive) == recorded_names());
  }
}

TEST_CASE("under another version of the reference only time counts") {
  for (const Split& split : splits()) {
    const Runs newer = with_version(scaled(split.three(), "*x1024", 1, 0.8), "cublas", "13.2.0");
    const Judgement judgement = judge(newer, split.baseline);
    CHECK(passes_plainly(judgement));
    CHECK_THAT(joined(judgement.warnings), ContainsSubstring("record a new baseline"));
    CHECK_THAT(joined(judgement.notes), ContainsSubstring("unchecked"));
    CHECK(judge(scaled(newer, "sgemm/tiled/2048*", 1.1), split.baseline).exit_code() ==
          Exit::inconclusive);
    const Runs busy = with_version({neighbour_recordings()[0]}, "cublas", "13.2.0");
    CHECK(judge(busy, split.baseline).exit_code() == Exit::inconclusive);
  }
}

TEST_CASE("a clock change moves only compute-bound cases") {
  const auto with_memory_cases = [](Runs runs) {
    for (Run& run : runs) {
      for (CaseResult& measured : run.cases) {
        if (!measured.name.starts_with("sgemm/blocked")) continue;
        std::swap(measured.flops, measured.bytes);
        measured.bound = Bound::memory;
      }
    }
    return runs;
  };
  for (const Split& split : splits()) {
    const Baseline baseline =
        record(with_memory_cases({split.others.end() - 5, split.others.end()}), {}).baseline;
    Runs runs = with_memory_cases(split.three());
    runs = scaled(scaled(runs, "*", 0.95, 0.95), "sgemm/blocked*", 1 / 0.95, 1 / 0.95);
    CHECK(passes_plainly(judge(runs, baseline)));
  }
}

TEST_CASE("a suite of one or two cases survives a stray reference") {
  const std::string name = "sgemm/tiled/2048x2048x2048";
  const Names kept = GENERATE_COPY(Names{name}, Names{name, "sgemm/naive/1024*"});
  const Runs runs = only(quiet_recordings(), kept);
  const Baseline baseline = record({runs.begin(), runs.begin() + 5}, {}).baseline;
  for (std::size_t i = 5; i < runs.size(); ++i) {
    CHECK(passes_plainly(judge(scaled({runs[i]}, name, 1, 1.1), baseline)));
    CHECK(passes_plainly(judge(scaled({runs[i]}, name, 1, 6), baseline)));
    CHECK(passes_plainly(judge(scaled({runs[i]}, "*", 1.05, 1.05), baseline)));
    CHECK(judge(scaled({runs[i]}, name, 1.3, 1.3), baseline).exit_code() != Exit::passed);
    CHECK(judge(scaled({runs[i]}, "*", 1.25, 1.25), baseline).exit_code() == Exit::inconclusive);
    CHECK(judge(scaled({runs[i]}, name, 1.05), baseline).exit_code() == Exit::regression);
  }
}

TEST_CASE("five losses of 1%, each recorded, are caught before the fifth") {
  const std::string name = "sgemm/tiled/2048x2048x2048";
  for (const Split& split : splits()) {
    Baseline baseline = split.baseline;
    double factor = 1;
    int change = 1;
    for (; change <= 5; ++change) {
      factor *= 1.01;
      const Runs runs = scaled(split.others, name, factor);
      if (judge({runs[change]}, baseline).exit_code() == Exit::regression) break;
      baseline = record({runs.begin() + 5 + change, runs.begin() + 10 + change}, baseline).baseline;
    }
    CHECK(change < 5);
  }
}

}  // namespace
}  // namespace kernelgate::gate
