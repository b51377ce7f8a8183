// Real kernels from 10 us to 50 ms, each of which the environment can slow down:
//   KERNELGATE_DELAYS="wide/tiled/512x512x512=2000 sharp/naive/512x512x512=5600"   in nanoseconds
#include <cstdlib>
#include <string>

#include <kernelgate/kernels.hpp>
#include <kernelgate/memory.hpp>
#include <kernelgate/sgemm.hpp>

namespace kernelgate::desktop {
namespace {

using namespace kernels;

__global__ void delay_kernel(unsigned long long nanoseconds) {
  // In steps, so that time which a display takes does not count as waited.
  unsigned long long last, now;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(last));
  for (unsigned long long waited = 0; waited < nanoseconds; last = now) {
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
    if (now - last < 20'000) waited += now - last;
  }
}

// Launched also for no delay, so that the launch's own cost is in the baseline.
void delay(const std::string& name, cudaStream_t stream) {
  const char* variable = std::getenv("KERNELGATE_DELAYS");
  const std::string delays = variable == nullptr ? "" : variable;
  const std::size_t entry = delays.find(name + "=");
  delay_kernel<<<1, 1, 0, stream>>>(
      entry == std::string::npos ? 0 : std::stoull(delays.substr(entry + name.size() + 1)));
}

Register delayed(const std::string& name, Sgemm* kernel, const std::vector<Index>& sizes,
                 SgemmWorkspace* workspace = nullptr) {
  SgemmOptions options{.timed = {}, .tested = false};
  if (workspace != nullptr) options.workspace = workspace;
  for (const Index size : sizes) options.timed.push_back({size, size, size});
  const auto launch = [=](const SgemmArgs& g, cudaStream_t stream) {
    delay(name + "/" + label_of({g.m, g.n, g.k}), stream);
    return kernel(g, stream);
  };
  return {name, sgemm(launch, options)};
}

void transposes(Case& c) {
  constexpr Index size = 8192;
  const memory::MatrixArgs m{
      size, size, c.input<float>("in", {size, size}), size, c.output<float>("out", {size, size}),
      size};
  c.bytes(8.0 * size * size);
  c.launch([=](cudaStream_t stream) {
    delay("wide/transpose/8192x8192", stream);
    check(memory::transpose_padded(m, stream));
  });
  c.expect([=](cudaStream_t stream) { check(memory::transpose_naive(m, stream)); });
}

// As a tutorial launches it.
void launch_and_wait(int m, int n, int k, const float* a, const float* b, float* c) {
  delay("wide/waiting/" + label_of({m, n, k}), nullptr);
  check(sgemm_tiled({m, n, k, 1, a, k, b, n, 0, c, n}, nullptr));
  check(cudaDeviceSynchronize());
}

const Register cases[]{
    delayed("wide/auto", sgemm_auto, {256}, sgemm_auto_workspace),
    delayed("wide/hopper_split", sgemm_hopper_split, {1024, 4096, 8192}, sgemm_split_workspace),
    delayed("wide/naive", sgemm_naive, {1024, 2304}),
    delayed("wide/pipelined", sgemm_pipelined, {1024, 4096}),
    delayed("wide/tiled", sgemm_tiled, {512, 1024}),
    {"wide/waiting",
     plain_sgemm(launch_and_wait, {.timed = {{4096, 4096, 4096}}, .tested = false})},
    {"wide/transpose", [](Kernel& k) { k.time("8192x8192", transposes); }},
    // Compute-bound, from 500 us.
    delayed("sharp/naive", sgemm_naive, {512}),
    delayed("sharp/coalesced", sgemm_coalesced, {1152}),
    delayed("sharp/tiled", sgemm_tiled, {1280}),
    delayed("sharp/blocked_1d", sgemm_blocked_1d, {1792}),
    delayed("sharp/blocked_2d", sgemm_blocked_2d, {2048}),
    delayed("sharp/pipelined", sgemm_pipelined, {2560}),
};

}  // namespace
}  // namespace kernelgate::desktop
