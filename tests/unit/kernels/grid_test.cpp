// The cases that a grid gives. Listing them needs no GPU.
#include <algorithm>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "worker/registry.hpp"

namespace kg = kernelgate;
using Catch::Matchers::ContainsSubstring;

namespace {

std::vector<std::string> labels_of(const kg::Grid& grid) {
  kg::worker::Registry registry;
  kg::Kernel::State state{registry, "k", ""};
  kg::Kernel(state).test(grid, [](kg::Case&, const kg::Point&) {});
  std::vector<std::string> labels(registry.cases.size());
  std::ranges::transform(registry.cases, labels.begin(), [](auto& c) { return c.name.substr(2); });
  return labels;
}

}  // namespace

TEST_CASE("a grid gives a case for each combination") {
  CHECK(
      labels_of({.shape = {{"rows", {1, 7}}, {"cols", {33}}}, .settings = {{"block", {32, 64}}}}) ==
      std::vector<std::string>{"block=32/rows=1,cols=33", "block=64/rows=1,cols=33",
                               "block=32/rows=7,cols=33", "block=64/rows=7,cols=33"});
  CHECK(labels_of({.shape = {{"n", {5}}}}) == std::vector<std::string>{"n=5"});
}

TEST_CASE("a bad grid is refused by name") {
  CHECK_THROWS_WITH(labels_of({.shape = {{"n", {}}}}), ContainsSubstring("no values for `n`"));
  CHECK_THROWS_WITH(labels_of({.shape = {{"n", {1}}}, .settings = {{"n", {2}}}}),
                    ContainsSubstring("two axes `n`"));
  const std::vector<kg::Index> many(1000);
  CHECK_THROWS_WITH(labels_of({.shape = {{"a", many}, {"b", many}}}), ContainsSubstring("over"));
  const kg::Point point{{{"rows", 7}}};
  CHECK(point["rows"] == 7);
  CHECK_THROWS_WITH(point["row"], ContainsSubstring("no axis `row`"));
}
