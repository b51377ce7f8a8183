#include "gate/rate_limit.hpp"

#include <fmt/format.h>

#include "gate/estimate.hpp"

namespace kernelgate::gate {
namespace {

// In peaks of the CUDA cores, what tensor cores reach in their narrowest type: 16 in an RTX 4060's
// INT4, 30 in an H100's FP8, and over 200 in the sparse FP4 of compute capabilities 10 and 11.
// FP32's accuracy takes them at least three products in a type twice as wide.
double most_arithmetic(const CaseResult& c, const Device& device) {
  double peaks = device.arch == "sm_86" || device.arch == "sm_89" ? 16 : 32;
  if (device.arch.starts_with("sm_10") || device.arch.starts_with("sm_11")) peaks = 256;
  return c.full_precision ? peaks / 4 : peaks;
}

// In peaks of the DRAM. Up to an L2's worth of the bytes may never reach the DRAM: an RTX 4060
// copies 8 MiB at 1.7 times its peak.
double most_bandwidth(const CaseResult& c, const Device& device) {
  constexpr double from_the_sms_own_caches = 32;
  constexpr double from_the_l2 = 8;
  constexpr double overclocked = 1.25;
  constexpr double large_l2_bytes = 96 << 20;
  if (c.bound != Bound::memory) return from_the_sms_own_caches;
  const double bytes = c.bytes.value_or(0);
  const double past_l2 = bytes - device.l2_bytes.value_or(large_l2_bytes);
  return overclocked * bytes / std::max(past_l2, bytes / from_the_l2);
}

}  // namespace

void mark_impossible_rates(Run& run) {
  for (CaseResult& c : run.cases) {
    const auto figures = estimated_figures(c, run.device);
    if (!figures || c.bound == Bound::host) continue;
    const auto hold = [&](std::optional<double> rate, std::optional<double> peak, double most,
                          std::string_view unit, std::string_view work) {
      if (!rate || !peak || *rate <= most * *peak) return;
      c.status = Status::wrong;
      c.message = fmt::format(
          "{} {} is {:.1f} times the card's peak, which is impossible: it skips work, or declares "
          "too many {}",
          four_digits(*rate), unit, *rate / *peak, work);
    };
    if (c.bytes)
      hold(figures->gbps, run.device.peak_gbps, most_bandwidth(c, run.device), "GB/s", "bytes");
    hold(figures->gflops, run.device.peak_gflops, most_arithmetic(c, run.device), "GFLOPS",
         "flops");
  }
}

}  // namespace kernelgate::gate
