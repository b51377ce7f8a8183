// `auto` on data for which a split rung must redo some sums on CUDA cores, or all of them.
#include <cmath>

#include <kernelgate/kernels.hpp>
#include <kernelgate/sgemm.hpp>

#include "sgemm_shapes.hpp"

namespace {

namespace kg = kernelgate;

double heavy_tailed(kg::Index row, kg::Index col, double random) {
  static const kg::Fill exponent = kg::normal(0, 4);
  // Its low digits are a second random number.
  const double second = 2 * (1024 * random - std::floor(1024 * random)) - 1;
  return random * std::exp(exponent(row, col, second));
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
                                        .swept = {{2045, 2043, 2049}, kg::suites::cube(4096)},
                                        .timed_a = data.a,
                                        .tested = false,
                                        .prefix = data.name,
                                        .timed_b = data.b})(k);
  }
}

const kg::Register fallbacks{"sgemm_fallback", add_fallbacks};

}  // namespace
