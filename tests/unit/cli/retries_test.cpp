// What `verify` does when a case takes its process down.
#include <catch2/generators/catch_generators.hpp>

#include "program.hpp"

using namespace kernelgate::testing;

namespace {

// Two tests of one kernel that die alike.
std::string dying(const std::string& stages) {
  return "cases: {k/a: {kind: test, dies: {" + stages + "}}, k/b: {kind: test, dies: {" + stages +
         "}}}";
}

}  // namespace

TEST_CASE("each stage line restarts the deadline") {
  const Project project(
      "cases: {k/a: {kind: test}, k/b: {kind: test, dies: {checking: dawdle, fence: dawdle, "
      "extremes: dawdle}}}");
  project.gives(0, {"verify", "--timeout", "1.6"});
}

TEST_CASE("a death on extreme inputs is one note and no failure") {
  const std::string death = GENERATE("fatal", "crash", "hang");
  const Project project(dying("extremes: " + death));
  const auto report = project.report(0, {"verify", "--timeout", "0.5"});
  CHECK_THAT(report, ContainsSubstring("pass: 2 cases") && ContainsSubstring(death + ": ") &&
                         ContainsSubstring("kernelgate::uniform(low, high)"));
  CHECK(report.find("note:") == report.rfind("note:"));
  CHECK(requests(project) ==
        "k/a 1 smallest, k/a 1 smallest no_extremes, k/b 1 no_extremes, k/a 2 no_extremes");
}

TEST_CASE("an access outside a buffer is located, and later cases cost one process each") {
  const std::string stages =
      GENERATE("fence: fatal, outside: fatal", "fence: crash, outside: crash",
               "checking: fatal, outside: fatal", "checking: crash, outside: crash",
               "fence: hang, outside: hang");
  Project project(dying(stages));
  install_fake_sanitizer(project);
  CHECK_THAT(project.report(3, {"verify", "--timeout", "0.5"}),
             ContainsSubstring("reads or writes past the end of x") &&
                 ContainsSubstring("smallest of 2 cases that fail this way") &&
                 ContainsSubstring("--filter k/a") && !ContainsSubstring("compute-sanitizer"));
  const std::string located = "k/a 1 smallest, k/a 1 smallest locate, k/b 1 locate";
  // Then under the sanitizer, but never for a hang.
  CHECK(requests(project) == located + (stages.ends_with("hang") ? "" : ", k/a 1 no_extremes"));
}

TEST_CASE("a located fault gets its line from compute-sanitizer") {
  const std::string access = GENERATE("read", "write");
  Project project("cases: {k/a: {kind: test, dies: {fence: fatal, outside: fatal}, says: \"" +
                  ("========= Invalid __global__ " + access) +
                  R"( of size 4 bytes\n=========     at k(float *)+0x70 in k.cu:16\n"}})");
  install_fake_sanitizer(project);
  CHECK_THAT(project.report(3, {"verify"}),
             ContainsSubstring("end of x\n  compute-sanitizer finds a " + access + " at k.cu:16."));
  CHECK(project.logged("open 0 bare") == 0);
}

TEST_CASE("a kernel may need 256-byte alignment") {
  const std::string death = GENERATE("fatal", "crash", "hang");
  const Project project(dying("fence: " + death + ", alignment: " + death));
  project.gives(0, {"verify", "--timeout", "0.5"});
  CHECK(requests(project) ==
        "k/a 1 smallest, k/a 1 smallest locate, k/a 1 smallest aligned, k/b 1 aligned, "
        "k/a 2 aligned");
}

TEST_CASE("a need for alignment hides no fault") {
  const Project project(dying("fence: fatal, alignment: fatal, checking: fatal"));
  CHECK_THAT(project.report(3, {"verify"}), ContainsSubstring("cudaErrorIllegalAddress"));
  project.script(dying("alignment: fatal, checking: fatal, outside: fatal"));
  CHECK_THAT(project.report(3, {"verify"}), ContainsSubstring("past the end of x"));
}

TEST_CASE("a death that is not located stands, and a hang is confirmed once for a kernel") {
  const Project project(dying("fence: crash"));
  CHECK_THAT(project.report(3, {"verify"}),
             ContainsSubstring("leaves one of its buffers") && ContainsSubstring("exit code 7"));
  project.script(dying("fence: hang"));
  project.gives(3, {"verify", "--timeout", "0.5"});
  CHECK(project.logged("hangs") == 3);
}
