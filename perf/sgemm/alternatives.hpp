// Other registrations that a kernel which fails a problem may have been written for.
#pragma once

#include "problem.hpp"

namespace kernelgate::gemm {

struct Alternative {
  std::string advice;
  Problems evidence;  // the advice holds if the kernel gets all of them right
};

// The smallest change first. All keep the problem's shape, so every buffer keeps its size.
std::vector<Alternative> alternatives_to(const Problem& p, detail::SgemmSignature signature);

}  // namespace kernelgate::gemm
