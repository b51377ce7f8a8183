// The comparator, which the worker shares between host and device.
#include <array>
#include <limits>
#include <set>

#include <catch2/catch_test_macros.hpp>

#include "worker/limit.hpp"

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
                    limits_of(kernelgate::close, type, {typical, want}).each, 0);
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

TEST_CASE("an element that cancels is allowed the rounding of its terms, and no other is") {
  const std::array<double, 2> movement{4 * 1e6, 4 * 1.0};  // four probes, of 1000 and of 1
  Limit limit = limits_of(kernelgate::close, Element::f32, {.typical = 1}).each;
  CHECK(limit.allowed(0, 0) < 1e-4);
  limit.movement = movement.data();
  limit.probes = 4;
  CHECK(limit.allowed(0, 0) > 1e-2);
  CHECK(limit.allowed(1, 1) < 1e-4);
}

TEST_CASE("many errors must be smaller in the mean than one may be") {
  for (const Element type : {Element::f16, Element::bf16, Element::f32, Element::f64}) {
    const Limits many = limits_of(kernelgate::close, type, {1, 1, 1'000'000});
    CHECK(2 * many.rms.allowed(1, 0) < many.each.allowed(1, 0));
    CHECK(limits_of(kernelgate::close, type, {1, 1, 1}).rms.allowed(1, 0) >
          4 * many.rms.allowed(1, 0));
  }
}

TEST_CASE("a relative tolerance alone spares elements near zero, and no others") {
  const auto allowed = [](Tolerance tolerance, Element type, double want) {
    return limits_of(tolerance, type, {.typical = 2}).each.allowed(want, 0);
  };
  CHECK(allowed({.relative = 0.25}, Element::f32, 1e-9) == 0.5);
  CHECK(allowed({.relative = 0.25}, Element::f32, 8) == 2);
  CHECK(allowed({.relative = 0.25, .absolute = 1e-3}, Element::f32, 0) == 1e-3);
  CHECK(allowed({.relative = 0.25}, Element::i32, 0) == 0);
  CHECK(allowed({}, Element::f32, 1) == 0);
}

TEST_CASE("a large poison is a finite number of its sign in every type") {
  for (const Element type : {Element::f16, Element::bf16, Element::f32, Element::f64}) {
    const double positive = decode(type, repeated(LargePoison::positive, size_of(type)));
    const double negative = decode(type, repeated(LargePoison::negative, size_of(type)));
    CHECK((std::isfinite(positive) && positive > 6e4));
    CHECK((std::isfinite(negative) && negative < -6e4));
  }
}

TEST_CASE("a byte takes all its values") {
  for (const Element type : {Element::i8, Element::u8}) {
    std::set<Bits> seen;
    for (int i = 0; i < 10'000; ++i)
      seen.insert(encode(type, default_value(type, random_at(1, i))));
    CHECK(seen.size() == 256);
  }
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
