// y = a x + y does 2 FLOP for 12 bytes, so only memory counts. The variants differ in how many
// bytes a thread has in flight, which is what hides the latency of DRAM.
#include <cuda_bf16.h>

#include <algorithm>

#include "arguments.cuh"

namespace kernelgate::memory {
namespace {

constexpr int max_block = 1024;

template <class T>
__device__ T axpy(float a, T x, T y) {
  return static_cast<T>(fmaf(a, static_cast<float>(x), static_cast<float>(y)));
}

__device__ Index thread_in_grid() { return Index{blockIdx.x} * blockDim.x + threadIdx.x; }

// One element a thread.
template <class T>
__global__ void __launch_bounds__(max_block)
    axpy_scalar_kernel(Index n, float a, const T* __restrict__ x, T* __restrict__ y) {
  const Index i = thread_in_grid();
  if (i < n) y[i] = axpy(a, x[i], y[i]);
}

// As many blocks as the card holds at once, each stepping through the array by the grid's width.
__global__ void __launch_bounds__(max_block)
    axpy_grid_stride_kernel(Index n, float a, const float* __restrict__ x, float* __restrict__ y) {
  const Index width = Index{gridDim.x} * blockDim.x;
  // Unrolled, the loop would divide 64-bit numbers for its count and take twice the registers.
#pragma unroll 1
  for (Index i = thread_in_grid(); i < n; i += width) y[i] = axpy(a, x[i], y[i]);
}

template <class T>
struct alignas(16) Pack {
  static constexpr int size = 16 / sizeof(T);
  T values[size];
};

// Through uint4, since a pack of a class type such as bf16 may be copied one element at a time.
template <class T>
__device__ Pack<T> load_pack(const T* from) {
  const uint4 bits = *reinterpret_cast<const uint4*>(from);
  return reinterpret_cast<const Pack<T>&>(bits);
}

// 16 bytes a thread. The first threads also take the `head` elements before the first 16-byte
// boundary, and those after the last whole pack.
template <class T>
__global__ void __launch_bounds__(max_block)
    axpy_vectorized_kernel(Index n, int head, float a, const T* __restrict__ x, T* __restrict__ y) {
  constexpr int size = Pack<T>::size;
  const Index thread = thread_in_grid();
  const Index first = head + thread * size;
  if (first + size <= n) {
    const Pack<T> xs = load_pack(x + first);
    Pack<T> ys = load_pack(y + first);
#pragma unroll
    for (int i = 0; i < size; ++i) ys.values[i] = axpy(a, xs.values[i], ys.values[i]);
    *reinterpret_cast<uint4*>(y + first) = reinterpret_cast<const uint4&>(ys);
  }
  if (thread >= size) return;
  if (thread < head) y[thread] = axpy(a, x[thread], y[thread]);
  const Index tail = n - (n - head) % size + thread;
  if (tail < n) y[tail] = axpy(a, x[tail], y[tail]);
}

template <class T>
bool is_valid(const AxpyArgs<T>& v) {
  if (v.block < 32 || v.block > max_block || v.block % 32 != 0) return false;
  if (v.n < 0 || pieces(v.n, v.block) > max_blocks) return false;
  return v.n == 0 || (usable(v.x) && usable(v.y));
}

template <class T>
cudaError_t launch_scalar(const AxpyArgs<T>& v, cudaStream_t stream) {
  if (!is_valid(v)) return cudaErrorInvalidValue;
  if (v.n == 0) return cudaSuccess;
  const auto blocks = static_cast<unsigned>(pieces(v.n, v.block));
  axpy_scalar_kernel<<<blocks, v.block, 0, stream>>>(v.n, v.a, v.x, v.y);
  return cudaGetLastError();
}

template <class T>
cudaError_t launch_vectorized(const AxpyArgs<T>& v, cudaStream_t stream) {
  if (!is_valid(v)) return cudaErrorInvalidValue;
  const std::size_t past = past_boundary(v.x, 16);
  if (v.n < Pack<T>::size || past != past_boundary(v.y, 16)) return launch_scalar(v, stream);
  const auto head = static_cast<int>((16 - past) % 16 / sizeof(T));
  const auto blocks = static_cast<unsigned>(pieces(v.n / Pack<T>::size, v.block));
  axpy_vectorized_kernel<<<blocks, v.block, 0, stream>>>(v.n, head, v.a, v.x, v.y);
  return cudaGetLastError();
}

cudaError_t resident_blocks(int block, Index& count) {
  int device = 0;
  int multiprocessors = 0;
  int each = 0;
  cudaError_t status = cudaGetDevice(&device);
  if (status != cudaSuccess) return status;
  status = cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device);
  if (status != cudaSuccess) return status;
  status = cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, axpy_grid_stride_kernel, block, 0);
  count = Index{multiprocessors} * each;
  return status;
}

}  // namespace

cudaError_t saxpy_scalar(const AxpyArgs<float>& args, cudaStream_t stream) {
  return launch_scalar(args, stream);
}

cudaError_t saxpy_grid_stride(const AxpyArgs<float>& args, cudaStream_t stream) {
  if (!is_valid(args)) return cudaErrorInvalidValue;
  if (args.n == 0) return cudaSuccess;
  Index resident = 0;
  const cudaError_t status = resident_blocks(args.block, resident);
  if (status != cudaSuccess) return status;
  const auto blocks = static_cast<unsigned>(std::min(resident, pieces(args.n, args.block)));
  axpy_grid_stride_kernel<<<blocks, args.block, 0, stream>>>(args.n, args.a, args.x, args.y);
  return cudaGetLastError();
}

cudaError_t saxpy_vectorized(const AxpyArgs<float>& args, cudaStream_t stream) {
  return launch_vectorized(args, stream);
}

cudaError_t saxpy_bf16(const AxpyArgs<__nv_bfloat16>& args, cudaStream_t stream) {
  return launch_vectorized(args, stream);
}

}  // namespace kernelgate::memory
