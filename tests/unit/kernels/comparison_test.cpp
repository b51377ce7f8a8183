// The comparator, which the worker shares between host and device.
#include <limits>

#include <catch2/catch_test_macros.hpp>

#include "worker/values.hpp"

using namespace kernelgate;
using namespace kernelgate::worker;

TEST_CASE("NaN and Inf pass only where the same is expected") {
  constexpr double inf = std::numeric_limits<double>::infinity();
  constexpr double nan = std::numeric_limits<double>::quiet_NaN();
  for (const Element type : {Element::f16, Element::bf16, Element::f32, Element::f64}) {
    const auto passes = [type](double got, double want, double allowed) {
      return matches(type, encode(type, got), encode(type, want), allowed);
    };
    CHECK(passes(1.25, 1, 0.25));
    CHECK_FALSE(passes(1.5, 1, 0.25));
    CHECK(passes(-0.0, 0, 0));
    CHECK(passes(nan, nan, 0));
    CHECK(passes(inf, inf, nan));
    CHECK_FALSE(passes(nan, 1, inf));
    CHECK_FALSE(passes(1, nan, inf));
    CHECK_FALSE(passes(inf, 1, inf));
    CHECK_FALSE(passes(-inf, inf, inf));
    CHECK_FALSE(passes(2, 1, nan));
    for (std::size_t buffer = 0; buffer < 70; ++buffer) {
      CHECK(std::isnan(decode(type, poison_of(type, buffer))));
    }
  }
}

TEST_CASE("the poison of FP8 and bool is no value that a kernel gives") {
  for (const Element type : {Element::e4m3, Element::e5m2}) {
    CHECK(std::isnan(decode(type, poison_of(type, 3))));
    CHECK(encode(type, std::nan("")) != poison_of(type, 3));
    CHECK(decode(type, encode(type, -1.5)) == -1.5);
  }
  CHECK(encode(Element::boolean, 0.25) == 1);
  CHECK(poison_of(Element::boolean, 63) > 1);
}

TEST_CASE("close allows a step of rounding, and no TF32 in FP32") {
  const auto passes = [](Element type, Bits got, double want, double typical) {
    return is_right(type, got, encode(type, want), poison_of(type, 0),
                    resolved(kernelgate::close, type, typical), 0);
  };
  for (const Element type :
       {Element::e4m3, Element::e5m2, Element::f16, Element::bf16, Element::f32, Element::f64}) {
    CHECK(passes(type, encode(type, 1) + 1, 1, 1));
    CHECK_FALSE(passes(type, 0, 1, 1));
  }
  CHECK_FALSE(passes(Element::f32, encode(Element::f32, 1 + 0x1p-12), 1, 1));
  // As in a softmax over a large vocabulary.
  CHECK_FALSE(passes(Element::f32, encode(Element::f32, 2.1e-5), 2e-5, 2e-5));
  // A sum that cancels keeps the rounding of its terms.
  CHECK(passes(Element::f32, encode(Element::f32, 1e-6), 0, 1));
  CHECK_FALSE(passes(Element::i32, 4, 3, 100));
}

TEST_CASE("integers too large for a double are compared exactly") {
  constexpr Bits large = Bits{1} << 60;
  CHECK(matches(Element::u64, large, large, 0));
  CHECK_FALSE(matches(Element::u64, large + 1, large, 0));
  CHECK(matches(Element::i8, encode(Element::i8, -3), encode(Element::i8, -2), 1));
}

TEST_CASE("random values fill their range and follow the seed") {
  int negative = 0;
  for (int i = 0; i < 1000; ++i) {
    const double value = random_at(1, i);
    REQUIRE((value >= -1 && value < 1));
    REQUIRE(value != random_at(2, i));
    REQUIRE(default_value(Element::u8, value) >= 0);
    negative += value < 0 ? 1 : 0;
  }
  CHECK((negative > 450 && negative < 550));
}
