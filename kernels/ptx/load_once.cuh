// A load of read-only data that leaves L1 to the data that is read again.
#pragma once

namespace kernelgate::ptx {

__device__ inline float4 load_once(const float4* source) {
  float4 quad;
  asm volatile("ld.global.nc.L1::no_allocate.v4.f32 {%0, %1, %2, %3}, [%4];"
               : "=f"(quad.x), "=f"(quad.y), "=f"(quad.z), "=f"(quad.w)
               : "l"(source));
  return quad;
}

}  // namespace kernelgate::ptx
