// What the other tests rest on: our cuBLAS call, each element type, and the fills.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

#include <cmath>
#include <cstdint>
#include <span>

#include <kernelgate/cublas.hpp>
#include <kernelgate/sgemm.hpp>

#include "cases.hpp"
#include "product.hpp"
#include "sgemm/bound.hpp"

namespace {

namespace kg = kernelgate;
using kg::Index;
using kg::test::check_case;
using kg::test::declare_product;

kg::Setup cublas_against_fp64(kg::SgemmShape shape) {
  return [=](kg::Case& c) {
    auto* scale = static_cast<float*>(c.workspace(shape.m * shape.n * sizeof(float)));
    const kg::SgemmArgs g =
        declare_product(c, shape, {kg::gemm::relative_tolerance(shape.k), 0, scale});
    c.launch([=](cudaStream_t stream) { kg::cublas::sgemm(kg::cublas::exact(stream), g); });
    c.expect_on_host([=](const kg::Host& host) {
      const float* a = host(g.a);
      const float* b = host(g.b);
      for (Index i = 0; i < g.m * g.n; ++i) {
        float& result = host(g.c)[i / g.n * g.ldc + i % g.n];
        double sum = double{g.beta} * result;
        double magnitudes = std::abs(sum);
        for (Index k = 0; k < g.k; ++k) {
          const double term = double{g.alpha} * a[i / g.n * g.lda + k] * b[k * g.ldb + i % g.n];
          sum += term;
          magnitudes += std::abs(term);
        }
        result = static_cast<float>(sum);
        host(scale)[i] = static_cast<float>(magnitudes);
      }
    });
  };
}

TEST_CASE("our cuBLAS call matches FP64", "[foundations]") {
  for (const kg::SgemmShape& shape :
       {kg::SgemmShape{1, 1, 1}, {2, 3, 5}, {31, 17, 0}, {61, 67, 71}, {9, 130, 1031}}) {
    check_case(kg::label_of(shape), cublas_against_fp64(shape));
  }
}

// Two outputs, of which one is in host memory.
template <class T>
void copies(kg::Case& c) {
  constexpr Index n = 1001;
  const T* in = c.input<T>("in", {1, n, 0, 1});
  T* first = c.output<T>("first", {1, n});
  T* second = c.output<T>("second", {1, n, 0, 3, kg::Memory::pinned});
  c.launch([=](cudaStream_t stream) {
    for (T* out : {first, second}) {
      kg::check(cudaMemcpyAsync(out, in, n * sizeof(T), cudaMemcpyDefault, stream));
    }
  });
  c.expect_on_host([=](const kg::Host& host) {
    for (T* out : {first, second}) std::copy_n(host(in), n, host(out));
  });
}

TEST_CASE("every element type can be filled and compared", "[foundations]") {
  check_case("f16", copies<__half>);
  check_case("bf16", copies<__nv_bfloat16>);
  check_case("f64", copies<double>);
  check_case("e4m3", copies<__nv_fp8_e4m3>);
  check_case("e5m2", copies<__nv_fp8_e5m2>);
  check_case("bool", copies<bool>);
  check_case("i8", copies<std::int8_t>);
  check_case("u16", copies<std::uint16_t>);
  check_case("i32", copies<std::int32_t>);
  check_case("u64", copies<std::uint64_t>);
}

// The case's own answer asserts the mean, the deviation and the limits of what the GPU drew.
template <class T>
kg::Setup draws(const kg::Fill& fill, double mean, double deviation, double low, double high) {
  return [=](kg::Case& c) {
    constexpr Index n = 100'000;
    const T* in = c.input<T>("in", kg::shape(10, 100, n / 1000), fill);
    c.launch([] {});
    c.expect_on_host([=](const kg::Host& host) {
      double sum = 0;
      double squares = 0;
      for (const T element : std::span(host(in), n)) {
        const auto x = static_cast<double>(element);
        if (!(x >= low && x <= high)) throw std::runtime_error("drew " + std::to_string(x));
        sum += x - mean;
        squares += (x - mean) * (x - mean);
      }
      if (std::abs(sum / n) > 0.02 * deviation ||
          std::abs(std::sqrt(squares / n) - deviation) > 0.02 * deviation) {
        throw std::runtime_error("drew another mean or deviation");
      }
    });
  };
}

TEST_CASE("each fill draws what it names", "[foundations]") {
  check_case("normal", draws<float>(kg::normal(3, 2), 3, 2, -15, 21));
  check_case("uniform", draws<double>(kg::uniform(2, 14), 8, std::sqrt(12.0), 2, 14));
  check_case("indices", draws<int>(kg::indices(7), 3, 2, 0, 6));
  check_case("bool", draws<bool>({}, 0.5, 0.5, 0, 1));
}

TEST_CASE("the matcher refuses a wrong result, with the gate's explanation", "[foundations]") {
  // First, for the card's lock.
  const auto right = kg::test::Cases().verify("right", copies<float>);
  REQUIRE(right.has_value());
  const kg::Result result = kg::verify([](kg::Case& c) {
    copies<float>(c);
    c.launch([] {});
  });
  kg::skip_unless_checked(result);
  CHECK_FALSE(kg::IsRight().match(result));
  CHECK(Catch::Detail::stringify(result).starts_with("wrong: first[0, 0] was never written"));
}

}  // namespace
