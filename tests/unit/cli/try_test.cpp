// What `try` does after the build. Its "source" is a fake suite's script, and its cmake a shell
// script.
#ifndef _WIN32
#include <cstdlib>
#include <fstream>

#include "program.hpp"

using namespace kernelgate::testing;

namespace {

class TryProject : public FakeProject {
 public:
  TryProject() : FakeProject("cases: {}") {
    namespace fs = std::filesystem;
    fs::copy_file(KERNELGATE_PROGRAM, "kernelgate");
    script("cases: {}", "kernelgate-controls");
    std::ofstream("cmake") << R"(#!/bin/sh
[ "$1" = --build ] || exit 0
mkdir -p "$2/bin" && cat suite k.cu > "$2/bin/suite" && chmod +x "$2/bin/suite"
cp k.cu "$2/bin/suite.yaml"
)";
    fs::permissions("cmake", fs::perms::owner_all);
    set("PATH", folder().string() + ":" + std::getenv("PATH"));
    set("KERNELGATE_CACHE_DIR", (folder() / "cache").string());
  }

  static std::string tries(int code, const std::string& cases) {
    using namespace kernelgate::supervise;
    std::ofstream("k.cu") << "cases: {" << cases << "}\n";
    const auto finished =
        run_program({"./kernelgate", "try", "k.cu", "-DN=1"}, Errors::with_output, Seconds(60));
    INFO(finished.output);
    CHECK(finished.status == code);
    return finished.output;
  }
};

}  // namespace

TEST_CASE("try compares each build with the last one that was right") {
  const TryProject project;
  CHECK_THAT(project.tries(0, "k/t: {kind: test}, k/a: {us: 1000}"),
             ContainsSubstring("pass: 1 case") && !ContainsSubstring("old build"));
  CHECK_THAT(project.tries(3, "k/t: {kind: test, does: wrong}, k/a: {us: 100}"),
             ContainsSubstring("Repeat: ./kernelgate try k.cu") && ContainsSubstring("-DN=1"));
  project.tries(3, "k/t: {kind: test}, k/a: {does: wrong}");

  // A small loss is confirmed, and an unmistakable gain is not.
  const std::string slower = "k/t: {kind: test}, k/a: {us: 1100}";
  CHECK_THAT(project.tries(1, slower),
             ContainsSubstring("regression: k/a") && ContainsSubstring("new build, process 2"));
  project.tries(1, slower);
  CHECK_THAT(project.tries(0, "k/a: {us: 550}"),
             ContainsSubstring("improved") && !ContainsSubstring("process 2"));

  CHECK_THAT(project.tries(0, "renamed/a: {us: 9000}"), ContainsSubstring("none of these cases"));
  CHECK_THAT(project.tries(2, ""), ContainsSubstring("registers no kernel"));
}
#endif
