// What CUPTI shows of a launch.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "worker/trace/call.hpp"

namespace kernelgate::worker {

// Empty where there is one. CUPTI may be missing, or be taken by a profiler or a sanitizer.
std::string why_no_trace();

// Runs `work`, and tells `listener` of each call that any thread makes meanwhile, as it returns.
// The listener may call CUDA itself, and must not throw.
void trace_calls(const std::function<void()>& work,
                 const std::function<void(const Call&)>& listener);

struct Overrun {
  std::uintptr_t address;
  std::size_t bytes;   // that were asked for
  std::size_t offset;  // of the first byte that was written behind them
};

struct GuardedAllocations {
  std::size_t peak_bytes = 0;
  std::optional<Overrun> overrun;  // the first
};

// Runs `work`, and gives each of its cudaMalloc calls a guard band behind what it asks for. Both
// hold the word `poison`.
GuardedAllocations guard_allocations(const std::function<void()>& work, std::uint32_t poison);

struct KernelRecord {
  std::string name;  // mangled
  std::array<int, 3> grid;
  std::array<int, 3> block;
  int registers;
  int shared_bytes;
  double us;
  double occupancy;  // the share of an SM's warps that its blocks can fill
  std::string code;  // a hash of its machine code; empty where that is unknown
};

// From now on, hashes the code that the process loads.
void watch_loaded_code();

// Runs `work`, waits for the GPU, and returns the kernels in the order in which they started.
// Timings that follow in this process cannot be trusted.
std::vector<KernelRecord> trace_kernels(const std::function<void()>& work);

}  // namespace kernelgate::worker
