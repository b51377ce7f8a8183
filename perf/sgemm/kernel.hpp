// An SGEMM, as its registration describes it.
#pragma once

#include "shapes.hpp"

namespace kernelgate::gemm {

struct SgemmKernel {
  std::string name;  // to which a case adds "/", `options.prefix` and its label
  std::function<Sgemm> launcher;
  detail::SgemmSignature signature;
  SgemmOptions options;

  // Those that it promises to handle, each fitted to its limits.
  [[nodiscard]] Problems promised(const Problems& problems) const;
  void declare_launch(Case& c, const SgemmArgs& args) const;
};

}  // namespace kernelgate::gemm
