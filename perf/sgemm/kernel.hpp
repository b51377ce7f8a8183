// A GEMM, as its registration describes it.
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
  // Declares their buffers, one launch that runs them in turn, and the answers.
  std::vector<Operands> declare(Case& c, const Problems& problems) const;
};

}  // namespace kernelgate::gemm
