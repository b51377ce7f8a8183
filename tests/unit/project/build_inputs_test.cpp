#include <catch2/catch_test_macros.hpp>
#include <fstream>

#include "fixture.hpp"
#include "project/cached_build.hpp"

TEST_CASE("a tutorial's nvcc command line loses only its output, standard and architecture") {
  using Flags = std::vector<std::string>;
  const kernelgate::testing::FakeProject project("");
  std::ofstream("k.cu") << '\n';
  const auto inputs = kernelgate::project::build_inputs(
      "k.cu", {"-O3", "-arch=sm_86", "-arch", "native", "-gencode", "arch=compute_80,code=sm_80",
               "-gencode=arch=compute_86,code=sm_86", "-std=c++17", "--use_fast_math", "-lcublas",
               "-rdc", "true", "-D", "N=1", "-o", "gemm.o"});
  CHECK(inputs.compile_flags == Flags{"-O3", "--use_fast_math", "-rdc=true", "-DN=1"});
  CHECK(inputs.libraries == Flags{"-lcublas"});
}
