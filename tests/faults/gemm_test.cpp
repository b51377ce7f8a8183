// A right GEMM of any type passes, and a misregistered one is told the option that it lacks.
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "verdicts.hpp"

using namespace kernelgate::test;
using Catch::Matchers::ContainsSubstring;

TEST_CASE("right GEMMs pass in every type and layout", "[gemm]") {
  const Outcome outcome = verify_kernels({"gemm"});
  INFO(outcome.output);
  CHECK(outcome.exit == 0);
  for (const char* name : {"float_columns/61x67x71", "half/256x2x256,small_after_large",
                           "half_sums/4x8x16411,integers", "bf16/132x136x72,alpha=-3.25,beta=0",
                           "bf16_to_float/250x136x200,1e30_by_1e-30", "wmma/64x64x4096,positive",
                           "wmma_half_sums/16x16x65536,integers"}) {
    CHECK(outcome.cases.at(std::string("gemm/") + name).verdict == "pass");
  }
}

TEST_CASE("cuBLAS is timed beside a GEMM of every type", "[gemm]") {
  const Outcome outcome = run({"run", "--suite", KERNELGATE_FAULTS, "--filter", "gemm/*"});
  INFO(outcome.output);
  CHECK(outcome.exit == 0);
  CHECK_THAT(outcome.output, ContainsSubstring("cublas", Catch::CaseSensitive::No));
}

TEST_CASE("a failing GEMM is told the option that it lacks, and no other", "[gemm]") {
  const std::map<std::string, std::string> options{
      {"is_column_major/2x3x5", "{.column_major = true}"},
      {"is_row_major/2x3x5", "{.column_major = false}"},
      {"has_b_transposed/16x16x16", "{.transposed = {.b = true}}"},
      {"is_tf32/2x3x5", "{.precision = kernelgate::Precision::tf32}"},
      {"is_tf32_in_columns/2x3x5",
       "{.precision = kernelgate::Precision::tf32, .column_major = true}"},
      {"sums_in_half/256x16x256,small_after_large", "{.precision = kernelgate::Precision::fp16}"},
      // TF32's bound would hide this one.
      {"loses_a_deep_term/64x64x4096,positive", ""},
      {"loses_a_half_term/64x64x4096,integers", ""},
  };
  const Outcome outcome = verify_cases(options);
  for (const auto& [name, option] : options) {
    INFO(name);
    const CaseVerdict& found = outcome.cases.at(name);
    CHECK(found.verdict == "wrong");
    if (option.empty()) {
      CHECK_THAT(found.message, !ContainsSubstring("It passes"));
    } else {
      CHECK_THAT(found.message, ContainsSubstring("declare " + option));
    }
  }
}
