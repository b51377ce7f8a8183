#pragma once

#include <string>

namespace kernelgate::kernels {

// What choosing a plan needs to know about a card.
struct HardwareInfo {
  std::string name;
  // 89 for sm_89, or less if the kernels were compiled only for an older card. 0 without a GPU.
  int capability = 0;
  int multiprocessors = 1;
  int shared_bytes = 100 * 1024;  // of an SM
  double l2_bytes = 24 << 20;
  double cycles_per_us = 2000;
  double dram_bytes_per_us = 250e3;  // at its peak
  bool is_hopper = false;  // it has wgmma and clusters, and the kernels were compiled for them
};

// Each device is asked once.
const HardwareInfo& current_hardware();

}  // namespace kernelgate::kernels
