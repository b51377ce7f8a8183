#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "../has_git.hpp"
#include "../scratch.hpp"
#include "project/git.hpp"

namespace {

using namespace kernelgate;

TEST_CASE("a patch holds only the lines that moved") {
  if (!has_git()) SKIP("git is not installed");
  CHECK(project::patch("b.yaml", "a\n", "a\n").empty());
  CHECK_THAT(project::patch("b.yaml", "1\n2\n3\n4\n5\n6\n", "1\n2\n3\n4\nfive\n6\n"),
             Catch::Matchers::EndsWith(
                 "--- a/b.yaml\n+++ b/b.yaml\n@@ -2,5 +2,5 @@\n 2\n 3\n 4\n-5\n+five\n 6\n"));
}

TEST_CASE("a file that git would call binary gets a patch of text") {
  if (!has_git()) SKIP("git is not installed");
  using namespace std::string_view_literals;
  CHECK_THAT(project::patch("b.yaml", "\0\na\n"sv, "\0\nb\n"sv),
             Catch::Matchers::EndsWith("-a\n+b\n"));
}

TEST_CASE("git applies the patch of a new file, of any line ending and under an odd name") {
  if (!has_git()) SKIP("git is not installed");
  const std::string path = GENERATE("baselines/card.yaml", "-my cards/it's [1] #2.yaml");
  const auto [before, after] = GENERATE(table<std::string, std::string>({
      {"", "a\n"},
      {"a\r\nb\r\n", "a\r\nc\r\n"},
      {"a\r\nb\r\n", "a\nb\n"},
      {"a\n\nb", "a\n\nb\nc"},
  }));
  const auto folder = empty_folder("patch");
  if (!before.empty()) saved(folder / path, before);
  saved(folder / "baseline.patch", project::patch(path, before, after));
  const auto applied =
      supervise::run_program({"git", "-C", folder.string(), "--git-dir=none", "-c",
                              "core.autocrlf=false", "apply", "baseline.patch"},
                             supervise::Errors::with_output, project::git_patience);
  INFO(applied.output);
  REQUIRE(applied.status == 0);
  CHECK(contents(folder / path) == after);
}

}  // namespace
