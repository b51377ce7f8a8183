// A GEMM runs on the grid that its registration gives, and a mistake there names the option.
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "verdicts.hpp"

using namespace kernelgate::test;
using Catch::Matchers::ContainsSubstring;

TEST_CASE("a kernel or a launcher passes with its block, and is told what it lacks", "[grids]") {
  // An empty reason is a pass.
  const std::map<std::string, std::string> reasons{
      {"grid/launcher/100x260x36", ""},
      {"grid/launcher_with_stream/132x136x72,alpha=0.5,beta=2", ""},
      {"grid/elsewhere/30000x8x8", ""},
      {"grid/half/132x136x72,alpha=0.5,beta=2", ""},
      {"grid/x_along_m/100x260x36", ""},
      {"grid/in_a_line/100x260x36", ""},
      {"grid/whole_tiles/112x272x36", ""},
      {"lacks_grid/100x260x36", "17x7x1 blocks of 16x16x1 threads, to give each element"},
      {"lacks_block/2x3x5", "a __global__ function needs a block size"},
      {"needless_block/2x3x5", "remove `.block`"},
      {"empty_grid/2x3x5", "Round up in `.grid`"},
  };
  const Outcome outcome = verify_cases(reasons);
  for (const auto& [name, reason] : reasons) {
    const CaseVerdict& found = outcome.cases.at(name);
    INFO(name << ": " << found.message);
    CHECK(found.verdict == (reason.empty() ? "pass" : "wrong"));
    CHECK_THAT(found.message, ContainsSubstring(reason));
  }
}
