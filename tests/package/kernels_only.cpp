// Links kernelgate::kernels and nothing else. Invalid arguments are refused without a GPU.
#include <kernelgate/kernels.hpp>

int main() {
  const kernelgate::SgemmArgs negative_size{.m = -1};
  return kernelgate::kernels::sgemm_tiled(negative_size, nullptr) == cudaErrorInvalidValue ? 0 : 1;
}
