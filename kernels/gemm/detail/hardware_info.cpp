#include "hardware_info.hpp"

#include <cuda_runtime_api.h>

#include <map>
#include <mutex>

namespace kernelgate::kernels {

const HardwareInfo& current_hardware() {
  static const HardwareInfo none;
  static std::mutex guard;
  static std::map<int, HardwareInfo> cards;
  int device = 0;
  if (cudaGetDevice(&device) != cudaSuccess) return none;
  const std::lock_guard lock(guard);
  if (!cards.contains(device)) {
    cudaDeviceProp properties{};
    if (cudaGetDeviceProperties(&properties, device) != cudaSuccess) return none;
    cards[device] = {properties.name, 10 * properties.major + properties.minor,
                     properties.multiProcessorCount,
                     static_cast<int>(properties.sharedMemPerMultiprocessor)};
  }
  return cards[device];
}

}  // namespace kernelgate::kernels
