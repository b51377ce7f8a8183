// The barriers of a ring of stages in shared memory, which a producer fills and consumers empty.
#pragma once

#include "../../ptx/tma.cuh"

namespace kernelgate::kernels {

template <int Stages>
struct Ring {
  ptx::Barrier full[Stages];
  ptx::Barrier empty[Stages];

  // A barrier of the whole block must follow.
  __device__ void init(int arrivals_to_fill, int arrivals_to_empty) {
    if (threadIdx.y != 0 || threadIdx.x >= Stages) return;
    ptx::barrier_init(full[threadIdx.x], arrivals_to_fill);
    ptx::barrier_init(empty[threadIdx.x], arrivals_to_empty);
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
