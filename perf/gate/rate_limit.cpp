#include "gate/rate_limit.hpp"

#include <fmt/format.h>

#include "gate/estimate.hpp"

namespace kernelgate::gate {
namespace {

// In peaks of the CUDA cores, what tensor cores reach in their narrowest type: 30 in an H100's FP8,
// and over 200 in the sparse FP4 of compute capabilities 10 and 11.
// FP32's accuracy takes them at least three products in a type twice as wide.
double most_arithmetic(const CaseResult& c, const Device& device) {
  const bool has_fp4 = device.arch.starts_with("sm_10") || device.arch.starts_with("sm_11");
  return (has_fp4 ? 256.0 : 32.0) / (c.full_precision ? 4 : 1);
}

// In peaks of the DRAM. Up to an L2's worth of the bytes may never reach the DRAM: an RTX 4060
// copies 8 MiB at 1.7 times its peak.
double most_bandwidth(const CaseResult& c, const Device& device) {
  constexpr double from_the_sms_own_caches = 32;
  constexpr double from_the_l2 = 8;
  constexpr double overclocked = 1.5;
  constexpr double large_l2_bytes = 96 << 20;
  if (c.bound != Bound::memory) return from_the_sms_own_caches;
  const double bytes = c.bytes.value_or(0);
  const double past_l2 = bytes - device.l2_bytes.value_or(large_l2_bytes);
  return overclocked * bytes / std::max(past_l2, bytes / from_the_l2);
}

}  // namespace

void refuse_impossible_rates(Run& run) {
  for (CaseResult& c : run.cases) {
    const auto figures = estimated_figures(c, run.device);
    if (!figures || !figures->percent_of_peak) continue;
    const double peaks = *figures->percent_of_peak / 100;
    if (peaks <= (c.flops ? most_arithmetic(c, run.device) : most_bandwidth(c, run.device)))
      continue;
    c.status = Status::wrong;
    c.message = fmt::format(
        "{} {} is {:.1f} times the card's peak, which is impossible: it skips work, or declares "
        "too many {}",
        four_digits(figures->figure), c.flops ? "GFLOPS" : "GB/s", peaks,
        c.flops ? "flops" : "bytes");
  }
}

}  // namespace kernelgate::gate
