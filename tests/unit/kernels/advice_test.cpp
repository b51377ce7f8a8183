// What a tutorial's SGEMM is told, given the shapes at which it fails.
#include <algorithm>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "report/verification.hpp"
#include "sgemm/promises.hpp"
#include "sgemm/shapes.hpp"

using Catch::Matchers::ContainsSubstring;

namespace {

std::string report_where(const std::function<bool(kernelgate::SgemmShape)>& fails,
                         const kernelgate::SgemmOptions& options = {}) {
  using namespace kernelgate;
  const detail::SgemmSignature plain{true, false, false};
  report::Verification found;
  for (const gemm::Problem& wanted : gemm::correctness_problems()) {
    if (!gemm::is_promised(wanted, plain, options)) continue;
    const gemm::Problem p = gemm::fitted(wanted, plain, options);
    const auto status = fails(p.shape) ? model::Status::wrong : model::Status::ok;
    auto& verified = found.cases.emplace_back(model::VerifiedCase{{"k/a", status}, "k", "values"});
    for (const Trait& trait : gemm::traits_of(p, options)) {
      const auto known = std::ranges::find(found.traits, trait.text, &model::Trait::text);
      verified.traits.push_back(static_cast<std::size_t>(known - found.traits.begin()));
      if (known == found.traits.end()) found.traits.push_back({trait.text, trait.advice});
    }
  }
  return report::terminal(found.document());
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
