// Programmatic dependent launch: starts the second kernel of a call while the first still runs,
// which hides its launch.
#pragma once

#include "../../ptx/grid_dependency.cuh"

namespace kernelgate::kernels {

// The kernel must call `ptx::wait_for_previous_kernel` before it touches global memory.
template <class... Parameters, class... Arguments>
cudaError_t launch_dependent(void (*kernel)(Parameters...), cudaLaunchConfig_t config,
                             const Arguments&... arguments) {
  cudaFuncAttributes compiled{};
  const cudaError_t status = cudaFuncGetAttributes(&compiled, kernel);
  if (status != cudaSuccess) return status;
  cudaLaunchAttribute early{.id = cudaLaunchAttributeProgrammaticStreamSerialization};
  early.val.programmaticStreamSerializationAllowed = 1;
  config.attrs = &early;
  // Code for an older card lacks the wait, and an older graph cannot hold such a launch.
  config.numAttrs = compiled.ptxVersion >= 90 && CUDART_VERSION >= 12030 ? 1 : 0;
  return cudaLaunchKernelEx(&config, kernel, arguments...);
}

}  // namespace kernelgate::kernels
