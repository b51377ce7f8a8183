// Loads that tell the caches what comes next.
#pragma once

namespace kernelgate::ptx {

// For read-only data. It leaves L1 to the data that is read again, and brings the whole line into
// L2.
__device__ inline float4 load_once(const float4* source) {
#if __CUDA_ARCH__ >= 800
  float4 quad;
  asm volatile("ld.global.nc.L1::no_allocate.L2::128B.v4.f32 {%0, %1, %2, %3}, [%4];"
               : "=f"(quad.x), "=f"(quad.y), "=f"(quad.z), "=f"(quad.w)
               : "l"(source));
  return quad;
#else
  return *source;
#endif
}

// Also brings the `Bytes` around it into L2, which DRAM gives faster than sector by sector.
template <int Bytes = 256>
__device__ float load_with_neighbours(const float* source) {
#if __CUDA_ARCH__ >= 800
  float value;
  asm volatile("ld.global.L2::%2B.f32 %0, [%1];" : "=f"(value) : "l"(source), "n"(Bytes));
  return value;
#else
  return *source;
#endif
}

__device__ inline void prefetch_to_l1(const void* source) {
  asm volatile("prefetch.global.L1 [%0];" ::"l"(source));
}

}  // namespace kernelgate::ptx
