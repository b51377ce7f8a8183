// The grid of a kernel that can split k: blocks along x, and slices of k along y.
#pragma once

#include "../../ptx/grid_dependency.cuh"
#include "common.cuh"
#include "launchers.hpp"

namespace kernelgate::kernels {

template <class Args>
__host__ __device__ void skip_k(Args& g, Index count) {
  g.a += count * rows_of_a(g).k_step;
  g.b += count * columns_of_b(g).k_step;
  g.k -= count;
}

// A kernel's argument. CUDA could tell a block most of this, but from other lines of the constant
// cache, and a cold call would wait for each in turn.
struct SlicedGrid {
  Index slice_k;
  unsigned blocks;
  unsigned slices;
  int cluster_blocks;
  bool lets_next_kernel_start;

  SlicedGrid(Index blocks, Index k, const Slicing& slicing, int multiprocessors)
      : slice_k(slicing.k),
        blocks(static_cast<unsigned>(blocks)),
        slices(static_cast<unsigned>(k == 0 ? 1 : ceil_div(k, slicing.k))),
        cluster_blocks(slicing.clustered ? static_cast<int>(slices) : 1) {
    // The next kernel's blocks take whatever places are free. Beside a grid that fills the card, or
    // beside clusters, they would crowd on a few SMs. The kernel that adds the slices is too small
    // for that to matter.
    lets_next_kernel_start = !slicing.clustered && (slices > 1 || blocks <= multiprocessors);
  }

  dim3 size() const { return {blocks, slices}; }

  // Leaves this block's slice of k, and the C that is its cluster's.
  template <bool MayCluster, class Args>
  __device__ void keep_own_slice(Args& g) const {
    skip_k(g, blockIdx.y * slice_k);
    if (!MayCluster || cluster_blocks == 1) g.c += blockIdx.y * g.m * g.ldc;
    g.k = min(slice_k, g.k);
  }

  // Returns once the block may use global memory.
  __device__ void begin() const {
    ptx::wait_for_previous_kernel();
    if (lets_next_kernel_start) ptx::let_next_kernel_start();
  }
};

}  // namespace kernelgate::kernels
