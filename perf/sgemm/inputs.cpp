#include "inputs.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "worker/values.hpp"

namespace kernelgate::gemm::inputs {
namespace {

using For = Inputs::For;

const double infinity = std::numeric_limits<double>::infinity();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

Fill times(double factor) {
  return [=](Index, Index, double random) { return factor * random; };
}

// From -limit to limit, in an order that no tile size shares.
int scattered(Index i, int limit) { return static_cast<int>(i * 37 % (2 * limit + 1)) - limit; }

}  // namespace

Inputs integers(Index products, double largest_sum) {
  // Room for 8 standard deviations of the sum, under an alpha of 2.
  const double variance = largest_sum / 16 / std::sqrt(static_cast<double>(products));
  // Below 1, a value is 1 or -1 with a chance of `variance`, and otherwise 0.
  const double reach =
      variance < 0.5 ? 0.5 / (1 - variance) : std::min(4.0, std::sqrt(2 * variance));
  const Fill whole = worker::Distribution{worker::Distribution::Kind::rounded, -reach, 2 * reach};
  return {.name = "integers", .a = whole, .b = whole, .c = whole, .exact = true};
}

Inputs positive() {
  const Fill fill = worker::Distribution{worker::Distribution::Kind::uniform, 0, 1};
  return {.name = "positive", .a = fill, .b = fill, .c = fill};
}

Inputs sparse() {
  const Fill a = [](Index row, Index col, double random) {
    return col / 509 < 8 && col % 509 == row % 509 ? random : 0.0;
  };
  return {.name = "sparse", .a = a, .most_products = 8};
}

Inputs unread_nan() {
  const Fill fill = [](Index, Index, double) { return not_a_number; };
  return {.name = "nan_in_ab", .a = fill, .b = fill};
}

Inputs infinity_in_a() {
  return {.name = "inf_in_a",
          .a = [](Index row, Index col, double r) { return row == 1 && col == 2 ? infinity : r; },
          .b = [](Index, Index, double) { return 1.0; }};
}

Inputs nan_and_infinities() {
  const Fill a = [](Index row, Index col, double random) {
    if (row == 3 && col == 5) return not_a_number;
    return row == 70 && col == 0 ? -infinity : random;
  };
  const Fill b = [](Index row, Index col, double random) {
    if (row == 0 && col == 9) return 0.0;
    return row == 33 && col == 66 ? infinity : random;
  };
  return {.name = "nan_and_inf", .a = a, .b = b};
}

Inputs small_after_large() {
  const auto factor = [](Index k, double random) {
    return k == 0 ? 1 : (1.35 + random / 20) / 256;
  };
  return {.name = "small_after_large",
          .a = [=](Index, Index col, double random) { return factor(col, random); },
          .b = [=](Index row, Index, double random) { return factor(row, random); },
          .only = For::fp16_summed_in_fp32};
}

Inputs huge_times_tiny() {
  return {.name = "1e30_by_1e-30", .a = times(1e30), .b = times(1e-30), .only = For::fp32_range};
}

Inputs huge_results() {
  return {.name = "1e5_by_1e30", .a = times(1e5), .b = times(1e30), .only = For::fp32_range};
}

Inputs scaled_lines() {
  return {.name = "scaled_rows",
          .a = [](Index row, Index, double r) { return std::ldexp(r, scattered(row, 55)); },
          .b = [](Index, Index col, double r) { return std::ldexp(r, scattered(col, 55)); },
          .only = For::fp32_range};
}

// Every product is of order 1, so the smallest values of a row count as much as its largest.
Inputs spread_in_lines() {
  return {.name = "spread_in_rows",
          .a = [](Index, Index col, double r) { return std::ldexp(r, scattered(col, 90)); },
          .b = [](Index row, Index, double r) { return std::ldexp(r, -scattered(row, 90)); },
          .only = For::fp32_range};
}

// A row's one large value meets a zero. Its others are smaller by up to 2^60, from row to row.
Inputs only_small_terms() {
  const Fill a = [](Index row, Index col, double random) {
    return col == 0 ? 1.0 : std::ldexp(random, -static_cast<int>(row / 4 % 61));
  };
  const Fill b = [](Index row, Index, double random) { return row == 0 ? 0.0 : random; };
  return {.name = "only_small_terms", .a = a, .b = b, .only = For::fp32_range};
}

// Like a peaked softmax: one term is nearly all of a sum, which is small wherever its B is.
Inputs peaked_rows() {
  const Fill a = [](Index row, Index col, double random) {
    return col == row % 199 ? 1.0 : std::ldexp(random, -42);
  };
  const Fill b = [](Index row, Index col, double random) {
    return (row * 7 + col * 13) % 211 == 0 ? 0.0 : random;
  };
  return {.name = "peaked_rows", .a = a, .b = b, .only = For::fp32_range};
}

Inputs subnormal_inputs() {
  return {.name = "subnormal_a", .a = times(1e-40), .b = times(1e20), .only = For::fp32_subnormals};
}

Inputs subnormal_results() {
  return {
      .name = "subnormal_c", .a = times(1e-20), .b = times(1e-21), .only = For::fp32_subnormals};
}

}  // namespace kernelgate::gemm::inputs
