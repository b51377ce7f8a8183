// Programmatic dependent launch, which lets a kernel start before the previous one has ended.
// Before sm_90 it has ended anyway, and these do nothing.
#pragma once

namespace kernelgate::ptx {

__device__ inline void let_next_kernel_start() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.launch_dependents;");
#endif
}

// The next kernel's blocks take whatever places are free at that time. Beside a kernel that fills
// the card, they would crowd on a few SMs.
__device__ inline void let_next_kernel_start_if_small() {
#if __CUDA_ARCH__ >= 900
  unsigned multiprocessors = 0;
  asm("mov.u32 %0, %%nsmid;" : "=r"(multiprocessors));
  if (gridDim.x * gridDim.y <= multiprocessors) let_next_kernel_start();
#endif
}

// Until it has ended, and its writes are visible.
__device__ inline void wait_for_previous_kernel() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

}  // namespace kernelgate::ptx
