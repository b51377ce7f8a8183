#pragma once

#include "worker/case.hpp"

namespace kernelgate::worker {

// Puts the right answer for the present inputs into the case's result buffers.
void write_expected(Case::State& c, cudaStream_t stream);

}  // namespace kernelgate::worker
