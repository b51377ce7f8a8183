// Every SGEMM of the suite against cuBLAS. `kernelgate verify` runs the same problems.
#include "kernels.hpp"

namespace kernelgate::test {
namespace {

using namespace gemm;

// Each element of C may differ from cuBLAS's by (8 + 2 sqrt(K)) 2^-23 of the sum of its terms'
// sizes.
void require_same_as_cublas(const Problems& problems) {
  for_each_sgemm([&](const SgemmKernel& kernel, Cases& cases) {
    for (const Problem& problem : kernel.promised(problems)) {
      const Setup setup = [&](Case& c) { kernel.declare(c, {problem}); };
      CAPTURE(label_of(problem));
      if (const auto result = cases.verify(label_of(problem), setup))
        REQUIRE_THAT(*result, IsRight());
    }
  });
}

TEST_CASE("ragged sizes from 0x0x0 and 7x11x13 to 2100000x1x1", "[sgemm][ragged]") {
  require_same_as_cublas(ragged_sizes());
}

TEST_CASE("sizes on both sides of a tile's edge from 3x4x5 to 257x255x256", "[sgemm][edges]") {
  require_same_as_cublas(tile_edges());
}

TEST_CASE("alpha and beta with NaN in what they zero", "[sgemm][scalars]") {
  require_same_as_cublas(alpha_and_beta());
}

TEST_CASE("padded rows and misaligned pointers", "[sgemm][layouts]") {
  require_same_as_cublas(padded_and_offset_rows());
}

TEST_CASE("special values: Inf and NaN and subnormals", "[sgemm][values]") {
  require_same_as_cublas(special_values());
}

}  // namespace
}  // namespace kernelgate::test
