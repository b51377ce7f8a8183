// Addresses in shared memory, and its size for the resource gate.
#pragma once

#include <cstdint>

namespace kernelgate::ptx {

__device__ inline std::uint32_t shared_address(const void* pointer) {
  return static_cast<std::uint32_t>(__cvta_generic_to_shared(pointer));
}

// ptxas cannot know what a launch will ask for, so the resource gate reads it from this comment.
template <int Bytes>
__device__ inline void declare_dynamic_shared() {
  asm volatile("// dynamic shared bytes: %0" ::"n"(Bytes));
}

// What a launch must ask for to hold a T, with room to move it up to its alignment.
template <class T>
constexpr int dynamic_shared_bytes = sizeof(T) + alignof(T);

template <class T>
__device__ T& dynamic_shared() {
  extern __shared__ char unaligned[];
  declare_dynamic_shared<dynamic_shared_bytes<T>>();
  return *reinterpret_cast<T*>(unaligned + -shared_address(unaligned) % alignof(T));
}

}  // namespace kernelgate::ptx
