// What the memory experiments share.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <type_traits>

#include <kernelgate/kernelgate.hpp>
#include <kernelgate/memory.hpp>

namespace kernelgate::memory {

constexpr float axpy_factor = 0.7f;
// |a x + y| stays below 2, so this allows for a product that is rounded before the sum.
constexpr Tolerance axpy_tolerance{.absolute = 0x1p-22};

inline std::size_t float_bytes(Index count) {
  return static_cast<std::size_t>(count) * sizeof(float);
}

inline std::string shape_label(Index rows, Index cols) {
  return std::to_string(rows) + "x" + std::to_string(cols);
}

inline int device_attribute(cudaDeviceAttr attribute) {
  int device = 0;
  int value = 0;
  check(cudaGetDevice(&device));
  check(cudaDeviceGetAttribute(&value, attribute, device));
  return value;
}

// A case whose data could stay in the L2 would not measure DRAM.
inline Setup larger_than_l2(std::size_t touched_bytes, const Setup& setup) {
  return [=](Case& c) {
    if (touched_bytes < 4 * static_cast<std::size_t>(device_attribute(cudaDevAttrL2CacheSize))) {
      c.unsupported("it touches less than four times this card's L2");
    }
    setup(c);
  };
}

inline std::string driver_version() {
  int driver = 0;
  check(cudaDriverGetVersion(&driver));
  return std::to_string(driver / 1000) + "." + std::to_string(driver % 1000 / 10);
}

// The driver's own copy of `count` floats: the ceiling for any kernel that only moves them.
inline void device_copy_reference(Case& c, const float* in, Index count) {
  void* copy = c.workspace(float_bytes(count));
  c.reference("device_copy", driver_version(), [=](cudaStream_t stream) {
    check(cudaMemcpyAsync(copy, in, float_bytes(count), cudaMemcpyDeviceToDevice, stream));
  });
}

template <class T>
void expect_axpy_on_host(Case& c, const AxpyArgs<T>& args) {
  c.expect_on_host([=](const Host& host) {
    const T* x = host(args.x);
    T* y = host(args.y);
    for (Index i = 0; i < args.n; ++i) {
      y[i] = static_cast<T>(args.a * static_cast<float>(x[i]) + static_cast<float>(y[i]));
    }
  });
}

// Shared, because a Launch must be copyable.
template <class Handle>
using Shared = std::shared_ptr<std::remove_pointer_t<Handle>>;

inline Shared<cudaStream_t> new_stream() {
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  return {stream, cudaStreamDestroy};
}

}  // namespace kernelgate::memory
