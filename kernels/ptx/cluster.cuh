// Clusters: blocks that run together, and can read each other's shared memory. Before sm_90 each
// block is alone in its own.
#pragma once

namespace kernelgate::ptx {

#if __CUDA_ARCH__ >= 900

// Orders shared memory. A plain barrier orders global memory too, which takes 0.4 us longer.
__device__ inline void sync_cluster() {
#if CUDART_VERSION >= 12080
  asm volatile(
      "fence.release.sync_restrict::shared::cta.cluster;\n"
      "barrier.cluster.arrive.relaxed;\n"
      "barrier.cluster.wait;" ::
          : "memory");
#else
  asm volatile("barrier.cluster.arrive;\nbarrier.cluster.wait;" ::: "memory");
#endif
}

// The two halves of a barrier that orders no memory, and so costs much less.
__device__ inline void arrive_in_cluster() {
  asm volatile("barrier.cluster.arrive.relaxed;" ::: "memory");
}
__device__ inline void wait_for_cluster() { asm volatile("barrier.cluster.wait;" ::: "memory"); }

template <class T>
__device__ inline const T* in_block(const T* shared, int rank) {
  return static_cast<const T*>(__cluster_map_shared_rank(shared, rank));
}

#else

__device__ inline void sync_cluster() { __syncthreads(); }
__device__ inline void arrive_in_cluster() {}
__device__ inline void wait_for_cluster() {}

template <class T>
__device__ inline const T* in_block(const T* shared, int /*rank*/) {
  return shared;
}

#endif

}  // namespace kernelgate::ptx
