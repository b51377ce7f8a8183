#include <cstdlib>

#include "../gate/support.hpp"
#include "io/files.hpp"
#include "report/report.hpp"

namespace kernelgate::report {
namespace {

TEST_CASE("a patch holds only the lines that moved") {
  CHECK(patch("b.yaml", "a\n", "a\n").empty());
  CHECK(patch("b.yaml", "1\n2\n3\n4\n5\n6\n", "1\n2\n3\n4\nfive\n6\n") ==
        "diff --git a/b.yaml b/b.yaml\n--- a/b.yaml\n+++ b/b.yaml\n"
        "@@ -2,5 +2,5 @@\n 2\n 3\n 4\n-5\n+five\n 6\n");
}

TEST_CASE("git applies the patch of any edit") {
  const gate::ScratchFolder folder;
  const std::string git = "git -C \"" + folder.path.string() + "\" -c core.autocrlf=false ";
  if (std::system((git + "init -q").c_str()) != 0) SKIP("git is not installed");

  gate::Dice dice(7);
  std::string patches;
  std::map<std::string, std::string> expected;
  for (int file = 0; file < 60; ++file) {
    const std::string ending = dice.below(4) == 0 ? "\r\n" : "\n";
    std::string before;
    std::string after = dice.below(2) == 0 ? "" : "first" + ending;
    for (std::size_t i = file == 0 ? 0 : dice.below(40); i > 0; --i) {
      const std::string line = dice.below(5) == 0 ? ending : std::to_string(i) + ending;
      if (dice.below(12) != 0) before += line;
      if (dice.below(12) != 0) after += line;
    }
    if (file != 0 && dice.below(3) == 0) before += "last";
    if (after.empty() || dice.below(3) == 0) after += "last";
    const std::string path = fmt::format("baselines/card{}{}.yaml", file % 2 == 0 ? " " : "", file);
    if (!before.empty()) io::write_file(folder.path / path, before);
    patches += patch(path, before, after);
    expected[path] = after;
  }
  io::write_file(folder.path / "all.patch", patches);
  REQUIRE(std::system((git + "apply --whitespace=nowarn all.patch").c_str()) == 0);
  for (const auto& [path, after] : expected)
    CHECK(io::read_file(folder.path / path, 1000) == after);
}

}  // namespace
}  // namespace kernelgate::report
