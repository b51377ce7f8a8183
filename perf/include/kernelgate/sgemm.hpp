// Every SGEMM shape and check, for one registration line:
//   static const kernelgate::Register mine{"sgemm/mine", kernelgate::sgemm(my_sgemm)};
#pragma once

#include <functional>
#include <string>
#include <vector>

#include <kernelgate/kernelgate.hpp>
#include <kernelgate/sgemm_args.hpp>

namespace kernelgate {

struct SgemmShape {
  Index m = 0;
  Index n = 0;
  Index k = 0;
};

// "MxNxK", the label of a timed shape.
std::string label_of(SgemmShape shape);

struct SgemmOptions {
  std::function<SgemmWorkspace> workspace;
  // For a kernel that handles only multiples of its tile: every size is rounded up to these, and
  // pointers and leading dimensions are kept 16-byte aligned.
  SgemmShape multiple_of{1, 1, 1};
  // For a kernel that uses atomicAdd or --use_fast_math, which both turn subnormals into zero.
  bool flushes_subnormals = false;
  // Verified, timed and gated.
  std::vector<SgemmShape> timed{{512, 512, 512},
                                {1024, 1024, 1024},
                                {2048, 2048, 2048},
                                {4096, 4096, 4096},
                                {1000, 1111, 777}};
  // Verified and timed on request.
  std::vector<SgemmShape> swept;
  // The values of A in both, for a kernel whose speed depends on them. The default is random.
  Fill timed_a;
  // Whether it gets the correctness shapes. Without them only the shapes above are verified.
  bool tested = true;
  // The FLOP per byte of global memory traffic that you predict, for the roofline. 0 for none.
  double intensity = 0;
  // Put before each label, to keep several variants under one kernel name.
  std::string prefix;
};

std::function<void(Kernel&)> sgemm(std::function<Sgemm> kernel, SgemmOptions options = {});

}  // namespace kernelgate
