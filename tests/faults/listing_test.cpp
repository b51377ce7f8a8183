// The cases that an SGEMM's signature and options give. Listing them needs no GPU.
#include <sstream>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "driver.hpp"

using namespace kernelgate::test;
using Catch::Matchers::ContainsSubstring;

namespace {

// One to a line.
std::string labels_of(const std::string& kernel, const std::string& kind = "test") {
  std::istringstream lines(
      run({"list", "--suite", KERNELGATE_FAULTS, "--kind", kind, "--filter", kernel + "/*"})
          .output);
  std::string labels;
  for (std::string line; std::getline(lines, line);) {
    const std::size_t start = line.find(kernel + "/");
    if (start == std::string::npos) continue;
    const std::string rest = line.substr(start + kernel.size() + 1);
    labels += rest.substr(0, rest.find_first_of(" \r")) + '\n';
  }
  return labels;
}

}  // namespace

TEST_CASE("a plain SGEMM gets only what it promises", "[listing]") {
  const std::string labels = labels_of("plain/sizes_first");
  CHECK(labels == labels_of("plain/sizes_last"));
  for (const char* kept : {"61x67x71", "256x128x256", "16x16x65536,sparse"}) {
    CHECK_THAT(labels, ContainsSubstring(kept));
  }
  for (const char* dropped : {"pad", "offset", "alpha", "x0", "2100000"}) {
    CHECK_THAT(labels, !ContainsSubstring(dropped));
  }
  CHECK_THAT(labels_of("plain/with_scalars"), ContainsSubstring("alpha=0.5,beta=2"));
}

TEST_CASE("options fit every shape to the kernel", "[listing]") {
  CHECK_THAT(labels_of("plain/square", "time"), ContainsSubstring("1000x1000x1000"));
  std::istringstream squares(labels_of("plain/square"));
  for (std::string label; std::getline(squares, label);) {
    const std::string size = label.substr(0, label.find('x'));
    CHECK(label.substr(0, label.find(',')) ==
          std::string(size).append("x" + size).append("x" + size));
  }
  CHECK_THAT(labels_of("plain/whole_tiles"),
             ContainsSubstring("7x11x32\n") && !ContainsSubstring("pad"));
}

TEST_CASE("a kernel that is not `tested` still has its timed shapes as tests", "[listing]") {
  CHECK(labels_of("plain/untested") == "100x90x80,untimed\n");
}
