#include <filesystem>

#include "model/baseline.hpp"
#include "model/run_file.hpp"
#include "program.hpp"

using namespace kernelgate::testing;

TEST_CASE("record measures in five processes, into the suite's own folder") {
  const Project project("baselines: mine\ncases: {k/a: {}}");
  CHECK_THAT(project.report(0, {"record", "--reports", "out"}), ContainsSubstring("recorded"));
  CHECK(project.logged("start") == 5);
  const std::string first = contents("mine/fake-0.yaml");
  CHECK_THAT(project.report(0, {"record", "--run", "out/run-5.json"}),
             ContainsSubstring("unchanged") && ContainsSubstring("--renew"));
  CHECK_THAT(project.report(0, {"record", "--run", "out/run-5.json", "--reason", "late"}),
             ContainsSubstring("the reason was not written"));
  CHECK(contents("mine/fake-0.yaml") == first);
}

TEST_CASE("record refuses what it should not trust, and writes nothing") {
  const Project project("cases: {k/a: {does: wrong}}");
  project.gives(3, {"record"});
  CHECK(project.logged("start") == 1);
  project.script("debug: true\ncases: {k/a: {}}");
  CHECK_THAT(project.gives(2, {"record"}), ContainsSubstring("debug build"));
  project.script("cases: {k/a: {us: [1000, 2000, 3000, 4000, 5000]}}");
  project.gives(4, {"record", "--wait", "0"});
  project.script("stolen: 0.5\ncases: {k/a: {}}");
  project.gives(4, {"record", "--wait", "0"});
  CHECK(project.logged("start") == 1);
  CHECK_FALSE(std::filesystem::exists("baselines"));
}

TEST_CASE("record keeps what was saved while it measured") {
  const Project project("cases: {k/a: {}, k/b: {}}");
  project.gives(0, {"record", "--runs", "1"});
  project.script("cases: {k/a: {us: 500, edits: baselines/fake-0.yaml}, k/b: {}}");
  project.gives(0, {"record", "--runs", "1"});
  CHECK_THAT(contents("baselines/fake-0.yaml"),
             ContainsSubstring("gflops: 2000") && ContainsSubstring("# saved meanwhile"));
}

TEST_CASE("--tolerance takes a percentage, and nothing that could be read two ways") {
  const Project project("cases: {k/a: {}}");
  for (const char* bad : {"0.5", "0,5%", "0%", "100%", "nan%", "-1%", "%"}) {
    CHECK_THAT(project.gives(2, {"record", "--tolerance", bad}), ContainsSubstring("such as 0.5%"));
  }
  project.gives(0, {"record", "--tolerance", "0.5 %", "--runs", "1"});
  CHECK_THAT(contents("baselines/fake-0.yaml"), ContainsSubstring("tolerance: 0.5%"));
}

TEST_CASE("record replaces a disturbed run") {
  const Project project("stolen: [0, 0.5, 0.5, 0]\ncases: {k/a: {us: [1400, 1000]}}");
  project.gives(0, {"record", "--runs", "2"});
  CHECK(project.logged("time k/a") == 3);
  project.gives(0, {"check"});
}

TEST_CASE("sweeps that were not asked for are neither missing nor removed") {
  const Project project("cases: {k/a: {}, k/s: {kind: sweep}}");
  project.gives(0, {"record", "--sweeps", "--runs", "1"});
  project.gives(0, {"record", "--runs", "1"});
  project.gives(0, {"check"});
  project.gives(0, {"check", "--sweeps"});
  CHECK(project.logged("time k/s") == 2);
}

TEST_CASE("a line goes only when its case has left the suite, or on request") {
  const Project project("cases: {k/a: {}, k/b: {}}");
  project.gives(0, {"record", "--runs", "1"});
  const auto has_line = [] {
    return contents("baselines/fake-0.yaml").find("k/b") != std::string::npos;
  };
  project.gives(0, {"run", "--filter", "k/a", "--out", "r.json"});
  project.gives(0, {"record", "--run", "r.json"});
  project.gives(2, {"record", "--run", "r.json", "--renew"});
  project.script("cases: {k/a: {}, k/b: {does: unsupported}}");
  project.gives(5, {"record", "--runs", "1"});
  project.gives(2, {"record", "--runs", "1", "--renew"});
  CHECK(has_line());
  SECTION("on request") { project.gives(0, {"record", "--runs", "1", "--prune"}); }
  SECTION("left") {
    project.script("cases: {k/a: {}}");
    project.gives(0, {"record", "--runs", "1"});
  }
  CHECK_FALSE(has_line());
}

TEST_CASE("a sweep's line outlasts a new library, and is measured where all are renewed") {
  const std::string cases = "cases: {k/a: {}, k/s: {kind: sweep}}";
  const Project project(cases);
  project.gives(0, {"record", "--sweeps", "--runs", "1"});
  project.script("blas: 2.0\n" + cases);
  project.gives(0, {"record", "--runs", "1"});
  CHECK_THAT(project.gives(0, {"check"}), !ContainsSubstring("warning"));
  CHECK_THAT(project.gives(0, {"check", "--sweeps"}),
             ContainsSubstring("blas is 2.0, but was 1.0"));
  project.gives(0, {"record", "--runs", "1", "--renew"});
  CHECK_THAT(project.gives(0, {"check", "--sweeps"}), !ContainsSubstring("warning"));
  CHECK_THAT(contents("baselines/fake-0.yaml"), ContainsSubstring("sweep: true"));
}

TEST_CASE("diff fails a looser baseline until it has a reason") {
  const Project project("cases: {k/a: {}}");
  project.gives(0, {"record", "--baseline", "old.yaml", "--runs", "1"});
  project.script("cases: {k/a: {us: 1200}}");
  for (const char* copy : {"bare.yaml", "explained.yaml"}) std::filesystem::copy("old.yaml", copy);
  project.gives(0, {"record", "--baseline", "bare.yaml", "--runs", "1"});
  project.gives(0, {"record", "--baseline", "explained.yaml", "--runs", "1", "--reason", "safer"});
  CHECK_THAT(expect(1, {"diff", "old.yaml", "bare.yaml"}), ContainsSubstring("k/a"));
  expect(0, {"diff", "old.yaml", "explained.yaml", "--markdown", "d.md"});
  CHECK_THAT(contents("d.md"), ContainsSubstring("safer"));
  expect(2, {"diff", "absent.yaml", "old.yaml"});
}

TEST_CASE("run shows and stores a run, and fails only on a wrong kernel") {
  const Project project("cases: {k/a: {}, k/b: {does: crash}}");
  const auto shown =
      project.report(0, {"run", "--filter", "k/a", "--out", "r.json", "--seed", "7"});
  const auto run = kernelgate::model::read_run("r.json");
  CHECK(run.seed == 7U);
  CHECK(run.controls.size() == 4);
  CHECK_FALSE(run.build.id.empty());
  CHECK(project.report(0, {"run", "--run", "r.json", "--csv", "r.csv"}) == shown);
  CHECK_THAT(contents("r.csv"), ContainsSubstring("k/a"));
  CHECK_THAT(project.report(3, {"run"}),
             ContainsSubstring("wrong: k/b") && ContainsSubstring("Repeat: "));
}
