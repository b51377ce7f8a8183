#include "launch.hpp"

#include <array>
#include <map>
#include <utility>

namespace kernelgate::kernels {
namespace {

// Of the code that each device runs for a kernel. Asking takes a third as long as a launch.
thread_local std::map<std::pair<const void*, int>, int> compiled_for;

// Over 48 KiB, a kernel gets dynamic shared memory only by asking.
cudaError_t prepare(const void* kernel, const LaunchShape& shape, int& capability) {
  cudaFuncAttributes attributes{};
  const cudaError_t status = cudaFuncGetAttributes(&attributes, kernel);
  capability = attributes.ptxVersion;
  if (status != cudaSuccess) return status;
  if (capability < shape.least_capability) return cudaErrorNotSupported;
  return cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                              static_cast<int>(shape.shared_bytes));
}

cudaError_t start(const void* kernel, const LaunchShape& shape, int capability, cudaStream_t stream,
                  void** arguments) {
  std::array<cudaLaunchAttribute, 2> attributes{};
  unsigned count = 0;
  // Code for an older card lacks the wait, and an older graph cannot hold such a launch.
  if (capability >= 90 && CUDART_VERSION >= 12030) {
    attributes[count].id = cudaLaunchAttributeProgrammaticStreamSerialization;
    attributes[count++].val.programmaticStreamSerializationAllowed = 1;
  }
  if (shape.clustered) {
    attributes[count].id = cudaLaunchAttributeClusterDimension;
    attributes[count++].val.clusterDim = {1, shape.grid.y, 1};
  }
  const cudaLaunchConfig_t config{shape.grid, shape.block,       shape.shared_bytes,
                                  stream,     attributes.data(), count};
  return cudaLaunchKernelExC(&config, kernel, arguments);
}

}  // namespace

cudaError_t launch_erased(const void* kernel, const LaunchShape& shape, cudaStream_t stream,
                          void** arguments) {
  int device = 0;
  cudaError_t status = cudaGetDevice(&device);
  if (status != cudaSuccess) return status;
  if (const auto known = compiled_for.find({kernel, device}); known != compiled_for.end()) {
    status = start(kernel, shape, known->second, stream, arguments);
    // cudaDeviceReset takes the shared memory away again.
    if (status != cudaErrorInvalidValue) return status;
    cudaGetLastError();
  }
  int capability = 0;
  status = prepare(kernel, shape, capability);
  if (status != cudaSuccess) return status;
  compiled_for[{kernel, device}] = capability;
  return start(kernel, shape, capability, stream, arguments);
}

}  // namespace kernelgate::kernels
