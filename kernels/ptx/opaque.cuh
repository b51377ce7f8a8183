// Hides where a value came from. The compiler then cannot compute it ahead of a loop, where it
// would take a register for every unrolled step, or compute it anew from the step's number.
#pragma once

namespace kernelgate::ptx {

__device__ inline int opaque(int value) {
  asm volatile("" : "+r"(value));
  return value;
}

__device__ inline const float* opaque(const float* pointer) {
  asm volatile("" : "+l"(pointer));
  return pointer;
}

}  // namespace kernelgate::ptx
