// Copies from global to shared memory that bypass the registers. sm_80 and up.
#pragma once

#include "shared.cuh"

namespace kernelgate::ptx {

// Reads `source_bytes` and fills the rest of the `Bytes` with zeros. The whole line comes
// into L2, so that DRAM need not serve it in parts where rows are unaligned.
template <int Bytes>
__device__ inline void cp_async(std::uint32_t target, const void* source,
                                int source_bytes = Bytes) {
  static_assert(Bytes == 4 || Bytes == 16);
#if __CUDA_ARCH__ >= 800
  // Only 16-byte copies can pass L1 by.
  if constexpr (Bytes == 16) {
    asm volatile("cp.async.cg.shared.global.L2::128B [%0], [%1], 16, %2;" ::"r"(target),
                 "l"(source), "r"(source_bytes));
  } else {
    asm volatile("cp.async.ca.shared.global.L2::128B [%0], [%1], 4, %2;" ::"r"(target), "l"(source),
                 "r"(source_bytes));
  }
#endif
}

__device__ inline void cp_async_commit() {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.commit_group;");
#endif
}

// Until at most `Pending` of this thread's committed groups are in flight.
template <int Pending>
__device__ inline void cp_async_wait() {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.wait_group %0;" ::"n"(Pending) : "memory");
#endif
}

}  // namespace kernelgate::ptx
