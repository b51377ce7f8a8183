// Barriers for warpgroups, each of which is the 128 threads that share a threadIdx.y.
#pragma once

namespace kernelgate::ptx {

constexpr int warpgroup = 128;

// Tells the compiler that a warp agrees on it, which keeps what follows in uniform registers.
template <class T>
__device__ T uniform(T value) {
  return __shfl_sync(~0U, value, 0);
}

// As __syncthreads, for warps that reach it from different places in the code. The other barriers
// here do not allow that.
__device__ inline void sync_roles() { asm volatile("barrier.sync 0;" ::: "memory"); }

// Barrier 0 is that of __syncthreads.
template <int Count>
__device__ inline void sync_first_warpgroups() {
  asm volatile("bar.sync 1, %0;" ::"n"(Count * warpgroup) : "memory");
}

__device__ inline void sync_warpgroup() {
  asm volatile("bar.sync %0, %1;" ::"r"(2 + threadIdx.y), "n"(warpgroup) : "memory");
}

template <int Threads>
__device__ inline bool any_at_barrier(unsigned barrier, bool vote) {
  int any;
  asm volatile(
      "{\n"
      ".reg .pred p;\n"
      "setp.ne.b32 p, %1, 0;\n"
      "bar.red.or.pred p, %2, %3, p;\n"
      "selp.b32 %0, 1, 0, p;\n"
      "}"
      : "=r"(any)
      : "r"(static_cast<int>(vote)), "r"(barrier), "n"(Threads)
      : "memory");
  return any != 0;
}

template <int Count>
__device__ inline bool any_in_first_warpgroups(bool vote) {
  return any_at_barrier<Count * warpgroup>(1, vote);
}

__device__ inline bool any_in_warpgroup(bool vote) {
  return any_at_barrier<warpgroup>(2 + threadIdx.y, vote);
}

}  // namespace kernelgate::ptx
