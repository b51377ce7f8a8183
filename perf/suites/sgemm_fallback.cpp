// `auto` on data that lies outside the range of FP16, where a tensor-core rung may need CUDA cores.
#include <array>
#include <cmath>
#include <random>

#include <kernelgate/kernels.hpp>
#include <kernelgate/sgemm.hpp>

#include "sgemm_shapes.hpp"

namespace {

namespace kg = kernelgate;

using kg::Index;

// The host computes these values for every placement, so they are made to be cheap.
double peaked(Index, Index, double random) {
  return random < 0.89 ? 0 : std::exp(1000 * (random - 1));  // FP32 has nothing smaller
}

double heavy_tailed(Index, Index, double random) {
  static const auto factors = [] {
    std::mt19937_64 engine(1);
    const kg::Fill exponent = kg::normal(0, 4);
    std::array<float, 65536> drawn{};
    for (float& factor : drawn) {
      factor = static_cast<float>(
          std::exp(exponent(0, 0, static_cast<double>(engine() >> 11) * 0x1p-52 - 1)));
    }
    return drawn;
  }();
  // Its low digits are a second random number.
  return random * factors[static_cast<std::size_t>((random + 1) * 0x1p40) % factors.size()];
}

// Between points that lie evenly on a line.
double gaussian_kernel(Index row, Index col, double) {
  const double distance = static_cast<double>(row - col) / 64;
  return std::abs(distance) > 11 ? 0 : std::exp(-distance * distance);
}

// From 2^-limit to 2^limit.
double scale_at(Index k, int limit) {
  return static_cast<double>(Index{1} << (k * 37 % (2 * limit + 1))) /
         static_cast<double>(Index{1} << limit);
}

struct FallbackData {
  const char* name;
  bool gated;  // each adds half a second to the gate
  kg::Fill a;
  kg::Fill b;
};

// Every product is of order 1, so the smallest values of a line count as much as its largest.
FallbackData scaled(const char* name, bool gated, int limit) {
  return {name, gated, [=](Index, Index col, double r) { return r * scale_at(col, limit); },
          [=](Index row, Index, double r) { return r / scale_at(row, limit); }};
}

void add_fallbacks(kg::Kernel& k) {
  const FallbackData kinds[]{
      {"peaked/", true, peaked},
      {"infinite/", true, [](Index, Index col, double r) { return col == 0 ? HUGE_VAL : r; }},
      {"heavy_tailed/", true, heavy_tailed, heavy_tailed},
      {"gaussian_kernel/", true, gaussian_kernel, gaussian_kernel},
      scaled("scaled_along_k/", true, 30),
      // So few values are lost that only a trial of some sums predicts it.
      scaled("mildly_scaled/", false, 12),
  };
  k.source("kernels/gemm/detail/emulation/fallback.cuh");
  for (const FallbackData& data : kinds) {
    kg::SgemmOptions options{
        .workspace = kg::kernels::sgemm_auto_workspace,
        .timed = {},
        .swept = {kg::suites::cube(1024), {2045, 2043, 2049}, kg::suites::cube(4096)},
        .timed_a = data.a,
        .tested = false,
        .prefix = data.name,
        .timed_b = data.b};
    auto& shapes = data.gated ? options.timed : options.swept;
    shapes.insert(shapes.begin(), kg::suites::cube(2048));
    kg::sgemm(kg::kernels::sgemm_auto, options)(k);
  }
}

const kg::Register fallbacks{"sgemm_fallback", add_fallbacks};

}  // namespace
