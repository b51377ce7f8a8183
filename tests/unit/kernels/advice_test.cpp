// What a tutorial's SGEMM is told, given the shapes at which it fails.
#include <algorithm>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "report/verification.hpp"
#include "sgemm/alternatives.hpp"
#include "sgemm/promises.hpp"
#include "sgemm/shapes.hpp"

using Catch::Matchers::ContainsSubstring;

namespace {

std::string report_where(const std::function<bool(kernelgate::SgemmShape)>& fails,
                         const kernelgate::SgemmOptions& options = {},
                         const std::vector<std::string>& causes = {"values"}) {
  using namespace kernelgate;
  const detail::SgemmSignature plain{true, false, false};
  report::Verification found;
  for (const gemm::Problem& wanted : gemm::correctness_problems()) {
    if (!gemm::is_promised(wanted, plain, options)) continue;
    const gemm::Problem p = gemm::fitted(wanted, plain, options);
    const auto status = fails(p.shape) ? model::Status::wrong : model::Status::ok;
    const std::string& cause = causes[found.cases.size() % causes.size()];
    auto& verified = found.cases.emplace_back(model::VerifiedCase{{"k/a", status}, "k", cause});
    for (const Trait& trait : gemm::traits_of(p, options)) {
      const auto known = std::ranges::find(found.traits, trait.text, &model::Trait::text);
      verified.traits.push_back(static_cast<std::size_t>(known - found.traits.begin()));
      if (known == found.traits.end()) found.traits.push_back({trait.text, trait.advice});
    }
  }
  return report::terminal(found.document());
}

std::string advice_on(const kernelgate::gemm::Problem& p, bool plain = true) {
  std::string all;
  for (const auto& other : kernelgate::gemm::alternatives_to(p, {plain}))
    all += other.advice + '\n';
  return all;
}

}  // namespace

TEST_CASE("a launcher that takes its sizes in another order is told which two differ") {
  CHECK_THAT(report_where([](auto s) { return s.n != s.k; }),
             ContainsSubstring("an N that differs from K") && ContainsSubstring("swapped sizes"));
  CHECK_THAT(report_where([](auto s) { return s.m != s.k; }),
             ContainsSubstring("an M that differs from K"));
  CHECK_THAT(report_where([](auto s) { return s.m != s.n; }),
             ContainsSubstring("an M that differs from N"));
  CHECK_THAT(report_where([](auto s) { return s.m != s.n || s.n != s.k; }),
             ContainsSubstring("not square") && ContainsSubstring("{.square_only = true}"));
}

TEST_CASE("advice on whole tiles adds to what is declared") {
  const auto needs_tiles = [](auto s) { return s.m % 128 + s.n % 128 + s.k % 8 != 0; };
  CHECK_THAT(report_where(needs_tiles, {.multiple_of = {128, 128, 1}}),
             ContainsSubstring("{.multiple_of = {128, 128, 8}}"));
}

TEST_CASE("a kernel that fails at ragged sizes is told first to check its bounds") {
  const std::string report = report_where([](auto s) { return s.m % 32 + s.n % 32 != 0; });
  REQUIRE_THAT(report, ContainsSubstring("{.multiple_of = {32, 32, 1}}"));
  CHECK(report.find("check the bounds") < report.find(".multiple_of"));
}

TEST_CASE("whole tiles are named also where the ragged sizes crash") {
  const auto needs_tiles = [](auto s) { return s.m % 16 + s.n % 16 + s.k % 16 != 0; };
  CHECK_THAT(
      report_where(needs_tiles, {}, {"cudaErrorMisalignedAddress", "crash", "wrote outside C"}),
      ContainsSubstring("{.multiple_of = {16, 16, 16}}"));
}

TEST_CASE("a failing GEMM is tried in other layouts and a lower precision") {
  using kernelgate::Element;
  CHECK_THAT(
      advice_on({.shape = {2, 3, 5}}),
      ContainsSubstring("{.column_major = true}") &&
          ContainsSubstring("{.transposed = {.b = true}}") &&
          ContainsSubstring("{.precision = kernelgate::Precision::tf32, .column_major = true}") &&
          ContainsSubstring("{.transposed = {.b = true}, .precision"));
  CHECK_THAT(advice_on({.shape = {2, 3, 5}, .column_major = true, .ab = Element::f16}),
             ContainsSubstring("as row-major") && ContainsSubstring("Precision::fp16"));
  CHECK_THAT(advice_on({.shape = {2, 3, 5}, .ab = Element::bf16}), !ContainsSubstring("precision"));
}

TEST_CASE("an alternative is not tried where it would prove nothing, overrun or take long") {
  for (const auto& advice :
       {advice_on({.shape = {300, 200, 1}}), advice_on({.shape = {2, 3, 5}}, false)}) {
    CHECK_THAT(advice, ContainsSubstring("tf32") && !ContainsSubstring("major") &&
                           !ContainsSubstring("transposed"));
  }
  CHECK_THAT(advice_on({.shape = {2, 3, 5}, .inputs = {.exact = true}}),
             !ContainsSubstring("tf32"));
  CHECK(advice_on({.shape = {1024, 1024, 1024}}).empty());
}

TEST_CASE("a single result is drawn several times, and once in whole numbers") {
  const auto evidence =
      kernelgate::gemm::alternatives_to({.shape = {1, 1, 1}}, {true}).at(0).evidence;
  CHECK(evidence.size() > 4);
  CHECK(evidence.back().inputs.exact);
}
