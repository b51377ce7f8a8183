#include <fstream>

#include "io/shell.hpp"
#include "program.hpp"

using namespace kernelgate::testing;

namespace {

// As kernelgate_add_suite does.
void list_in_build_folder(const std::string& name, const std::string& lines) {
  std::filesystem::create_directories("out/release/kernelgate-suites");
  std::ofstream("out/release/CMakeCache.txt") << '\n';
  std::ofstream("out/release/kernelgate-suites/" + name, std::ios::binary) << lines << '\n';
}

}  // namespace

TEST_CASE("a project's only suite needs no --suite") {
  const Project project("cases: {mine/a: {}}");
  list_in_build_folder("suite.txt", project.suite());
  list_in_build_folder("unbuilt.txt", (project.folder() / "unbuilt").string());
  CHECK(expect(0, {"list"}) == "mine/a\n");
}

TEST_CASE("each of several suites is offered as a flag to paste") {
  const Project project("cases: {mine/a: {}}");
  std::ofstream("my suite") << '\n';
  list_in_build_folder("suite.txt", project.suite());
  list_in_build_folder("other.txt", (project.folder() / "my suite").string());
  const std::string offer = "--suite " + kernelgate::io::shell_word("my suite") + '\n';
  CHECK_THAT(expect(2, {"list", "--suite", "absent"}), ContainsSubstring(offer));
}

TEST_CASE("a source or header that is newer than the suite gives a warning") {
  namespace fs = std::filesystem;
  const Project project("cases: {k/a: {kind: test}}");
  std::ofstream("k.cu") << "#include \"tile.cuh\"\n";
  std::ofstream("tile.cuh") << "#include \"k.cu\"\n#include \"sizes.h\"\n";
  fs::create_directory("include");
  std::ofstream("include/sizes.h") << '\n';
  list_in_build_folder("suite.txt", project.suite() + '\n' + fs::absolute("k.cu").string() +
                                        "\n\n" + fs::absolute("include").string());
  const auto built = fs::last_write_time(project.suite());
  for (const char* file : {"k.cu", "tile.cuh", "include/sizes.h"})
    fs::last_write_time(file, built - std::chrono::hours(1));
  CHECK_THAT(project.gives(0, {"verify"}), !ContainsSubstring("newer"));
  fs::last_write_time("include/sizes.h", built + std::chrono::hours(1));
  CHECK_THAT(project.gives(0, {"verify"}), ContainsSubstring("sizes.h is newer than suite"));
  fs::last_write_time("tile.cuh", built + std::chrono::hours(1));
  CHECK_THAT(project.gives(0, {"verify"}),
             ContainsSubstring("warning: tile.cuh is newer than suite"));
}

TEST_CASE("a filter that matches nothing suggests the nearest names") {
  const Project project("cases: {sgemm/tiled/512: {}, sgemm/tiled/1024: {}, sgemm/naive/512: {}}");
  const auto advice = [&](const char* glob) {
    return project.gives(2, {"list", "--filter", glob});
  };
  CHECK_THAT(advice("tiled"), ContainsSubstring("The nearest: sgemm/tiled/*. "));
  CHECK_THAT(advice("SGEMM/tilde/*"), ContainsSubstring("The nearest: sgemm/tiled/*. "));
  CHECK_THAT(advice("*/1042"), ContainsSubstring("The nearest: sgemm/tiled/1024. "));
  CHECK_THAT(advice("softmax"), !ContainsSubstring("nearest"));
}

TEST_CASE("a filter works in the quotes that cmd.exe keeps") {
  const Project project("cases: {k/a: {}, l/a: {}}");
  CHECK(project.report(0, {"list", "--filter", "'k/*'"}) == "k/a\n");
}

TEST_CASE("a regression comes with the command that diagnoses it") {
  const Project project("cases: {k/a: {us: 1000}}");
  project.gives(0, {"record", "--baselines", "b"});
  CHECK_THAT(project.report(0, {"check", "--baselines", "b"}), !ContainsSubstring("--against"));
  project.script("cases: {k/a: {us: 2000}}");
  CHECK_THAT(project.report(1, {"check", "--baselines", "b"}),
             ContainsSubstring("--against OLD_SUITE --seed 1 --filter k/a") &&
                 ContainsSubstring("where OLD_SUITE is the path of that build's suite"));
}
