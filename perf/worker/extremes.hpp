// Tries inputs that the default ones are too tame to stand for.
#pragma once

#include "worker/case.hpp"

namespace kernelgate::worker {

// Throws a WrongResult where large values or zeros give a NaN or Inf, and the answer has none. No
// other difference counts, since the case's tolerance was not chosen for such inputs.
void check_extremes(Case::State& c, cudaStream_t stream);

}  // namespace kernelgate::worker
