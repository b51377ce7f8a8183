// Starts the second kernel of a call while the first still runs, which hides its launch.
#pragma once

#include "../../ptx/grid_dependency.cuh"

namespace kernelgate::kernels {

// The kernel must call `ptx::wait_for_last_kernel` before it touches global memory.
template <class... Parameters, class... Arguments>
cudaError_t launch_chained(void (*kernel)(Parameters...), cudaLaunchConfig_t config,
                           unsigned cluster_size, const Arguments&... arguments) {
  cudaFuncAttributes compiled{};
  const cudaError_t status = cudaFuncGetAttributes(&compiled, kernel);
  if (status != cudaSuccess) return status;
  cudaLaunchAttribute attributes[2]{};
  config.attrs = attributes;
  // Code for an older card lacks the wait, and an older graph cannot hold such a launch.
  if (compiled.ptxVersion >= 90 && CUDART_VERSION >= 12030) {
    attributes[config.numAttrs].id = cudaLaunchAttributeProgrammaticStreamSerialization;
    attributes[config.numAttrs++].val.programmaticStreamSerializationAllowed = 1;
  }
  if (cluster_size > 1) {
    attributes[config.numAttrs].id = cudaLaunchAttributeClusterDimension;
    attributes[config.numAttrs++].val.clusterDim = {cluster_size, 1, 1};
  }
  return cudaLaunchKernelEx(&config, kernel, arguments...);
}

}  // namespace kernelgate::kernels
