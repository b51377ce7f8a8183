// The memory-bound kernels. Each is right for any size and for pointers aligned to their element.
// Invalid arguments give cudaErrorInvalidValue and launch nothing. Buffers must not overlap.
#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>

struct __nv_bfloat16;

namespace kernelgate::memory {

// y = a x + y.
template <class T>
struct AxpyArgs {
  std::int64_t n = 0;
  float a = 1;
  const T* x = nullptr;
  T* y = nullptr;
  int block = 256;  // threads: whole warps, up to 1024
};

cudaError_t saxpy_scalar(const AxpyArgs<float>& args, cudaStream_t stream);
cudaError_t saxpy_grid_stride(const AxpyArgs<float>& args, cudaStream_t stream);
// These two need x and y equally far from a 16-byte boundary, and are `saxpy_scalar` otherwise.
cudaError_t saxpy_vectorized(const AxpyArgs<float>& args, cudaStream_t stream);
cudaError_t saxpy_bf16(const AxpyArgs<__nv_bfloat16>& args, cudaStream_t stream);

// Copies all n elements in `stride` passes (1 to 65,535), with neighbouring threads `stride` apart.
cudaError_t copy_strided(std::int64_t n, int stride, const float* in, float* out,
                         cudaStream_t stream);

// Row-major. `in` is rows x cols; `out` is the same for a copy and cols x rows for a transpose.
struct MatrixArgs {
  std::int64_t rows = 0;
  std::int64_t cols = 0;
  const float* in = nullptr;
  std::int64_t ld_in = 0;
  float* out = nullptr;
  std::int64_t ld_out = 0;
};

cudaError_t copy_rows(const MatrixArgs& args, cudaStream_t stream);

cudaError_t transpose_naive(const MatrixArgs& args, cudaStream_t stream);
cudaError_t transpose_tiled(const MatrixArgs& args, cudaStream_t stream);
cudaError_t transpose_padded(const MatrixArgs& args, cudaStream_t stream);

// Consecutive blocks go down `band` tiles of the input before they move right: 1 keeps the reads of
// the running blocks contiguous, and a large band their writes.
inline constexpr int default_transpose_band = 1;

// Needs 16-byte pointers, and sizes and leading dimensions in multiples of 4. It is
// `transpose_padded` otherwise.
cudaError_t transpose_vectorized(const MatrixArgs& args, cudaStream_t stream,
                                 int band = default_transpose_band);

}  // namespace kernelgate::memory
