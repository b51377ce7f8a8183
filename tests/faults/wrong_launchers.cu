// Faults in the host code around a kernel that is right.
#include "planted.cuh"

namespace kernelgate::faults {
namespace {

__global__ void __launch_bounds__(tile* tile) on_two_axes(SgemmArgs g) {
  const Index row = Index{blockIdx.y} * tile + threadIdx.y;
  const Index col = Index{blockIdx.x} * tile + threadIdx.x;
  if (row < g.m && col < g.n) g.c[row * g.ldc + col] = dot<Fault::none>(g, row, col);
}

cudaError_t launch_unchecked(const SgemmArgs& g, int shared_bytes, cudaStream_t stream) {
  on_two_axes<<<dim3(tiles_in(g.n), tiles_in(g.m)), dim3(tile, tile), shared_bytes, stream>>>(g);
  return cudaSuccess;
}

cudaError_t overflows_grid_y(const SgemmArgs& g, cudaStream_t stream) {
  return launch_unchecked(g, 0, stream);
}

cudaError_t too_much_shared(const SgemmArgs& g, cudaStream_t stream) {
  return launch_unchecked(g, 1 << 20, stream);
}

cudaError_t hangs(const SgemmArgs& g, cudaStream_t stream) {
  // In pieces, each too short for a display's watchdog.
  for (int i = 0; g.m == 2 && i < 100; ++i) spin<<<1, 1, 0, stream>>>(200'000'000);
  return healthy(g, stream);
}

// Each is called for one shape, so a static variable lasts as long as its case.
cudaError_t first_call_only(const SgemmArgs& g, cudaStream_t stream) {
  static bool called = false;
  return std::exchange(called, true) ? cudaSuccess : healthy(g, stream);
}

cudaError_t cached_result(const SgemmArgs& g, cudaStream_t stream) {
  static void* cache = nullptr;
  const std::size_t bytes = g.m * g.ldc * sizeof(float);
  if (cache != nullptr) return cudaMemcpyAsync(g.c, cache, bytes, cudaMemcpyDefault, stream);
  check(cudaMalloc(&cache, bytes));
  check(healthy(g, stream));
  return cudaMemcpyAsync(cache, g.c, bytes, cudaMemcpyDefault, stream);
}

cudaError_t other_stream(const SgemmArgs& g, cudaStream_t) { return healthy(g, nullptr); }

// No fault: many first launchers wait for their kernel.
cudaError_t synchronises(const SgemmArgs& g, cudaStream_t stream) {
  check(healthy(g, stream));
  return cudaDeviceSynchronize();
}

const Register faults[]{
    planted_as("overflows_grid_y", overflows_grid_y),
    planted_as("too_much_shared", too_much_shared),
    planted_as("hangs", hangs),
    planted_as("first_call_only", first_call_only),
    planted_as("cached_result", cached_result),
    planted_as("other_stream", other_stream),
    planted_as("synchronises", synchronises),
};

}  // namespace
}  // namespace kernelgate::faults
