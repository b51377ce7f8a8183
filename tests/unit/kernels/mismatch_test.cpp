// The words for a wrong result.
#include <functional>
#include <numeric>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "worker/mismatch.hpp"
#include "worker/pattern.hpp"

using Catch::Matchers::ContainsSubstring;
using kernelgate::Index;
namespace worker = kernelgate::worker;

namespace {

std::string pattern_of(const std::vector<Index>& sizes,
                       const std::function<bool(Index row, Index col)>& is_wrong) {
  std::vector<bool> wrong(std::accumulate(sizes.begin(), sizes.end(), Index{1}, std::multiplies{}));
  for (Index i = 0; i < std::ssize(wrong); ++i) {
    wrong[i] = is_wrong(i / sizes.back(), i % sizes.back());
  }
  return worker::describe_pattern(sizes, wrong);
}

worker::MismatchReport report_of(const std::vector<float>& got, worker::Limit limit = {},
                                 const float* before = nullptr) {
  const std::vector<float> want{1, 2, 3, 4, 5, 600};
  const auto type = kernelgate::Element::f32;
  return worker::describe_mismatch(
      {"C", {2, 3}, type, worker::poison_of(type, 0), limit, got.data(), want.data(), before});
}

std::string message_for_thirds(kernelgate::Element stored_as, float factor) {
  constexpr Index count = 32;
  std::vector<float> want(count);
  std::vector<float> got(count);
  for (Index i = 0; i < count; ++i) {
    want[i] = (static_cast<float>(3 * i) + 1) / 3;
    got[i] =
        static_cast<float>(worker::decode(stored_as, worker::encode(stored_as, factor * want[i])));
  }
  const auto type = kernelgate::Element::f32;
  return worker::describe_mismatch(
             {"y", {count}, type, worker::poison_of(type, 0), {}, got.data(), want.data(), nullptr})
      .message;
}

}  // namespace

TEST_CASE("the pattern of wrong elements is named") {
  CHECK(pattern_of({5, 7}, [](Index, Index) { return true; }) == "That is every element");
  CHECK(pattern_of({50, 7}, [](Index r, Index) { return r > 0; }) ==
        "That is nearly every element");
  CHECK(pattern_of({50, 7}, [](Index r, Index) { return r >= 32; }) == "They are the last 18 rows");
  CHECK(pattern_of({50, 33}, [](Index r, Index c) { return r >= 32 || c >= 32; }) ==
        "They are the last 18 rows and the last column");
  CHECK(pattern_of({1, 100}, [](Index, Index c) { return c >= 96; }) ==
        "They are the last 4 elements");
  CHECK(pattern_of({2, 5, 8}, [](Index r, Index) { return r % 5 == 4; }) ==
        "They are the last 1 along axis 1");
  CHECK(pattern_of({100, 100}, [](Index r, Index c) { return r / 32 == c / 32; }) ==
        "They fill 4 whole tiles of 32 x 32");
  CHECK(pattern_of({100, 100}, [](Index r, Index c) { return r == 3 && c % 9 == 2; }) ==
        "They lie within [3, 2..92]");
}

TEST_CASE("the worst error is the largest multiple of its tolerance") {
  CHECK(report_of({1.25, 3, 3, 4, 5, 690}, {.relative = 0.125}).message ==
        "C[0, 0] is 1.25, expected 1; the first of 3 wrong elements. They lie within [0..1, 0..2]. "
        "The "
        "worst, C[0, 1], is off by 1 where 0.25 is allowed");
}

TEST_CASE("a transpose, an accumulation and mere rounding are recognised") {
  CHECK_THAT(report_of({1, 4, 2, 5, 3, 600}).message, ContainsSubstring("the transpose"));
  const std::vector<float> before{7, 8, 9, 7, 8, 9};
  CHECK_THAT(report_of({8, 10, 12, 11, 13, 609}, {}, before.data()).message,
             ContainsSubstring("added to what C held"));
  CHECK(report_of({1, 2, 9, 4, 5, 600}, {}, before.data()).cause == "unwritten C");
  CHECK_THAT(report_of({1, 2, 3, 4, 5, 600.0001F}).message, ContainsSubstring("kernelgate::close"));
  CHECK_THAT(report_of({1, 2, 3, 4, 5, 601}).message, !ContainsSubstring("kernelgate::close"));
}

TEST_CASE("a 16-bit type is named only where every value fits it, and is nearly right") {
  using kernelgate::Element;
  CHECK_THAT(message_for_thirds(Element::f16, 1), ContainsSubstring("fits FP16"));
  CHECK_THAT(message_for_thirds(Element::bf16, 1), ContainsSubstring("fits BF16"));
  CHECK_THAT(message_for_thirds(Element::f32, 1.0005F), !ContainsSubstring("fits"));
  CHECK_THAT(message_for_thirds(Element::f16, 0), !ContainsSubstring("fits"));
}

TEST_CASE("a written NaN is kept for tracing") {
  CHECK(report_of({9, 2, 3, std::nanf(""), 5, 600}).stray_nan == 3);
  CHECK_FALSE(report_of({9, 2, 3, 4, 5, 600}).stray_nan);
}
