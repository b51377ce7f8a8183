// How `verify` finds state that a kernel keeps between calls, and repeats such a failure.
#include "program.hpp"

using namespace kernelgate::testing;
using Catch::Matchers::EndsWith;

namespace {

std::string repeat_of(const std::string& name) {
  const auto root = json_file("v.json");
  for (const auto& item : root.at("cases").items()) {
    if (item.at("name").text() == name) return item.at("repeat").text();
  }
  return "";
}

const Words verify_to_json{"verify", "--json", "v.json"};

}  // namespace

TEST_CASE("a kernel's cases run from small to large, and then the smallest again") {
  const Project project(R"(cases:
  k/big: {kind: test, size: 9, bytes: 1}
  l/big: {kind: test, size: 1, bytes: 9}
  k/small: {kind: test, size: 2, bytes: 2}
  k/declined: {kind: test, size: 1, does: unsupported}
  l/small: {kind: test, bytes: 2}
  m/only: {kind: test})");
  CHECK_THAT(project.report(0, {"verify"}), ContainsSubstring("pass: 5 cases"));
  CHECK(requests(project) ==
        "k/declined 1 smallest, k/small 1 smallest, k/big 1, k/small 2, "
        "l/small 1 smallest, l/big 1, l/small 2, m/only 1 smallest");
  CHECK(project.logged("size k/big") + project.logged("size m/only") == 0);
  CHECK(project.logged("start") == 1);
}

TEST_CASE("verify adds the smallest timed case above the tests, unless they span a wide range") {
  const Project project(R"(cases:
  k/test: {kind: test, bytes: 10}
  k/huge: {bytes: 90}
  k/large: {bytes: 20}
  k/same: {bytes: 10}
  k/sweep: {kind: sweep, bytes: 11}
  timed/b: {size: 2}
  timed/a: {size: 1}
  wide/a: {kind: test, bytes: 1}
  wide/b: {kind: test, bytes: 1000}
  wide/timed: {bytes: 2000})");
  project.gives(0, verify_to_json);
  CHECK(verdicts("v.json") == "k/test pass, k/large pass, timed/a pass, wide/a pass, wide/b pass");
  CHECK(project.logged("size wide/timed") == 0);
  project.gives(0, {"verify", "--json", "v.json", "--filter", "k/t*", "--filter", "k/h*",
                    "--filter", "timed/*", "--filter", "wide/timed"});
  CHECK(verdicts("v.json") == "k/test pass, k/huge pass, timed/a pass, wide/timed pass");
}

TEST_CASE("a Setup that dies when asked for its size fails its case, and no other") {
  const Project project("cases: {k/a: {kind: test, setup: crash}, k/b: {kind: test}}");
  project.gives(3, verify_to_json);
  CHECK(verdicts("v.json") == "k/a wrong, k/b pass");
}

TEST_CASE("a case that is right alone is repeated with its kernel's cases") {
  const Project project(
      "cases: {j/a: {kind: test}, k/a: {kind: test}, k/b: {bytes: 99, wrong_after: k/a}}");
  const auto report = project.report(3, verify_to_json);
  CHECK_THAT(report, ContainsSubstring("right alone but wrong after other cases") &&
                         !ContainsSubstring("now and then") && ContainsSubstring("k/*"));
  CHECK_THAT(repeat_of("k/b"), ContainsSubstring("k/*"));
  project.gives(3, {"verify", "--filter", "k/*"});
  project.gives(0, {"verify", "--filter", "k/b"});

  project.script("cases: {k/a: {kind: test, wrong_after: k/b}, k/b: {kind: test}}");
  CHECK_THAT(project.report(3, verify_to_json), ContainsSubstring("right alone"));
  CHECK(verdicts("v.json") == "k/a wrong, k/b pass");
  CHECK_THAT(repeat_of("k/a"), ContainsSubstring("--seed 1") && ContainsSubstring("k/*"));
}

TEST_CASE("a case that another kernel spoils is repeated with the whole selection") {
  const Project project("cases: {j/a: {kind: test}, k/a: {kind: test, wrong_after: j/a}}");
  CHECK_THAT(project.report(3, {"verify", "--filter", "j/a", "--filter", "k/a"}),
             ContainsSubstring("right alone") && ContainsSubstring("--filter j/a --filter k/a\n"));
}

TEST_CASE("a case that is wrong alone is repeated alone, with the seed that failed") {
  const Project project("cases: {k/a: {kind: test, wrong_with_seed: 2}, k/b: {kind: test}}");
  CHECK_THAT(project.report(3, verify_to_json), !ContainsSubstring("right alone"));
  CHECK_THAT(repeat_of("k/a"), EndsWith("--seed 2 --filter k/a"));
}

TEST_CASE("a failure that was not tried alone is repeated with the whole selection") {
  const Project project(
      "cases: {k/a: {kind: test, does: wrong}, k/b: {kind: test, wrong_after: k/a}}");
  project.gives(3, verify_to_json);
  CHECK_THAT(repeat_of("k/a"), EndsWith("--filter k/a"));
  CHECK_THAT(repeat_of("k/b"), EndsWith("--seed 1"));
}

TEST_CASE("a wrong timed case is repeated with those that shared its process") {
  const Project project("cases: {k/a: {}, k/b: {}}");
  project.gives(0, {"record"});
  project.script("cases: {k/a: {}, k/b: {wrong_after: k/a}}");
  CHECK_THAT(project.report(3, {"check", "--json", "v.json"}), !ContainsSubstring("--filter k/b"));
  CHECK_THAT(repeat_of("k/b"), EndsWith("--seed 1"));
  CHECK_THAT(project.report(3, {"run"}), ContainsSubstring("Repeat: ") && EndsWith("--seed 1\n"));
}
