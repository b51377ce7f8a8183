// The barriers of a ring of stages in shared memory, which a producer fills and consumers empty.
#pragma once

#include "../../ptx/tma.cuh"

namespace kernelgate::kernels {

template <int Stages>
struct Ring {
  ptx::Barrier full[Stages];
  ptx::Barrier empty[Stages];

  // For one thread. A barrier of the whole block must follow.
  __device__ void init(int arrivals_to_fill, int arrivals_to_empty) {
#pragma unroll
    for (int stage = 0; stage < Stages; ++stage) {
      ptx::barrier_init(full[stage], arrivals_to_fill);
      ptx::barrier_init(empty[stage], arrivals_to_empty);
    }
  }
};

template <int Stages>
struct PipelineState {
  int stage = 0;
  int parity = 0;

  __device__ void advance() {
    if (++stage < Stages) return;
    stage = 0;
    parity ^= 1;
  }
};

}  // namespace kernelgate::kernels
