// Memory moves in 32-byte sectors. These copies do the same useful work while a warp's 32 floats
// spread over anything from 4 sectors to 32.
#include "arguments.cuh"

namespace kernelgate::memory {
namespace {

constexpr int copy_threads = 256;
// With one float in flight a thread, latency would be the limit and would hide the cost of sectors.
constexpr int in_flight = 4;

// Copies elements first, first + step, ... that lie below `end`, all loads before any store.
__device__ void copy_batch(const float* __restrict__ in, float* __restrict__ out, Index first,
                           Index step, Index end) {
  float values[in_flight] = {};
#pragma unroll
  for (int i = 0; i < in_flight; ++i) {
    if (first + i * step < end) values[i] = in[first + i * step];
  }
#pragma unroll
  for (int i = 0; i < in_flight; ++i) {
    if (first + i * step < end) out[first + i * step] = values[i];
  }
}

// blockIdx.y is the pass. A pass crosses the whole array, so the next finds none of it in the L2.
__global__ void __launch_bounds__(copy_threads)
    copy_strided_kernel(Index n, int stride, const float* __restrict__ in,
                        float* __restrict__ out) {
  const Index place = Index{blockIdx.x} * copy_threads * in_flight + threadIdx.x;
  copy_batch(in, out, place * stride + blockIdx.y, Index{copy_threads} * stride, n);
}

// One block a row. Where a row starts inside a sector, each warp straddles five instead of four.
__global__ void __launch_bounds__(copy_threads) copy_rows_kernel(MatrixArgs m) {
  const float* in = m.in + blockIdx.x * m.ld_in;
  float* out = m.out + blockIdx.x * m.ld_out;
#pragma unroll 1
  for (Index col = threadIdx.x; col < m.cols; col += copy_threads * in_flight) {
    copy_batch(in, out, col, copy_threads, m.cols);
  }
}

}  // namespace

cudaError_t copy_strided(Index n, int stride, const float* in, float* out, cudaStream_t stream) {
  if (n < 0 || stride < 1 || stride > 65535) return cudaErrorInvalidValue;
  if (n == 0) return cudaSuccess;
  const Index blocks = pieces(pieces(n, stride), copy_threads * in_flight);
  if (blocks > max_blocks || !usable(in) || !usable(out)) return cudaErrorInvalidValue;
  const dim3 grid(static_cast<unsigned>(blocks), static_cast<unsigned>(stride));
  copy_strided_kernel<<<grid, copy_threads, 0, stream>>>(n, stride, in, out);
  return cudaGetLastError();
}

cudaError_t copy_rows(const MatrixArgs& args, cudaStream_t stream) {
  if (!is_valid(args, args.cols) || args.rows > max_blocks) return cudaErrorInvalidValue;
  if (is_empty(args)) return cudaSuccess;
  copy_rows_kernel<<<static_cast<unsigned>(args.rows), copy_threads, 0, stream>>>(args);
  return cudaGetLastError();
}

}  // namespace kernelgate::memory
