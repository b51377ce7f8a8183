// Run while configuring. Prints each card's architecture, or fails and prints why there is none.
#include <cuda_runtime_api.h>

#include <cstdio>

int main() {
  int driver = 0;
  int count = 0;
  cudaDriverGetVersion(&driver);
  if (const cudaError_t status = cudaGetDeviceCount(&count); status != cudaSuccess) {
    std::fputs(driver == 0 ? "no NVIDIA driver is installed" : cudaGetErrorString(status), stdout);
    return 1;
  }
  for (int device = 0; device < count; ++device) {
    int major = 0;
    int minor = 0;
    cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, device);
    cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, device);
    std::printf("%s%d%d", device == 0 ? "" : ";", major, minor);
  }
  return 0;
}
