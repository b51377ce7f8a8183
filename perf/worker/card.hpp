// The GPU that a worker uses.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

namespace kernelgate::worker {

// This machine has no GPU at all, as opposed to one that fails.
struct NoGpu : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Card {
  int ordinal;
  std::string name;
  std::string arch;
  std::string uuid;
  int multiprocessors;
  std::size_t l2_bytes;
  double peak_gflops;
  double peak_gbps;
  bool has_watchdog;
  std::string runtime_version;
  std::string driver_version;
};

// Throws NoGpu where there is none.
int count_cards();

// Creates no context, so it disturbs no measurement of another kernelgate.
Card describe_card(int ordinal);

}  // namespace kernelgate::worker
