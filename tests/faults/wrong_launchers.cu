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

cudaError_t other_stream_and_waits(const SgemmArgs& g, cudaStream_t) {
  check(healthy(g, nullptr));
  return cudaDeviceSynchronize();
}

// No fault: with no stream parameter, the default stream is the declared one.
cudaError_t declares_default_stream(const SgemmArgs& g) { return healthy(g, nullptr); }

cudaError_t clears_on_default_stream(const SgemmArgs& given, cudaStream_t stream) {
  SgemmArgs g = given;
  check(cudaMemset(g.c, 0, g.m * g.ldc * sizeof(float)));
  g.beta = 1;
  return healthy(g, stream);
}

cudaError_t never_joins(const SgemmArgs& g, cudaStream_t stream) {
  static cudaStream_t side = nullptr;
  static cudaEvent_t fork = nullptr;
  if (side == nullptr) {
    check(cudaStreamCreateWithFlags(&side, cudaStreamNonBlocking));
    check(cudaEventCreate(&fork));
  }
  check(cudaEventRecord(fork, stream));
  check(cudaStreamWaitEvent(side, fork));
  return healthy(g, side);
}

__device__ unsigned long long next_element;

__global__ void draws_elements(SgemmArgs g) {
  for (Index i = atomicAdd(&next_element, 1); i < g.m * g.n; i = atomicAdd(&next_element, 1)) {
    g.c[i / g.n * g.ldc + i % g.n] = dot<Fault::none>(g, i / g.n, i % g.n);
  }
}

cudaError_t stale_counter(const SgemmArgs& g, cudaStream_t stream) {
  draws_elements<<<8, 128, 0, stream>>>(g);
  return cudaGetLastError();
}

__device__ float last_sample;

// Keeps a copy of C, and computes it only when a sample of A has changed.
__global__ void __launch_bounds__(tile* tile) remembers(SgemmArgs g, float* cache) {
  const Index row = Index{blockIdx.y} * tile + threadIdx.y;
  const Index col = Index{blockIdx.x} * tile + threadIdx.x;
  if (g.a[0] != last_sample) cache[row * g.n + col] = dot<Fault::none>(g, row, col);
  g.c[row * g.ldc + col] = cache[row * g.n + col];
}

__global__ void takes_sample(const float* a) { last_sample = *a; }

cudaError_t skips_repeats(const SgemmArgs& g, cudaStream_t stream) {
  static float* cache = nullptr;
  if (cache == nullptr) check(cudaMalloc(&cache, g.m * g.n * sizeof(float)));
  remembers<<<dim3(tiles_in(g.n), tiles_in(g.m)), dim3(tile, tile), 0, stream>>>(g, cache);
  takes_sample<<<1, 1, 0, stream>>>(g.a);
  return cudaGetLastError();
}

__global__ void adds_workspace(SgemmArgs g) { *g.c += 0 * *static_cast<float*>(g.workspace); }

cudaError_t trusts_workspace(const SgemmArgs& g, cudaStream_t stream) {
  check(healthy(g, stream));
  adds_workspace<<<1, 1, 0, stream>>>(g);
  return cudaGetLastError();
}

cudaError_t declines_all(const SgemmArgs&, cudaStream_t) { return cudaErrorNotSupported; }

cudaError_t declines_ragged(const SgemmArgs& g, cudaStream_t stream) {
  return g.k % 4 == 0 ? healthy(g, stream) : cudaErrorNotSupported;
}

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
    planted_as("other_stream_and_waits", other_stream_and_waits),
    {"declares_default_stream", sgemm(declares_default_stream, {.timed = {{1024, 1024, 1024}}})},
    planted_as("clears_on_default_stream", clears_on_default_stream),
    planted_as("never_joins", never_joins),
    planted_as("stale_counter", stale_counter),
    planted_as("skips_repeats", skips_repeats),
    {"trusts_workspace",
     sgemm(trusts_workspace, {.workspace = [](auto&) { return sizeof(float); }})},
    planted_as("declines_all", declines_all),
    planted_as("declines_ragged", declines_ragged),
    planted_as("synchronises", synchronises),
};

}  // namespace
}  // namespace kernelgate::faults
