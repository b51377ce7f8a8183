#pragma once

#include <string>

namespace kernelgate::kernels {

// What choosing a plan needs to know about a card.
struct HardwareInfo {
  std::string name;
  int capability = 0;  // 89 for sm_89; 0 without a GPU
  int multiprocessors = 1;
  int shared_bytes = 100 * 1024;  // of an SM
};

// Each device is asked once.
const HardwareInfo& current_hardware();

}  // namespace kernelgate::kernels
