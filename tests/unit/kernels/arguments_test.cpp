// Needs no GPU: a launch would come back with another error, or read these host pointers.
#include <array>
#include <functional>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <kernelgate/kernels.hpp>

using namespace kernelgate;
using namespace kernelgate::kernels;

TEST_CASE("every rung refuses invalid arguments and accepts an empty C") {
  const auto kernel =
      GENERATE(as<Sgemm*>{}, sgemm_naive, sgemm_coalesced, sgemm_tiled, sgemm_blocked_1d,
               sgemm_blocked_2d, sgemm_vectorized, sgemm_warp_tiled, sgemm_pipelined,
               sgemm_tensor_split, sgemm_hopper_split, sgemm_auto);
  std::array<float, 64> data{};
  const SgemmArgs valid{4, 5, 6, 1, data.data(), 6, data.data(), 5, 0, data.data(), 5};
  REQUIRE(is_valid(valid));
  const auto* odd = reinterpret_cast<const float*>(reinterpret_cast<char*>(data.data()) + 2);

  const std::function<void(SgemmArgs&)> mistakes[]{
      [](SgemmArgs& g) { g.m = -1; },        [](SgemmArgs& g) { g.n = -1; },
      [](SgemmArgs& g) { g.k = -1; },        [](SgemmArgs& g) { g.lda = 5; },
      [](SgemmArgs& g) { g.ldb = 4; },       [](SgemmArgs& g) { g.ldc = 4; },
      [](SgemmArgs& g) { g.k = g.lda = 0; }, [](SgemmArgs& g) { g.a = nullptr; },
      [](SgemmArgs& g) { g.b = nullptr; },   [](SgemmArgs& g) { g.c = nullptr; },
      [=](SgemmArgs& g) { g.a = odd; },
  };
  for (const auto& mistake : mistakes) {
    SgemmArgs g = valid;
    mistake(g);
    CAPTURE(&mistake - mistakes);
    CHECK(kernel(g, nullptr) == cudaErrorInvalidValue);
  }
  CHECK(kernel({0, 5, 6, 1, nullptr, 6, nullptr, 5, 0, nullptr, 5}, nullptr) == cudaSuccess);
}

TEST_CASE("a plan refuses an unknown tile and a missing workspace") {
  std::array<float, 1> data{};
  const SgemmArgs g{4, 4, 4096, 1, data.data(), 4096, data.data(), 4, 0, data.data(), 4};
  CHECK(sgemm_planned({Method::cuda_cores, 99, 1}, g, nullptr) == cudaErrorInvalidValue);
  CHECK(sgemm_planned({Method::cuda_cores, 0, 0}, g, nullptr) == cudaErrorInvalidValue);
  CHECK(sgemm_planned_workspace({Method::cuda_cores, 0, 8}, g) == sizeof(float) * 8 * 4 * 4);
  CHECK(sgemm_planned({Method::cuda_cores, 0, 8}, g, nullptr) == cudaErrorInvalidValue);
}
