// `compare`, `selftest` and --exec.
#include <filesystem>

#include "program.hpp"

using namespace kernelgate::testing;

TEST_CASE("compare judges one build against another") {
  const Project project("cases: {k/a: {us: 1100}, k/b: {}, k/new: {}}");
  const std::string old = project.script("cases: {k/a: {}, k/b: {}}", "old");
  project.gives(1, {"compare", "--against", old, "--json", "c.json"});
  CHECK_THAT(verdicts("c.json"), ContainsSubstring("k/a regression, k/b pass"));
  project.gives(0, {"compare", "--against", old, "--filter", "k/b"});
  project.gives(5, {"compare", "--against", old, "--filter", "k/new"});
  project.script("stolen: 0.5\ncases: {k/a: {}, k/b: {}}", "old");
  project.gives(4, {"compare", "--against", old, "--wait", "0"});
}

TEST_CASE("selftest counts what the judge says about a short, a middling and a long case") {
  const Project project(
      "cases: {a/tiny: {us: 9}, a/short: {us: 60}, a/x: {}, b/x: {us: 3000}, c/long: {us: 17000}}");
  project.gives(0, {"selftest", "--processes", "2", "--json", "s.json", "--markdown", "s.md"});
  CHECK(project.logged("time a/tiny") == 1);
  CHECK(project.logged("time b/x") == 1);
  CHECK(project.logged("time a/short") > 1);
  CHECK(project.logged("time c/long") > 1);
  const auto result = json_file("s.json");
  const auto& rows = result.at("slowdowns").items();
  REQUIRE(rows.size() == 6);
  for (const auto& row : rows) {
    const double slowdown = row.at("slowdown").number();
    // Under 2 us cannot be added to the short case.
    const int trials = slowdown == 0 || 60 * slowdown >= 2 ? 6 : 4;
    CHECK(row.at("trials").count() == trials);
    CHECK(row.at("false_alarms").count() == 0);
    // 2% is the tolerance itself.
    if (slowdown != 0.02) CHECK(row.at("caught").count() == (slowdown > 0.02 ? trials : 0));
  }
  CHECK_THAT(contents("s.md"), ContainsSubstring("3.00%") && ContainsSubstring("not tried"));
  CHECK_FALSE(std::filesystem::exists("baselines"));
}

TEST_CASE("selftest claims no rate for a slowdown that it cannot inject") {
  const Project project("cases: {a/tiny: {us: 9}}");
  project.gives(0, {"selftest", "--processes", "1", "--markdown", "s.md"});
  CHECK_THAT(contents("s.md"), ContainsSubstring("| 10% | 0 |"));
}

TEST_CASE("selftest reports a false alarm") {
  const Project project("cases: {k/a: {us: [1000, 1000, 1000, 1000, 1000, 1000, 1100, 1000]}}");
  CHECK_THAT(project.report(0, {"selftest", "--processes", "2"}), ContainsSubstring("1 of 2"));
}

TEST_CASE("--exec gates a foreign benchmark, and repeats it to confirm") {
  const Project project("cases: {}");
  const std::string command =
      '"' + project.script("cases: {a: {}, b: {}}", "bench") + "\" --benchmark ";
  project.gives(5, {"check", "--exec", command + "{}"});
  project.gives(0, {"record", "--exec", command + "{}", "--runs", "3"});
  CHECK_THAT(contents("baselines/exec/fake-0.yaml"), ContainsSubstring("compute/short"));
  project.gives(0, {"check", "--exec", command + "-"});

  project.script("cases: {a: {us: [1500, 1000]}, b: {us: 1500}}", "bench");
  project.gives(1, {"check", "--exec", command + "{}", "--json", "c.json"});
  CHECK(verdicts("c.json") == "a pass, b regression");
  project.gives(0, {"check", "--exec", command + "{}", "--filter", "a"});
  project.script("stolen: 0.5\ncases: {}");
  project.gives(4, {"check", "--exec", command + "{}", "--wait", "0"});
}

TEST_CASE("a benchmark that gives no results says why") {
  const Project project("cases: {}");
  CHECK_THAT(project.gives(3, {"check", "--exec", "exit 6"}), ContainsSubstring("exit code 6"));
  project.gives(0, {"check", "--exec", "exit 6", "--report-only"});
  project.gives(2, {"check", "--exec", "no-such-benchmark"});
  CHECK_THAT(project.gives(2, {"check", "--exec", "echo {}"}), ContainsSubstring("no results"));
  CHECK_THAT(project.gives(2, {"check", "--exec", "echo hello"}), ContainsSubstring("cannot read"));
}

TEST_CASE("a benchmark may itself be kernelgate, under the same lock") {
  const Project project("cases: {k/a: {}}");
  project.gives(0, {"record", "--runs", "1", "--timeout", "20", "--exec",
                    "\"" KERNELGATE_PROGRAM "\" run --out {} --suite \"" + project.suite() + '"'});
  CHECK(project.logged("time k/a") == 1);
}

#ifndef _WIN32
TEST_CASE("a benchmark that hangs is ended with all that it started") {
  const Project project("cases: {}");
  // The fifo's reader returns only once its writer, a child of the benchmark, is gone.
  const std::string script = R"(mkfifo alive
"$0" check --suite "$1" --timeout 0.5 --exec 'sleep 50 >alive; true' &
cat alive
wait $!)";
  using namespace kernelgate::supervise;
  const auto ran = run_program({"sh", "-c", script, KERNELGATE_PROGRAM, project.suite()},
                               Errors::with_output, Seconds(20));
  CHECK_FALSE(ran.timed_out);
  CHECK(ran.status == 3);
  CHECK_THAT(ran.output, ContainsSubstring("hang"));
}
#endif
