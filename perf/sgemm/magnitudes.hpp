#pragma once

#include <kernelgate/sgemm_args.hpp>

namespace kernelgate::gemm {

// Writes |source| without row padding.
void copy_magnitudes(const float* source, std::int64_t rows, std::int64_t cols, std::int64_t ld,
                     float* target, cudaStream_t stream);

}  // namespace kernelgate::gemm
