#include "worker/persisting_l2.hpp"

#include <kernelgate/kernelgate.hpp>

namespace kernelgate::worker {
namespace {

std::size_t persisting_bytes() {
  std::size_t bytes = 0;
  // It fails on a card that keeps nothing.
  if (cudaDeviceGetLimit(&bytes, cudaLimitPersistingL2CacheSize) != cudaSuccess) cudaGetLastError();
  return bytes;
}

std::size_t first_persisting_bytes() {
  static const std::size_t bytes = persisting_bytes();
  return bytes;
}

}  // namespace

bool asks_to_persist(cudaStream_t stream) {
  if (persisting_bytes() == 0) return false;
  cudaStreamAttrValue policy{};
  check(cudaStreamGetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &policy));
  return policy.accessPolicyWindow.num_bytes != 0 || persisting_bytes() != first_persisting_bytes();
}

void release_persisting_lines(cudaStream_t stream) {
  if (persisting_bytes() == 0) return;
  // The window would also keep what the harness and the reference touch.
  const cudaStreamAttrValue no_window{};
  check(cudaStreamSetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &no_window));
  check(cudaCtxResetPersistingL2Cache());
}

void restore_persisting_share() {
  if (first_persisting_bytes() == persisting_bytes()) return;
  check(cudaCtxResetPersistingL2Cache());
  check(cudaDeviceSetLimit(cudaLimitPersistingL2CacheSize, first_persisting_bytes()));
}

}  // namespace kernelgate::worker
