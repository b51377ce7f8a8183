#include "program.hpp"

using namespace kernelgate::testing;

TEST_CASE("help and the version exit 0") {
  CHECK_THAT(expect(0, {"--help"}), ContainsSubstring("selftest"));
  CHECK_THAT(expect(0, {"check", "--help"}), ContainsSubstring("--report-only"));
  CHECK_THAT(expect(0, {"--version"}), ContainsSubstring("kernelgate "));
}

TEST_CASE("bad arguments exit 2, name the culprit and start no worker") {
  const Project project("cases: {k/a: {}}");
  expect(2, {});
  CHECK_THAT(expect(2, {"chekc"}), ContainsSubstring("chekc"));
  CHECK_THAT(expect(2, {"diff", "only.yaml"}), ContainsSubstring("new"));
  CHECK_THAT(expect(2, {"list", "--suite", "absent"}), ContainsSubstring("no suite at absent"));
  for (const Words& words : std::vector<Words>{{"check", "--unknown"},
                                               {"check", "--filter", ""},
                                               {"check", "--baseline", ""},
                                               {"check", "--timeout", "0"},
                                               {"check", "--timeout", "nan"},
                                               {"check", "--wait", "1,5"},
                                               {"check", "--device", "-1"},
                                               {"check", "--seed", "-1"},
                                               {"check", "--seed", "010"},
                                               {"check", "--device", "0,1"},
                                               {"check", "--seed", "4294967296"},
                                               {"check", "--exec", "true", "--run", "a.json"},
                                               {"record", "--runs", "0"},
                                               {"verify", "--sanitizer", "valgrind"},
                                               {"list", "--kind", "all"}}) {
    CHECK_THAT(project.gives(2, words), ContainsSubstring(words[1]));
  }
  CHECK(project.logged("start") == 0);
}

TEST_CASE("an empty suite, or a filter that matches nothing, is exit 2 even without a GPU") {
  const Project project("no_gpu: true\ncases: {k/a: {}, k/t: {kind: test}, k/s1: {kind: sweep}}");
  for (const std::string command : {"list", "verify", "run", "check", "record", "selftest"}) {
    CHECK_THAT(project.gives(2, {command, "--filter", "k/*", "--filter", "typo"}),
               ContainsSubstring("--filter typo"));
  }
  CHECK_THAT(project.gives(2, {"run", "--filter", "k/s*"}), ContainsSubstring("--sweeps"));
  project.script("cases: {}");
  CHECK_THAT(project.gives(2, {"check", "--report-only"}), ContainsSubstring("has no cases"));
}

TEST_CASE("without a GPU a command exits 77, or 2 where one is required") {
  Project project("no_gpu: true\ncases: {k/a: {}, k/t: {kind: test}}");
  for (const std::string command : {"verify", "run", "check", "record", "selftest"}) {
    project.set("KERNELGATE_REQUIRE_GPU", "0");
    CHECK_THAT(project.gives(77, {command}), ContainsSubstring("no driver"));
    project.set("KERNELGATE_REQUIRE_GPU", "1");
    project.gives(2, {command});
  }
  project.gives(0, {"list"});
}

TEST_CASE("list prints names and nothing else") {
  const Project project(
      "counted: j/s\ncases: {k/a: {}, k/t: {kind: test}, j/b: {}, j/s: {kind: sweep}}");
  CHECK(project.gives(0, {"list"}) == "k/a\nk/t\nj/b\n");
  CHECK(project.gives(0, {"list", "--sweeps", "--filter", "j/*"}) == "j/b\nj/s\n");
  CHECK(project.gives(0, {"list", "--kernels"}) == "k\nj\n");
  CHECK(project.gives(0, {"list", "--kernels", "--kind", "test"}) == "k\n");
  CHECK(project.gives(0, {"list", "--kind", "sweep"}) == "j/s\n");
  CHECK(project.gives(0, {"list", "--counters"}) == "j/s\n");
  CHECK(project.gives(0, {"list", "--kernels", "--counted-first"}) == "1\nk\nj\n");
}
