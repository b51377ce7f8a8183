// Programmatic dependent launch, which lets a kernel start before the previous one has ended.
// Before sm_90 it has ended anyway, and these do nothing.
#pragma once

namespace kernelgate::ptx {

__device__ inline void let_next_kernel_start() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.launch_dependents;");
#endif
}

// Until it has ended, and its writes are visible.
__device__ inline void wait_for_previous_kernel() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

}  // namespace kernelgate::ptx
