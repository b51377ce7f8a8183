// Makes two kernelgates on one GPU take turns, whoever runs them.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace kernelgate::supervise {

// Holds a card's UUID in a child of the lock's holder, which would otherwise wait for its parent.
inline constexpr const char* lock_held_variable = "KERNELGATE_LOCK_HELD";

// The system releases it when its holder dies. Its file is in KERNELGATE_LOCK_DIR, or else in a
// folder that all users share.
class GpuLock {
 public:
  // Blocks until the card is free, calling `on_wait` first if it is not.
  GpuLock(const std::string& uuid, const std::function<void()>& on_wait);
  ~GpuLock();
  GpuLock(const GpuLock&) = delete;
  GpuLock& operator=(const GpuLock&) = delete;

 private:
  std::intptr_t handle_ = -1;
};

}  // namespace kernelgate::supervise
