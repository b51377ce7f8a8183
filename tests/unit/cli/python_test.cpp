// What a Python suite adds: interpreters, autotuners and the reference's memory.
#include "program.hpp"

using namespace kernelgate::testing;

namespace {

std::string two_settings(const std::string& us) {
  return "cases: {k/b: {tuning: [N=1]}, k/a: {tuning: [M=64, M=128], us: " + us + "}}";
}

bool has_one_warning(const std::string& report) {
  return report.find("warning:") != std::string::npos &&
         report.find("warning:") == report.rfind("warning:");
}

}  // namespace

TEST_CASE("record and compare use every interpreter that they start") {
  Project project("");
  const std::string suite = project.python_script("cases: {k/a: {kernels: [{name: k}]}}");
  const std::string old = project.python_script("cases: {k/a: {kernels: [{name: k}]}}", "old.py");
  expect(0, {"record", "--suite", suite, "--reports", "out"});
  CHECK(project.logged("start", suite) == 5);
  CHECK(project.logged("time k/a", suite) == 5);
  expect(0, {"check", "--suite", suite, "--run", "out/run-1.json"});
  CHECK(project.logged("start", suite) == 5);
  expect(0, {"compare", "--suite", suite, "--against", old});
  CHECK(project.logged("start", suite) == 5 + 4);
  CHECK(project.logged("start", old) == 4);
}

TEST_CASE("record names the autotuner's settings as the cause of a wide tolerance") {
  const Project project(two_settings("[1000, 1050, 1000, 1050, 1000]"));
  const std::string report = project.report(0, {"record", "--reports", "out"});
  CHECK_THAT(report, ContainsSubstring("settings for k/a in different processes, which is why its "
                                       "tolerance is") &&
                         ContainsSubstring("cache_results=True") &&
                         ContainsSubstring("`M=128` took 1050 us in 2 runs; `M=64` took 1000 us"));
  CHECK(has_one_warning(report));
  CHECK_THAT(project.report(0, {"check", "--run", "out/run-1.json", "--run", "out/run-2.json"}),
             ContainsSubstring("`M=128` took 1050 us in 1 run;"));

  project.script(two_settings("[1000, 3000, 1000, 3000, 2000]"));
  CHECK_THAT(project.gives(4, {"record", "--wait", "0"}),
             ContainsSubstring("which is why the runs disagree") && !ContainsSubstring("Close"));
}

TEST_CASE("compare tells of settings that differ within a build, in one warning") {
  const Project project(two_settings("1000"));
  const std::string old = project.script(two_settings("1000"), "old");
  const std::string report = project.report(0, {"compare", "--against", old});
  CHECK_THAT(report, ContainsSubstring("In the new build, `M") &&
                         ContainsSubstring("In the old build, `M"));
  CHECK(has_one_warning(report));

  project.script("cases: {k/a: {tuning: [M=64]}}");
  project.script("cases: {k/a: {tuning: [M=128]}}", "old");
  CHECK_THAT(project.report(0, {"compare", "--against", old}), !ContainsSubstring("autotuner"));
}

TEST_CASE("the reference's memory is shown, and neither recorded nor gated") {
  const Project project("cases: {k/a: {memory_bytes: 8388608, reference_memory_bytes: 25165824}}");
  project.gives(0, {"run", "--out", "run.json", "--csv", "run.csv"});
  CHECK_THAT(project.report(0, {"run", "--run", "run.json"}),
             ContainsSubstring("8.0 MiB (reference: 24.0 MiB)"));
  CHECK(contents("run.csv").ends_with(",25165824\n"));
  project.gives(0, {"record", "--run", "run.json"});
  CHECK_THAT(contents("baselines/fake-0.yaml"), !ContainsSubstring("25165824"));

  project.script("cases: {k/a: {memory_bytes: 8388608, reference_memory_bytes: 99999999}}");
  project.gives(0, {"check", "--reports", "out"});
  CHECK(json_file("out/report.json").at("cases").items()[0].at("reference_memory_bytes").count() ==
        99999999);
  CHECK(contents("out/report.csv").ends_with(",99999999\n"));
}
