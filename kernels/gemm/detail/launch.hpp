// Launches a kernel of `auto` as soon, and with as little work on the host, as CUDA allows. A small
// SGEMM takes less time than its launch.
#pragma once

#include <cuda_runtime_api.h>

#include <type_traits>

namespace kernelgate::kernels {

struct LaunchShape {
  dim3 grid;
  dim3 block;
  unsigned shared_bytes = 0;  // the same at each launch of a kernel
  bool clustered = false;     // the blocks along grid.y form one cluster
  int least_capability = 0;   // of the card that the code must have been compiled for
};

cudaError_t launch_erased(const void* kernel, const LaunchShape& shape, cudaStream_t stream,
                          void** arguments);

// A programmatic dependent launch: the kernel may start while the one ahead still runs. So it must
// call `ptx::wait_for_previous_kernel` before it touches global memory.
template <class... Parameters>
cudaError_t launch_dependent(void (*kernel)(Parameters...), const LaunchShape& shape,
                             cudaStream_t stream, std::type_identity_t<Parameters>... arguments) {
  void* addresses[]{&arguments...};
  return launch_erased(reinterpret_cast<const void*>(kernel), shape, stream, addresses);
}

}  // namespace kernelgate::kernels
