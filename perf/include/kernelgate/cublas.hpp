// cuBLAS for a case's `expect` and `reference`. Link kernelgate::sgemm to use it.
#pragma once

#include <cublas_v2.h>

#include <string>

#include <kernelgate/kernelgate.hpp>
#include <kernelgate/sgemm_args.hpp>

namespace kernelgate::cublas {

// Pedantic math, for the right answer: no tensor cores, whatever the environment says.
cublasHandle_t exact(cudaStream_t stream);

// Default math, for timing. Where the environment turns FP32 into TF32 it is `exact` instead.
cublasHandle_t timed(cudaStream_t stream);

// Makes `yardstick` the case's reference, under the name "cublas" and the library's version.
void reference(Case& c, Launch yardstick);

// cublasSgemm on row-major arguments.
void sgemm(cublasHandle_t handle, const SgemmArgs& args);

// Throws unless `status` is success, naming the error and the caller's place.
void check(cublasStatus_t status, const char* file = __builtin_FILE(), int line = __builtin_LINE());

}  // namespace kernelgate::cublas
