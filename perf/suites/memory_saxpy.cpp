// SAXPY by variant, block size and length, against cuBLAS.
#include <cuda_bf16.h>

#include <kernelgate/cublas.hpp>

#include "memory_common.hpp"

namespace kernelgate::memory {
namespace {

template <class T>
using Axpy = cudaError_t (*)(const AxpyArgs<T>&, cudaStream_t);

struct AxpyShape {
  Index n = 0;
  int block = AxpyArgs<float>{}.block;
  Index x_offset = 0;
  Index y_offset = 0;
};

constexpr Index gated_axpy_length = Index{1} << 27;

void cublas_axpy(cublasHandle_t handle, const AxpyArgs<float>& v) {
  cublas::check(cublasSaxpy(handle, static_cast<int>(v.n), &v.a, v.x, 1, v.y, 1));
}

void cublas_axpy(cublasHandle_t handle, const AxpyArgs<__nv_bfloat16>& v) {
  cublas::check(cublasAxpyEx(handle, static_cast<int>(v.n), &v.a, CUDA_R_32F, v.x, CUDA_R_16BF, 1,
                             v.y, CUDA_R_16BF, 1, CUDA_R_32F));
}

template <class T>
AxpyArgs<T> declare_axpy(Case& c, Axpy<T> kernel, AxpyShape shape) {
  Tolerance tolerance = axpy_tolerance;
  // Two FP32 sums that differ in their last bit can round to neighbouring bf16 values.
  if (std::is_same_v<T, __nv_bfloat16>) tolerance.relative = 0x1p-7;
  const AxpyArgs<T> args{
      shape.n, axpy_factor, c.input<T>("x", {.cols = shape.n, .offset = shape.x_offset}),
      c.inout<T>("y", {.cols = shape.n, .offset = shape.y_offset}, tolerance), shape.block};
  c.launch([=](cudaStream_t stream) { check(kernel(args, stream)); });
  return args;
}

template <class T>
Setup timed_axpy(Axpy<T> kernel, AxpyShape shape) {
  return [=](Case& c) {
    const AxpyArgs<T> args = declare_axpy(c, kernel, shape);
    constexpr double bytes_per_element = 3 * sizeof(T);
    c.bytes(bytes_per_element * static_cast<double>(shape.n));
    c.bound(Bound::memory);
    c.intensity(2 / bytes_per_element);
    c.expect([=](cudaStream_t stream) { cublas_axpy(cublas::exact(stream), args); });
    cublas::reference(c, [=](cudaStream_t stream) { cublas_axpy(cublas::timed(stream), args); });
  };
}

template <class T>
void add_axpy_tests(Kernel& k, Axpy<T> kernel) {
  const auto test = [&](const std::string& variant, AxpyShape shape) {
    k.test(variant + std::to_string(shape.n),
           [=](Case& c) { expect_axpy_on_host(c, declare_axpy(c, kernel, shape)); });
  };
  // The last is more than a card holds threads, so that a grid-stride loop turns.
  for (const Index n : {0, 1, 7, 8, 255, 2048, 2049, 1000003}) test("", {n});
  for (const Index n : {3, 8, 9, 4099}) {
    test("offset1/", {.n = n, .x_offset = 1, .y_offset = 1});
    test("offset3/", {.n = n, .x_offset = 3, .y_offset = 3});
  }
  test("offsets_differ/", {.n = 4099, .x_offset = 1, .y_offset = 2});
  for (const int block : {32, 96, 1024}) test("block" + std::to_string(block) + "/", {9001, block});
}

// `sectors` is what a warp's load covers when it is coalesced.
template <class T>
std::function<void(Kernel&)> axpy_cases(Axpy<T> kernel, double sectors) {
  return [=](Kernel& k) {
    k.source("kernels/memory/saxpy.cu");
    add_axpy_tests(k, kernel);
    const auto bandwidth = [=](int block) {
      return larger_than_l2(2 * sizeof(T) * gated_axpy_length,
                            timed_axpy(kernel, {gated_axpy_length, block}));
    };
    const std::string label = std::to_string(gated_axpy_length);
    k.time(label, bandwidth(AxpyShape{}.block));
    k.counter_at_most(label, Counter::sectors_per_request, sectors + 0.1);
    for (int block = 32; block <= 1024; block *= 2) {
      k.sweep("block" + std::to_string(block) + "/" + label, bandwidth(block));
    }
    for (Index n = 1 << 10; n <= 1 << 28; n *= 4) {
      k.sweep(std::to_string(n), timed_axpy(kernel, {n}));
    }
  };
}

const Register scalar_saxpy{"saxpy/scalar", axpy_cases(saxpy_scalar, 4)};
const Register grid_stride_saxpy{"saxpy/grid_stride", axpy_cases(saxpy_grid_stride, 4)};
const Register vectorized_saxpy{"saxpy/vectorized", axpy_cases(saxpy_vectorized, 16)};
const Register bf16_saxpy{"saxpy/bf16", axpy_cases(saxpy_bf16, 16)};

}  // namespace
}  // namespace kernelgate::memory
