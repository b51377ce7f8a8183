// The kernels of kernelgate's own suite, from their registrations. CTest starts the tests once for
// each, and names it in KERNELGATE_KERNEL.
#pragma once

#include <cstdlib>

#include "cases.hpp"
#include "sgemm/kernel.hpp"
#include "worker/registry.hpp"

namespace kernelgate::test {

inline const worker::Registry& registry() {
  static const worker::Registry all = worker::collect_registrations();
  return all;
}

inline bool is_selected(const std::string& kernel) {
  const char* selected = std::getenv("KERNELGATE_KERNEL");
  return selected == nullptr || kernel == selected;
}

inline std::vector<gemm::SgemmKernel> sgemm_kernels() {
  std::vector<gemm::SgemmKernel> kernels;
  for (const std::any& description : registry().descriptions) {
    const auto* kernel = std::any_cast<gemm::SgemmKernel>(&description);
    if (kernel != nullptr && is_selected(kernel->name)) kernels.push_back(*kernel);
  }
  return kernels;
}

// Each in a section of its name, which `--section sgemm/tiled` selects.
inline void for_each_sgemm(const std::function<void(const gemm::SgemmKernel&, Cases&)>& test) {
  static const std::vector<gemm::SgemmKernel> kernels = sgemm_kernels();
  if (kernels.empty()) SKIP("the selected kernel is no SGEMM");
  for (const gemm::SgemmKernel& kernel : kernels) {
    const std::string prefix = kernel.name + "/" + kernel.options.prefix;
    DYNAMIC_SECTION(prefix.substr(0, prefix.size() - 1)) {
      Cases cases(prefix);
      test(kernel, cases);
      cases.skip_if_none_ran();
    }
  }
}

}  // namespace kernelgate::test
