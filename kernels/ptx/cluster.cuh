// Blocks that run side by side, and can reach each other's shared memory. sm_90.
#pragma once

#include "tma.cuh"

namespace kernelgate::ptx {

__device__ inline unsigned cluster_size() {
  unsigned blocks;
  asm("mov.u32 %0, %%cluster_nctarank;" : "=r"(blocks));
  return blocks;
}

__device__ inline void sync_cluster() {
  asm volatile("barrier.cluster.arrive.relaxed;\nbarrier.cluster.wait;" ::: "memory");
}

// Before `sync_cluster`, it makes new barriers visible to the other blocks.
__device__ inline void publish_barriers() {
  asm volatile("fence.mbarrier_init.release.cluster;" ::: "memory");
}

// At the same barrier of the cluster's block number `block`.
__device__ inline void barrier_arrive_in(unsigned block, Barrier& barrier) {
  asm volatile(
      "{\n"
      ".reg .b32 theirs;\n"
      "mapa.shared::cluster.u32 theirs, %0, %1;\n"
      "mbarrier.arrive.shared::cluster.b64 _, [theirs];\n"
      "}" ::"r"(shared_address(&barrier)),
      "r"(block)
      : "memory");
}

// `bulk_copy` to the same place in both blocks of a pair, for one read from L2.
__device__ inline void bulk_copy_to_pair(std::uint32_t target, const void* source, int bytes,
                                         Barrier& done) {
  asm volatile(
      "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster "
      "[%0], [%1], %2, [%3], %4;" ::"r"(target),
      "l"(source), "r"(bytes), "r"(shared_address(&done)), "h"(std::uint16_t{0b11})
      : "memory");
}

}  // namespace kernelgate::ptx
