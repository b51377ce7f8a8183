#include "tuning.hpp"

namespace kernelgate::kernels {

Card current_card() {
  int device = 0;
  int major = 0;
  int minor = 0;
  Card card;
  if (cudaGetDevice(&device) != cudaSuccess) return card;
  cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, device);
  cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, device);
  cudaDeviceGetAttribute(&card.multiprocessors, cudaDevAttrMultiProcessorCount, device);
  card.capability = 10 * major + minor;
  return card;
}

int large_tile(const Card&) { return 0; }

Plan choose_plan(const SgemmArgs& g, const Card&) {
  if (g.m >= 1000 && g.n >= 1000) return {Method::hopper_split};
  return {Method::cuda_cores, 3, g.k > 2000 ? 8 : 1};
}

}  // namespace kernelgate::kernels
