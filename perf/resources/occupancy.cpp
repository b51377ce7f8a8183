// The arithmetic of CUDA's occupancy calculator, which tests/resources holds to cuda_occupancy.h.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "resources/resources.hpp"

namespace kernelgate::resources {
namespace {

struct SmLimits {
  std::string_view arch;
  int warps;
  int blocks;
  int shared_kib;
  int barriers;  // 0 where they never limit
  int reserved_shared = 1024;
  int shared_granule = 128;
};

constexpr SmLimits sm_limits[] = {
    {"sm_75", 32, 16, 64, 0, 0, 256}, {"sm_80", 64, 32, 164, 0},   {"sm_86", 48, 16, 100, 0},
    {"sm_87", 48, 16, 164, 0},        {"sm_89", 48, 24, 100, 0},   {"sm_90", 64, 32, 228, 64},
    {"sm_100", 64, 32, 228, 64},      {"sm_103", 64, 32, 228, 64}, {"sm_120", 48, 24, 100, 24},
    {"sm_121", 48, 24, 100, 24},
};

// A warp takes its registers from one of an SM's four partitions.
constexpr int sm_partitions = 4;
constexpr int partition_registers = 16384;
constexpr int register_granule = 256;
constexpr int warp_threads = 32;

std::int64_t whole_granules(std::int64_t amount, int granule) {
  return (amount + granule - 1) / granule * granule;
}

}  // namespace

double occupancy_percent(std::string_view arch, const KernelResources& kernel, int barriers) {
  const auto* sm = std::ranges::find(sm_limits, arch, &SmLimits::arch);
  if (sm == std::end(sm_limits)) {
    throw io::Error(fmt::format("the resource gate does not know the limits of {}", arch));
  }
  const auto warps =
      whole_granules(kernel.threads.value_or(assumed_threads), warp_threads) / warp_threads;
  const auto registers =
      whole_granules(std::int64_t{kernel.registers} * warp_threads, register_granule);
  const auto shared =
      whole_granules(std::int64_t{kernel.shared} + sm->reserved_shared, sm->shared_granule);

  auto blocks = std::min<std::int64_t>(sm->blocks, sm->warps / warps);
  if (registers > 0)
    blocks = std::min(blocks, partition_registers / registers * sm_partitions / warps);
  if (shared > 0) blocks = std::min(blocks, std::int64_t{sm->shared_kib} * 1024 / shared);
  if (barriers > 0 && sm->barriers > 0)
    blocks = std::min<std::int64_t>(blocks, sm->barriers / barriers);
  return std::round(1000.0 * static_cast<double>(blocks * warps) / sm->warps) / 10;
}

}  // namespace kernelgate::resources
