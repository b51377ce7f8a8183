// Asynchronous tensor-core products by a warpgroup of 128 threads. sm_90a only.
#pragma once

#include <cstdint>

namespace kernelgate::ptx {

// A thread's share of 64 x 128 sums: one fragment of mma.sync's layout for each 8 columns.
using WarpgroupSums = float[16][4];

// An operand in shared memory: 128-byte swizzled lines along k, from a multiple of 1024 bytes.
// Adding 1 moves it 16 bytes along the lines.
__device__ inline std::uint64_t operand_descriptor(std::uint32_t address) {
  constexpr std::uint64_t unused_stride = std::uint64_t{1} << 16;
  constexpr std::uint64_t eight_lines = std::uint64_t{1024 / 16} << 32;
  constexpr std::uint64_t swizzle_128 = std::uint64_t{1} << 62;
  return (address & 0x3FFFF) / 16 | unused_stride | eight_lines | swizzle_128;
}

// d = a b, plus d where `add`, for a 64 x 16 `a` and a 16 x 128 `b` in FP16.
__device__ inline void wgmma_64x128x16(WarpgroupSums& d, std::uint64_t a, std::uint64_t b,
                                       bool add) {
#define KERNELGATE_1(i) "+f"(d[i][0]), "+f"(d[i][1]), "+f"(d[i][2]), "+f"(d[i][3])
#define KERNELGATE_4(i) \
  KERNELGATE_1(i), KERNELGATE_1(i + 1), KERNELGATE_1(i + 2), KERNELGATE_1(i + 3)
  asm volatile(
      "{\n"
      ".reg .pred add;\n"
      "setp.ne.b32 add, %66, 0;\n"
      "wgmma.mma_async.sync.aligned.m64n128k16.f32.f16.f16 {"
      "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, "
      "%16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, "
      "%32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, "
      "%48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63"
      "}, %64, %65, add, 1, 1, 0, 0;\n"
      "}"
      : KERNELGATE_4(0), KERNELGATE_4(4), KERNELGATE_4(8), KERNELGATE_4(12)
      : "l"(a), "l"(b), "r"(static_cast<int>(add)));
}

// The same for a 64 x 8 `a` in registers and an 8 x N `b`, in TF32: the last 13 bits are ignored.
template <int Fragments>
__device__ inline void wgmma_tf32(float (&d)[Fragments][4], const float (&a)[4], std::uint64_t b,
                                  bool add) {
#define KERNELGATE_OPERANDS                                                           \
  "r"(__float_as_uint(a[0])), "r"(__float_as_uint(a[1])), "r"(__float_as_uint(a[2])), \
      "r"(__float_as_uint(a[3])), "l"(b), "r"(static_cast<int>(add))
  if constexpr (Fragments == 4) {
    asm volatile(
        "{\n.reg .pred add;\nsetp.ne.b32 add, %21, 0;\n"
        "wgmma.mma_async.sync.aligned.m64n32k8.f32.tf32.tf32 {"
        "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15 "
        "}, {%16, %17, %18, %19}, %20, add, 1, 1;\n}"
        : KERNELGATE_4(0)
        : KERNELGATE_OPERANDS);
  } else if constexpr (Fragments == 8) {
    asm volatile(
        "{\n.reg .pred add;\nsetp.ne.b32 add, %37, 0;\n"
        "wgmma.mma_async.sync.aligned.m64n64k8.f32.tf32.tf32 {"
        "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, "
        "%19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31 "
        "}, {%32, %33, %34, %35}, %36, add, 1, 1;\n}"
        : KERNELGATE_4(0), KERNELGATE_4(4)
        : KERNELGATE_OPERANDS);
  } else {
    asm volatile(
        "{\n.reg .pred add;\nsetp.ne.b32 add, %69, 0;\n"
        "wgmma.mma_async.sync.aligned.m64n128k8.f32.tf32.tf32 {"
        "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, "
        "%19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, %32, %33, %34, %35, "
        "%36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, %48, %49, %50, %51, %52, "
        "%53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63 "
        "}, {%64, %65, %66, %67}, %68, add, 1, 1;\n}"
        : KERNELGATE_4(0), KERNELGATE_4(4), KERNELGATE_4(8), KERNELGATE_4(12)
        : KERNELGATE_OPERANDS);
  }
#undef KERNELGATE_OPERANDS
#undef KERNELGATE_4
#undef KERNELGATE_1
}

// Before the first product, and after the thread itself has touched the sums.
__device__ inline void wgmma_fence() { asm volatile("wgmma.fence.sync.aligned;" ::: "memory"); }

__device__ inline void wgmma_commit() {
  asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
}

// Until at most `Pending` committed groups are in flight.
template <int Pending>
__device__ inline void wgmma_wait() {
  asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(Pending) : "memory");
}

// Keeps the compiler from moving a use of the sums across a wait.
template <int Fragments>
__device__ inline void fence_registers(float (&sums)[Fragments][4]) {
#pragma unroll
  for (auto& fragment : sums) {
#pragma unroll
    for (float& sum : fragment) asm volatile("" : "+f"(sum)::"memory");
  }
}

// Moves registers between the warpgroups of a block.
template <int Registers>
__device__ inline void shrink_registers_to() {
  asm volatile("setmaxnreg.dec.sync.aligned.u32 %0;" ::"n"(Registers));
}

template <int Registers>
__device__ inline void grow_registers_to() {
  asm volatile("setmaxnreg.inc.sync.aligned.u32 %0;" ::"n"(Registers));
}

}  // namespace kernelgate::ptx
