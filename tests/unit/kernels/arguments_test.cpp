// Needs no GPU: a launch would come back with another error, or read these host pointers.
#include <array>
#include <functional>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <kernelgate/blas.hpp>
#include <kernelgate/kernels.hpp>

using namespace kernelgate;
using namespace kernelgate::kernels;

TEST_CASE("every rung refuses invalid arguments and accepts an empty C") {
  const auto kernel =
      GENERATE(as<Sgemm*>{}, sgemm_naive, sgemm_coalesced, sgemm_tiled, sgemm_blocked_1d,
               sgemm_blocked_2d, sgemm_vectorized, sgemm_warp_tiled, sgemm_double_buffered,
               sgemm_pipelined, sgemm_tensor_split, sgemm_hopper_split, sgemm_auto);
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

TEST_CASE("blas_sgemm holds each leading dimension to the rows that are stored") {
  const cublasOperation_t transa = GENERATE(CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C);
  const cublasOperation_t transb = GENERATE(CUBLAS_OP_N, CUBLAS_OP_T);
  CAPTURE(transa, transb);
  const BlasHandle handle;
  std::array<float, 64> data{};
  float* const p = data.data();
  const float one = 1;
  // Valid calls have an empty C, so that they launch nothing either.
  for (const auto& [m, n] : {std::pair{0, 5}, {4, 0}}) {
    const auto with = [&, m = m, n = n](int lda, int ldb, int ldc) {
      return blas_sgemm(handle, transa, transb, m, n, 6, &one, p, lda, p, ldb, &one, p, ldc);
    };
    const int lda = std::max(transa == CUBLAS_OP_N ? m : 6, 1);
    const int ldb = std::max(transb == CUBLAS_OP_N ? 6 : n, 1);
    const int ldc = std::max(m, 1);
    CHECK(with(lda, ldb, ldc) == CUBLAS_STATUS_SUCCESS);
    CHECK(with(lda - 1, ldb, ldc) == CUBLAS_STATUS_INVALID_VALUE);
    CHECK(with(lda, ldb - 1, ldc) == CUBLAS_STATUS_INVALID_VALUE);
    CHECK(with(lda, ldb, ldc - 1) == CUBLAS_STATUS_INVALID_VALUE);
  }
  for (const cublasStatus_t status :
       {blas_sgemm(handle, CUBLAS_OP_CONJG, transb, 4, 5, 6, &one, p, 8, p, 8, &one, p, 8),
        blas_sgemm(handle, transa, transb, 4, 5, -1, &one, p, 8, p, 8, &one, p, 8),
        blas_sgemm(handle, transa, transb, 4, 5, 6, nullptr, p, 8, p, 8, &one, p, 8),
        blas_sgemm(handle, transa, transb, 4, 5, 6, &one, p, 8, p, 8, nullptr, p, 8),
        blas_sgemm(handle, transa, transb, 4, 5, 6, &one, nullptr, 8, p, 8, &one, p, 8),
        blas_sgemm(handle, transa, transb, 4, 5, 6, &one, p, 8, p, 8, &one, nullptr, 8)}) {
    CHECK(status == CUBLAS_STATUS_INVALID_VALUE);
  }
}

TEST_CASE("a plan refuses an unknown tile and a missing workspace") {
  std::array<float, 1> data{};
  const SgemmArgs g{4, 4, 4096, 1, data.data(), 4096, data.data(), 4, 0, data.data(), 4};
  CHECK(sgemm_planned({Method::cuda_cores, 99, 1}, g, nullptr) == cudaErrorInvalidValue);
  CHECK(sgemm_planned({Method::cuda_cores, 0, 0}, g, nullptr) == cudaErrorInvalidValue);
  CHECK(sgemm_planned_workspace({Method::cuda_cores, 0, 8}, g) == sizeof(float) * 8 * 4 * 4);
  CHECK(sgemm_planned({Method::cuda_cores, 0, 8}, g, nullptr) == cudaErrorInvalidValue);
}
