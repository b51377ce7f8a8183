// Stands in for a desktop's compositor: a program that takes the whole card on every frame.
#include "display.hpp"

#include <stdexcept>

namespace kernelgate::desktop {
namespace {

// Three buffers of a 1440p screen, so that a frame evicts much of the L2 as well.
constexpr unsigned pixel_count = 3 * 2560 * 1440;
__device__ unsigned pixels[pixel_count];

__device__ std::uint64_t timer_ns() {
  std::uint64_t ns;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(ns));
  return ns;
}

__global__ void blend(std::uint64_t busy_ns) {
  const std::uint64_t end = timer_ns() + busy_ns;
  unsigned pixel = blockIdx.x * blockDim.x + threadIdx.x;
  while (timer_ns() < end) {
    pixels[pixel] = pixels[pixel] / 2 + pixel;
    pixel = (pixel + gridDim.x * blockDim.x) % pixel_count;
  }
}

void check(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

}  // namespace

void draw_frame(std::uint64_t busy_ns) {
  int multiprocessors = 0;
  check(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0));
  blend<<<multiprocessors, 512>>>(busy_ns);
  check(cudaDeviceSynchronize());
}

}  // namespace kernelgate::desktop
