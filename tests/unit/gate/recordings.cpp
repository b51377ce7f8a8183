// What the judge says of real runs. tests/error_rates counts how often it is right.
#include "support.hpp"

namespace kernelgate::gate {
namespace {

TEST_CASE("a neighbour leaves cases open, whatever the filter") {
  const Baseline baseline = Split(0).baseline;
  for (const Run& run : neighbour_recordings()) {
    CHECK_FALSE(judge({run}, baseline).open_cases().empty());
    CHECK(judge({run}, baseline, {{"sgemm/naive/1024*"}}).exit_code() == Exit::inconclusive);
  }
}

TEST_CASE("a machine that moved is named") {
  const Split split(0);
  CHECK_THAT(judge(scaled(split.three(), "*", 1, 0.93), split.baseline).cases[1].cause,
             ContainsSubstring("a faster machine hides"));
  CHECK_THAT(joined(judge(scaled(split.three(), "*", 1.05, 1.05), split.baseline).notes),
             ContainsSubstring("the machine is"));
}

TEST_CASE("another version of the reference asks for a new baseline") {
  const Split split(0);
  const Judgement judgement =
      judge(with_version(split.three(), "cublas", "13.2.0"), split.baseline);
  CHECK_THAT(joined(judgement.warnings), ContainsSubstring("record a new baseline"));
  CHECK_THAT(joined(judgement.notes), ContainsSubstring("unchecked"));
}

TEST_CASE("five losses of 1%, each recorded, are caught before the fifth") {
  const std::string name = "sgemm/tiled/2048x2048x2048";
  for (int seed = 0; seed < 20; ++seed) {
    const Split split(seed);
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
