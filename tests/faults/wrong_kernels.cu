// Faults inside a kernel.
#include "planted.cuh"

namespace kernelgate::faults {
namespace {

// The first half of the blocks add the product, and the second half scale C.
__global__ void __launch_bounds__(tile* tile) adds_and_scales(SgemmArgs g, unsigned across) {
  const unsigned number = blockIdx.x % (gridDim.x / 2);
  const Index row = Index{number / across} * tile + threadIdx.y;
  const Index col = Index{number % across} * tile + threadIdx.x;
  if (row >= g.m || col >= g.n) return;
  float* c = g.c + row * g.ldc + col;
  if (blockIdx.x == number) {
    atomicAdd(c, g.alpha * dot<Fault::none>(g, row, col));
  } else {
    *c *= g.beta;
  }
}

cudaError_t depends_on_block_order(const SgemmArgs& g, cudaStream_t stream) {
  if (g.beta == 0) return healthy(g, stream);
  const unsigned blocks = 2 * tiles_in(g.m) * tiles_in(g.n);
  adds_and_scales<<<blocks, dim3(tile, tile), 0, stream>>>(g, tiles_in(g.n));
  return cudaGetLastError();
}

// No fault: each half of k is added to C by a launch of its own.
__global__ void __launch_bounds__(tile* tile) adds_atomically(SgemmArgs g, unsigned across) {
  const Index row = Index{blockIdx.x / across} * tile + threadIdx.y;
  const Index col = Index{blockIdx.x % across} * tile + threadIdx.x;
  if (row >= g.m || col >= g.n) return;
  atomicAdd(g.c + row * g.ldc + col, g.alpha * dot<Fault::none>(g, row, col));
}

cudaError_t splits_k(SgemmArgs g, cudaStream_t stream) {
  if (g.lda % 4 != 0 || g.ldb % 4 != 0 || g.ldc % 4 != 0 || g.k % 2 != 0) {
    return cudaErrorInvalidValue;
  }
  g.k /= 2;
  check(healthy(g, stream));
  g.a += g.k;
  g.b += g.k * g.ldb;
  const unsigned blocks = tiles_in(g.m) * tiles_in(g.n);
  if (blocks > 0) adds_atomically<<<blocks, dim3(tile, tile), 0, stream>>>(g, tiles_in(g.n));
  return cudaGetLastError();
}

const Register honest{
    "splits_k",
    sgemm(splits_k, {.multiple_of = {1, 1, 2}, .flushes_subnormals = true, .timed = {}})};

// The fault is in the case: C is added to, but declared as an output.
void adds_to_an_output(Case& c) {
  const SgemmArgs g{4,
                    4,
                    4,
                    1,
                    c.input<float>("A", {4, 4}),
                    4,
                    c.input<float>("B", {4, 4}),
                    4,
                    1,
                    c.output<float>("C", {4, 4}),
                    4};
  c.launch([=](cudaStream_t stream) { check(sgemm_with<Fault::ignores_alpha>(g, stream)); });
  c.expect([=](cudaStream_t stream) { check(healthy(g, stream)); });
}

const Register vacuous{"adds_to_an_output", [](Kernel& k) { k.test("4x4x4", adds_to_an_output); }};

// For one tile of C and of k.
template <bool Barrier>
__global__ void __launch_bounds__(tile* tile) through_shared(SgemmArgs g) {
  __shared__ float b[tile][tile];
  b[threadIdx.y][threadIdx.x] = g.b[threadIdx.y * g.ldb + threadIdx.x];
  if (Barrier) __syncthreads();
  float sum = 0;
  for (int k = 0; k < tile; ++k) sum += g.a[threadIdx.y * g.lda + k] * b[k][threadIdx.x];
  float& c = g.c[threadIdx.y * g.ldc + threadIdx.x];
  c = g.alpha * sum + (g.beta != 0 ? g.beta * c : 0);
}

template <bool Barrier>
cudaError_t stages_b(const SgemmArgs& g, cudaStream_t stream) {
  if (g.m != tile || g.n != tile || g.k != tile) return healthy(g, stream);
  through_shared<Barrier><<<1, dim3(tile, tile), 0, stream>>>(g);
  return cudaGetLastError();
}

#define PLANT(fault) planted_as(#fault, sgemm_with<Fault::fault>)

const Register faults[]{
    PLANT(none),
    PLANT(writes_nan),
    PLANT(skips_partial_tiles),
    PLANT(leaves_last_rows),
    PLANT(drops_odd_k_tile),
    PLANT(swaps_axes),
    PLANT(width_for_ld),
    PLANT(misaligned_quad),
    PLANT(reads_c),
    PLANT(ignores_alpha),
    PLANT(ignores_beta),
    PLANT(rounds_to_tf32),
    PLANT(inf_becomes_nan),
    PLANT(writes_past_c),
    PLANT(changes_a),
    PLANT(narrow_offsets),
    PLANT(small_sizes_only),
    planted_as("depends_on_block_order", depends_on_block_order),
    planted_as("keeps_barrier", stages_b<true>),
    planted_as("misses_barrier", stages_b<false>),
};

}  // namespace
}  // namespace kernelgate::faults
