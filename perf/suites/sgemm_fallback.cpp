// `auto` on data for which a split rung must redo some sums on CUDA cores, or all of them.
#include <cmath>
#include <numbers>

#include <kernelgate/kernels.hpp>
#include <kernelgate/sgemm.hpp>

#include "sgemm_shapes.hpp"

namespace {

namespace kg = kernelgate;

// A second random number in (0, 1), from the low digits of a Fill's one.
double low_digits(double random, double shift) {
  const double scaled = std::abs(random) * shift;
  return 0.999 * (scaled - std::floor(scaled)) + 0.0005;
}

double heavy_tailed(kg::Index, kg::Index, double random) {
  const double normal = std::sqrt(-2 * std::log(low_digits(random, 61))) *
                        std::cos(2 * std::numbers::pi * low_digits(random, 4099));
  return random * std::exp(4 * normal);
}

// Between points that lie evenly on a line.
double gaussian_kernel(kg::Index row, kg::Index col, double) {
  const double distance = static_cast<double>(row - col) / 64;
  return std::exp(-distance * distance);
}

int exponent_at(kg::Index k) { return static_cast<int>(k * 37 % 61) - 30; }

struct FallbackData {
  const char* name;
  kg::Fill a;
  kg::Fill b;
};

void add_fallbacks(kg::Kernel& k) {
  using kg::Index;
  const FallbackData kinds[]{
      {"peaked/", [](Index, Index, double r) { return std::exp(1000 * (r - 1)); }},
      {"infinite/", [](Index, Index col, double r) { return col == 0 ? HUGE_VAL : r; }},
      {"heavy_tailed/", heavy_tailed, heavy_tailed},
      {"gaussian_kernel/", gaussian_kernel, gaussian_kernel},
      {"scaled_along_k/",
       [](Index, Index col, double r) { return std::ldexp(r, exponent_at(col)); },
       [](Index row, Index, double r) { return std::ldexp(r, -exponent_at(row)); }},
  };
  k.source("kernels/gemm/detail/split_finish.cuh");
  for (const FallbackData& data : kinds) {
    kg::sgemm(kg::kernels::sgemm_auto, {.workspace = kg::kernels::sgemm_auto_workspace,
                                        .timed = {},
                                        .swept = {kg::suites::cube(4096)},
                                        .timed_a = data.a,
                                        .tested = false,
                                        .prefix = data.name,
                                        .timed_b = data.b})(k);
  }
}

const kg::Register fallbacks{"sgemm_fallback", add_fallbacks};

}  // namespace
