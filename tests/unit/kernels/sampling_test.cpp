// How the samples of several placements become one time.
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <random>

#include "worker/sampling.hpp"

using Catch::Approx;
using kernelgate::worker::levelled;
using kernelgate::worker::median;
using kernelgate::worker::usual_time;

namespace {

// The last sample of each placement is a wild one.
std::vector<std::vector<double>> placements_at(const std::vector<double>& times) {
  std::vector<std::vector<double>> placements;
  placements.reserve(times.size());
  for (const double us : times) placements.push_back({0.99 * us, us, 1.01 * us, 0.98 * us, 9 * us});
  return placements;
}

}  // namespace

TEST_CASE("a kernel of two speeds gets a time that moves in small steps") {
  const int slow = GENERATE(range(0, 9));
  std::vector<double> times(8, 196);
  std::fill_n(times.begin(), slow, 203);
  CHECK(median(levelled(placements_at(times))) == Approx(196 + std::max(slow - 1, 0)));
}

TEST_CASE("one interrupted placement does not move the time, and a second one hardly") {
  CHECK(usual_time({130, 100}) == 100);
  CHECK(usual_time({100, 600, 102, 101}) == 101);
  CHECK(usual_time({100, 130, 100, 100, 100, 600}) == Approx(101));
}

TEST_CASE("a slower placement never gives a shorter time") {
  std::mt19937 dice(GENERATE(range(0U, 20U)));
  std::vector<double> times(1 + dice() % 8, 100);
  for (int step = 0; step < 50; ++step) {
    const double before = usual_time(times);
    times[dice() % times.size()] += static_cast<double>(dice() % 8);
    CHECK(usual_time(times) >= before - 1e-9);
  }
}

TEST_CASE("levelling keeps each sample's place and its distance from its own median") {
  const std::vector<double> samples = levelled({{99, 100, 150}, {104, 52, 208}, {200}});
  const std::vector<double> expected{100.98, 102, 153, 102, 51, 204, 102};
  REQUIRE(samples.size() == expected.size());
  for (std::size_t i = 0; i < samples.size(); ++i) CHECK(samples[i] == Approx(expected[i]));
}

TEST_CASE("no samples, and samples of no time, stay as they are") {
  CHECK(levelled({}).empty());
  CHECK(levelled({{0, 0, 1}}) == std::vector<double>{0, 0, 1});
}
