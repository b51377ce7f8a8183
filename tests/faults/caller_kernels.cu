// Launchers that are right when called once, and wrong after other work.
#include <utility>

#include "vectors.cuh"

namespace kernelgate::faults {
namespace {

void stateless(const float* x, float* y, int n, cudaStream_t stream) {
  negate<<<blocks_for(n), block_threads, 0, stream>>>(x, y, n);
}

// Wrong for a large size after a small one.
void keeps_first_grid(const float* x, float* y, int n, cudaStream_t stream) {
  static const int blocks = blocks_for(n);
  negate<<<blocks, block_threads, 0, stream>>>(x, y, n);
}

__global__ void negate_in_chunks(const float* x, float* y, int n, int chunk) {
  const int end = min(n, (thread_number() + 1) * chunk);
  for (int i = thread_number() * chunk; i < end; ++i) y[i] = -x[i];
}

// Wrong for a small size after a large one: its chunk only grows, and its grid is rounded down.
void keeps_largest_chunk(const float* x, float* y, int n, cudaStream_t stream) {
  static int chunk = 1;
  chunk = std::max(chunk, n / 1024);
  negate_in_chunks<<<std::max(n / chunk, 1), 1, 0, stream>>>(x, y, n, chunk);
}

Register at_two_sizes(const std::string& name, Negation* launcher) {
  return {name, [=](Kernel& k) {
            k.test("small", negation(launcher));
            k.time("large", negation(launcher, 1 << 18));
          }};
}

__device__ float remembered[ragged_length];

__global__ void negate_unless_known(const float* x, float* y, int n, bool known) {
  const int i = thread_number();
  if (i >= n) return;
  if (!known) remembered[i] = -x[i];
  y[i] = remembered[i];
}

void caches_by_pointer(const float* x, float* y, int n, cudaStream_t stream) {
  static const float* last = nullptr;
  const bool known = std::exchange(last, x) == x;
  negate_unless_known<<<blocks_for(n), block_threads, 0, stream>>>(x, y, n, known);
}

// What a dependent launch loads before it waits for the kernel ahead of it.
enum class Early { nothing, weights, x };

__global__ void weigh(const float* x, const float* weights, float* y, Early early) {
  const int i = thread_number();
  float value = early == Early::x ? load_now(x + i) : 0;
  float weight = early == Early::weights ? load_now(weights + i) : 0;
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
  if (early != Early::x) value = load_now(x + i);
  if (early != Early::weights) weight = load_now(weights + i);
  y[i] = value * weight;
}

Setup dependent_launch(Early early, bool constant_weights) {
  return [=](Case& c) {
    cudaFuncAttributes compiled{};
    check(cudaFuncGetAttributes(&compiled, weigh));
    if (compiled.ptxVersion < 90) c.unsupported("a dependent launch needs sm_90");
    constexpr int n = 4 * block_threads;
    const float* x = c.input<float>("x", shape(n));
    const float* weights = c.input<float>("weights", shape(n));
    float* y = c.output<float>("y", shape(n), close);
    if (constant_weights) c.constant(weights);
    c.launch([=](cudaStream_t stream) {
      cudaLaunchAttribute dependent{};
      dependent.id = cudaLaunchAttributeProgrammaticStreamSerialization;
      dependent.val.programmaticStreamSerializationAllowed = 1;
      const cudaLaunchConfig_t config{
          dim3(blocks_for(n)), dim3(block_threads), 0, stream, &dependent, 1};
      check(cudaLaunchKernelEx(&config, weigh, x, weights, y, early));
    });
    c.expect_on_host([=](const Host& host) {
      for (int i = 0; i < n; ++i) host(y)[i] = host(x)[i] * host(weights)[i];
    });
  };
}

const Register kernels[]{
    at_two_sizes("state/none", stateless),
    at_two_sizes("state/first_grid", keeps_first_grid),
    at_two_sizes("state/largest_chunk", keeps_largest_chunk),
    single_case("cached_by_pointer", negation(caches_by_pointer)),
    single_case("dependent/waits", dependent_launch(Early::nothing, false)),
    single_case("dependent/early_x", dependent_launch(Early::x, false)),
    single_case("dependent/early_weights", dependent_launch(Early::weights, false)),
    single_case("dependent/early_constant", dependent_launch(Early::weights, true)),
    single_case("dependent/early_x_beside_constant", dependent_launch(Early::x, true)),
};

}  // namespace
}  // namespace kernelgate::faults
