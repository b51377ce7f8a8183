#include "hardware_info.hpp"

#include <cuda_runtime_api.h>

#include <map>
#include <mutex>

#include "launchers.hpp"

namespace kernelgate::kernels {
namespace {

HardwareInfo describe(int device, const cudaDeviceProp& properties) {
  const auto attribute = [&](cudaDeviceAttr which) {
    int value = 0;
    cudaDeviceGetAttribute(&value, which, device);
    return value;
  };
  const cudaFuncAttributes code = hopper_split_attributes();
  return {.name = properties.name,
          .capability =
              code.ptxVersion < 80 ? code.ptxVersion : 10 * properties.major + properties.minor,
          .multiprocessors = properties.multiProcessorCount,
          .shared_bytes = static_cast<int>(properties.sharedMemPerMultiprocessor),
          .l2_bytes = static_cast<double>(properties.l2CacheSize),
          .cycles_per_us = attribute(cudaDevAttrClockRate) / 1e3,
          .dram_bytes_per_us =
              attribute(cudaDevAttrMemoryClockRate) / 1e3 * properties.memoryBusWidth / 4,
          // Compiled for anything but sm_90a, that kernel is empty and has no barriers.
          .is_hopper = code.sharedSizeBytes != 0};
}

}  // namespace

const HardwareInfo& current_hardware() {
  static const HardwareInfo none;
  static std::mutex guard;
  static std::map<int, HardwareInfo> cards;
  int device = 0;
  if (cudaGetDevice(&device) != cudaSuccess) return none;
  const std::lock_guard lock(guard);
  if (const auto known = cards.find(device); known != cards.end()) return known->second;
  cudaDeviceProp properties{};
  if (cudaGetDeviceProperties(&properties, device) != cudaSuccess) return none;
  HardwareInfo card = describe(device, properties);
  // Its code could not be loaded, as on a full card. The next call asks again.
  if (card.capability == 0) return none;
  return cards[device] = std::move(card);
}

}  // namespace kernelgate::kernels
