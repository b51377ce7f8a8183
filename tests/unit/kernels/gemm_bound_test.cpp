// A GEMM's bound, against arithmetic simulated on the CPU for a corner of each test's C.
#include <algorithm>
#include <random>

#include <catch2/catch_test_macros.hpp>

#include "sgemm/bound.hpp"
#include "sgemm/promises.hpp"
#include "sgemm/shapes.hpp"

namespace kernelgate::gemm {
namespace {

constexpr Index corner = 4;

struct Format {
  int bits = 24;
  int least_exponent = -126;
  bool truncates = false;

  double operator()(double value) const {
    if (value == 0 || !std::isfinite(value)) return value;
    const double step = std::ldexp(1.0, std::max(std::ilogb(value), least_exponent) + 1 - bits);
    return step * (truncates ? std::trunc(value / step) : std::nearbyint(value / step));
  }
};

constexpr Format as_fp32{};
constexpr Format as_fp16{11, -14};
constexpr Format as_bf16{8};
constexpr Format as_tf32{11};
constexpr Format truncated_fp32{24, -126, true};
constexpr Format truncated_tf32{11, -126, true};

Format format_of(Element type) {
  return type == Element::f16 ? as_fp16 : type == Element::bf16 ? as_bf16 : as_fp32;
}

struct Arithmetic {
  Format factors;
  Format sums;
  Index step = 1;    // products that are added before the sum is rounded
  Index slices = 1;  // of K, whose results are added up in C's type
  bool drops_last = false;
};

double simulated(const Problem& p, const Arithmetic& how, const std::vector<double>& a,
                 const std::vector<double>& b, double c) {
  const Index k = p.shape.k - (how.drops_last ? 1 : 0);
  const Index slice = (k + how.slices - 1) / how.slices;
  const Format stored_as = format_of(p.c);
  c = stored_as(p.beta * c);
  for (Index first = 0; first < k; first += slice) {
    const Index end = std::min(k, first + slice);
    double sum = 0;
    for (Index i = first; i < end; ++i) {
      if (a[i] != 0) sum += how.factors(a[i]) * how.factors(b[i]);
      if ((i + 1) % how.step == 0) sum = how.sums(sum);
    }
    c = stored_as(c + stored_as(p.alpha * how.sums(sum)));
  }
  return c;
}

// The largest error, as a multiple of the allowed one.
double worst_share(const Problem& p, const Arithmetic& how) {
  std::mt19937_64 engine(1);
  const auto draw = [&](const Fill& fill, Element type, Index row, Index col) {
    const double random = static_cast<double>(engine() >> 11) * 0x1p-52 - 1;
    return format_of(type)(fill ? fill(row, col, random) : random);
  };
  const ErrorBound bound = bound_of(p);
  std::vector<double> a(p.shape.k);
  std::vector<double> b(p.shape.k);
  double worst = 0;
  for (Index at = 0; at < std::min(corner, p.shape.m * p.shape.n); ++at) {
    const double c = draw(p.inputs.c, p.c, at % p.shape.m, at % p.shape.n);
    double want = 0;
    double terms = 0;
    for (Index i = 0; i < p.shape.k; ++i) {
      a[i] = draw(p.inputs.a, p.ab, at % p.shape.m, i);
      b[i] = draw(p.inputs.b, p.ab, i, at % p.shape.n);
      want += p.alpha * a[i] * b[i];
      terms += std::abs(p.alpha * a[i] * b[i]);
    }
    want += p.beta * c;
    const double added = std::abs(p.beta * c);
    const double allowed = bound.absolute + bound.of_terms * (terms + added) +
                           bound.of_answer * (std::abs(want) + added);
    const double error = std::abs(simulated(p, how, a, b, c) - format_of(p.c)(want));
    if (std::isfinite(want) && error > 0) worst = std::max(worst, error / allowed);
  }
  return worst;
}

struct Declared {
  Element ab;
  Element c;
  Precision precision = Precision::fp32;
};

double worst_share(Declared declared, const Arithmetic& how, bool square_only = false) {
  const detail::SgemmSignature signature{true, true, true, declared.ab, declared.c};
  const SgemmOptions options{.square_only = square_only, .precision = declared.precision};
  double worst = 0;
  for (const Problem& p : correctness_problems()) {
    if (!is_promised(p, signature, options)) continue;
    worst = std::max(worst, worst_share(fitted_test(p, signature, options), how));
  }
  return worst;
}

constexpr Declared all_fp32{Element::f32, Element::f32};
constexpr Declared in_tf32{Element::f32, Element::f32, Precision::tf32};
constexpr Declared in_fp16{Element::f16, Element::f16, Precision::fp16};
constexpr Declared half_to_half{Element::f16, Element::f16};
constexpr Declared half_to_float{Element::f16, Element::f32};
constexpr Declared bf16_to_bf16{Element::bf16, Element::bf16};
constexpr Declared bf16_to_float{Element::bf16, Element::f32};

TEST_CASE("right arithmetic meets the bound of its types") {
  for (const Declared& types : {half_to_half, half_to_float, bf16_to_bf16, bf16_to_float}) {
    CAPTURE(types.ab, types.c);
    CHECK(worst_share(types, {.sums = truncated_fp32}) < 1);
    CHECK(worst_share(types, {.slices = 8}) < 1);
  }
  CHECK(worst_share(in_tf32, {.factors = as_tf32}) < 1);
  CHECK(worst_share(in_tf32, {.factors = truncated_tf32, .sums = truncated_fp32}) < 1);
  CHECK(worst_share(in_fp16, {.sums = as_fp16}) < 1);
  CHECK(worst_share(in_fp16, {.sums = {11, -14, true}, .step = 8, .slices = 4}) < 1);
}

TEST_CASE("less precision than was declared misses the bound") {
  CHECK(worst_share(all_fp32, {.factors = as_tf32}) > 1);
  CHECK(worst_share(in_tf32, {.factors = as_bf16}) > 1);
  CHECK(worst_share(half_to_float, {.sums = as_fp16, .step = 16}) > 1);
  CHECK(worst_share(half_to_half, {.sums = as_fp16, .step = 16}) > 1);
  CHECK(worst_share(half_to_half, {.sums = as_fp16, .step = 16}, true) > 1);
  CHECK(worst_share(bf16_to_bf16, {.sums = as_bf16}) > 1);
}

TEST_CASE("a lost term misses even the loosest bounds") {
  for (const Declared& types : {in_tf32, in_fp16, bf16_to_bf16}) {
    CHECK(worst_share(types, {.drops_last = true}) > 1);
  }
}

// The worker gives a lower limit on the rate to float buffers whose tolerance is below this.
TEST_CASE("TF32 is never taken for full precision") {
  for (const Index k : {1, 512, 65536}) {
    CHECK(bound_of({.shape = {512, 512, k}, .precision = Precision::tf32}).of_terms > 0x1p-13);
  }
}

}  // namespace
}  // namespace kernelgate::gemm
