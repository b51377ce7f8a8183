// Each method's error against FP64 at 4096 cubed.
#include <fmt/format.h>
#include <cmath>

#include <kernelgate/cublas.hpp>
#include <kernelgate/kernels.hpp>

#include "cases.hpp"
#include "product.hpp"
#include "sgemm/problem.hpp"

namespace kernelgate::test {
namespace {

constexpr int side = 4096;
constexpr std::size_t elements = std::size_t{side} * side;

double error_in_norm(const float* got, const double* want) {
  double errors = 0;
  double values = 0;
  for (std::size_t i = 0; i < elements; ++i) {
    errors += (got[i] - want[i]) * (got[i] - want[i]);
    values += want[i] * want[i];
  }
  return std::sqrt(errors / values);
}

// A case that compares no outputs: its answer runs each method, and leaves the errors here.
Setup measuring(const std::vector<Sgemm*>& methods, double lowest, std::vector<double>& errors) {
  return [=, &errors](Case& c) {
    SgemmArgs g{side, side, side, 1, nullptr, side, nullptr, side, 0, nullptr, side};
    g.a = c.input<float>("A", {side, side}, uniform(lowest, 1));
    g.b = c.input<float>("B", {side, side}, uniform(lowest, 1));
    g.workspace_bytes = kernels::sgemm_split_workspace(g);
    g.workspace = c.workspace(g.workspace_bytes);
    auto* results = static_cast<float*>(c.workspace(methods.size() * elements * sizeof(float)));
    auto* wide = static_cast<double*>(c.workspace(2 * elements * sizeof(double)));
    auto* want = static_cast<double*>(c.workspace(elements * sizeof(double)));
    c.launch([] {});
    c.expect_on_host([=, &errors](const Host& host) mutable {
      std::vector<double> operands(host(g.a), host(g.a) + elements);
      operands.insert(operands.end(), host(g.b), host(g.b) + elements);
      check(cudaMemcpy(wide, operands.data(), operands.size() * sizeof(double), cudaMemcpyDefault));
      const double one = 1;
      const double zero = 0;
      cublas::check(cublasDgemm(cublas::exact(nullptr), CUBLAS_OP_N, CUBLAS_OP_N, side, side, side,
                                &one, wide + elements, side, wide, side, &zero, want, side));
      for (std::size_t i = 0; i < methods.size(); ++i) {
        g.c = results + i * elements;
        gemm::check_returned(methods[i](g, nullptr));
      }
      errors.clear();
      for (std::size_t i = 0; i < methods.size(); ++i) {
        errors.push_back(error_in_norm(host(results) + i * elements, host(want)));
      }
    });
  };
}

cudaError_t cublas_in_fp32(const SgemmArgs& g, cudaStream_t stream) {
  cublas::sgemm(cublas::exact(stream), g);
  return cudaSuccess;
}

TEST_CASE("a method on tensor cores is at least as accurate as cuBLAS in FP32", "[accuracy]") {
  for (const auto& [name, rung] : {std::pair{"tensor_split", &kernels::sgemm_tensor_split},
                                   {"hopper_split", &kernels::sgemm_hopper_split},
                                   {"geforce_split", &geforce_split},
                                   {"tf32_split", &tf32_split}}) {
    DYNAMIC_SECTION(name) {
      Cases cases;
      for (const double lowest : {-1.0, 0.0}) {
        std::vector<double> errors;
        const auto result = cases.verify(name, measuring({cublas_in_fp32, rung}, lowest, errors));
        if (!result) continue;
        REQUIRE_THAT(*result, IsRight());
        fmt::print("uniform in [{}, 1]: cuBLAS {:.1e}, {} {:.1e}\n", lowest, errors[0], name,
                   errors[1]);
        CHECK(errors[1] <= errors[0]);
      }
      cases.skip_if_none_ran();
    }
  }
}

}  // namespace
}  // namespace kernelgate::test
