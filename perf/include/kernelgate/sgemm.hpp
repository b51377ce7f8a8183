// Every GEMM shape and check, for one registration line:
//   static const kernelgate::Register mine{"sgemm/mine", kernelgate::plain_gemm(my_launcher)};
#pragma once

#include <string>
#include <type_traits>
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

enum class Precision {
  fp32,  // sums in FP32
  tf32,  // the same, of float inputs that are first cut to TF32
  fp16,  // sums of __half inputs in FP16
};

struct SgemmOptions {
  // For a __global__ function, or a launcher that ends in (dim3 grid, dim3 block).
  dim3 block{0, 0, 0};
  // Counts its blocks. By default there is a thread for each element of C, with x along N.
  std::function<dim3(int m, int n)> grid;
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
  // Whether it gets the correctness shapes. Without them its tests are the timed shapes or, where
  // there are none, the first swept one.
  bool tested = true;
  // The FLOP per byte of global memory traffic that you predict, for the roofline. 0 for none.
  double intensity = 0;
  // Put before each label, to keep several variants under one kernel name.
  std::string prefix;
  // For a kernel that handles only M = N = K.
  bool square_only = false;
  // For a kernel that takes A or B transposed. cuBLAS gets the same form.
  Transposed transposed;
  // As `timed_a`.
  Fill timed_b;
  Precision precision = Precision::fp32;
  // Of A, B and C alike. `transposed` applies on top of it.
  bool column_major = false;
};

namespace detail {

// What a launcher's signature promises.
struct SgemmSignature {
  bool plain = false;
  bool takes_scalars = true;
  bool takes_stream = true;
  // What the pointers of its SgemmArgs really point to.
  Element ab = Element::f32;
  Element c = Element::f32;
  bool takes_grid = false;
  // A __global__ function has the type of a host function, so only `.block` tells them apart.
  bool may_be_kernel = false;
};

// `grid` and `block` are zero where the options have no block.
struct LaunchConfig {
  dim3 grid;
  dim3 block;
  cudaStream_t stream;
};

using ConfiguredSgemm = std::function<cudaError_t(const SgemmArgs&, const LaunchConfig&)>;

std::function<void(Kernel&)> sgemm_cases(const ConfiguredSgemm& kernel, SgemmSignature signature,
                                         const SgemmOptions& options);

enum class Order { unfit, sizes_first, sizes_last, with_scalars };

template <class F, class AB, class C, class... Last>
constexpr Order order_before() {
  if constexpr (std::is_invocable_v<F&, int, int, int, AB*, AB*, C*, Last...>) {
    return Order::sizes_first;
  } else if constexpr (std::is_invocable_v<F&, AB*, AB*, C*, int, int, int, Last...>) {
    return Order::sizes_last;
  } else if constexpr (std::is_invocable_v<F&, int, int, int, float, AB*, AB*, float, C*,
                                           Last...>) {
    return Order::with_scalars;
  } else {
    return Order::unfit;
  }
}

struct Parameters {
  Order order;
  bool grid;
  bool stream;
};

template <class F, class AB, class C>
constexpr Parameters parameters_of() {
  if constexpr (order_before<F, AB, C, cudaStream_t>() != Order::unfit) {
    return {order_before<F, AB, C, cudaStream_t>(), false, true};
  } else if constexpr (order_before<F, AB, C>() != Order::unfit) {
    return {order_before<F, AB, C>(), false, false};
  } else if constexpr (order_before<F, AB, C, dim3, dim3, cudaStream_t>() != Order::unfit) {
    return {order_before<F, AB, C, dim3, dim3, cudaStream_t>(), true, true};
  } else {
    return {order_before<F, AB, C, dim3, dim3>(), true, false};
  }
}

template <class F, class AB, class C>
inline constexpr bool multiplies = parameters_of<F, AB, C>().order != Order::unfit;

template <class F>
inline constexpr bool is_void_function = false;
template <class... P>
inline constexpr bool is_void_function<void (*)(P...)> = true;
template <class... P>
inline constexpr bool is_void_function<void (*)(P...) noexcept> = true;

// The arguments take the kernel's own types here, since CUDA copies their bytes.
template <class... P>
cudaError_t launch_kernel(void (*kernel)(P...), const LaunchConfig& config,
                          std::decay_t<P>... arguments) {
  void* addresses[]{&arguments...};
  return cudaLaunchKernel(reinterpret_cast<const void*>(kernel), config.grid, config.block,
                          addresses, 0, config.stream);
}

// Returns the launcher's status, if it gives one.
template <class F, class... Arguments>
cudaError_t call(F& launcher, Arguments... arguments) {
  if constexpr (std::is_same_v<decltype(launcher(arguments...)), cudaError_t>) {
    return launcher(arguments...);
  } else {
    static_cast<void>(launcher(arguments...));
    return cudaSuccess;
  }
}

template <class T>
T* pointer_to(const void* elements) {
  return static_cast<T*>(const_cast<void*>(elements));
}

template <class AB, class C, class F>
struct PlainGemm {
  static constexpr Parameters takes = parameters_of<F, AB, C>();
  static constexpr bool may_be_kernel = is_void_function<F> && !takes.grid && !takes.stream;
  F launcher;

  template <class... Gemm>
  cudaError_t launch([[maybe_unused]] const LaunchConfig& config, Gemm... gemm) {
    if constexpr (takes.grid && takes.stream) {
      return detail::call(launcher, gemm..., config.grid, config.block, config.stream);
    } else if constexpr (takes.grid) {
      return detail::call(launcher, gemm..., config.grid, config.block);
    } else if constexpr (takes.stream) {
      return detail::call(launcher, gemm..., config.stream);
    } else {
      if constexpr (may_be_kernel) {
        if (config.block.x != 0) return detail::launch_kernel(launcher, config, gemm...);
      }
      return detail::call(launcher, gemm...);
    }
  }

  cudaError_t operator()(const SgemmArgs& g, const LaunchConfig& config) {
    const int m = static_cast<int>(g.m);
    const int n = static_cast<int>(g.n);
    const int k = static_cast<int>(g.k);
    AB* a = pointer_to<AB>(g.a);
    AB* b = pointer_to<AB>(g.b);
    C* c = pointer_to<C>(g.c);
    if constexpr (takes.order == Order::sizes_first) {
      return launch(config, m, n, k, a, b, c);
    } else if constexpr (takes.order == Order::sizes_last) {
      return launch(config, a, b, c, m, n, k);
    } else {
      return launch(config, m, n, k, g.alpha, a, b, g.beta, c);
    }
  }
};

template <class AB, class C, class F>
std::function<void(Kernel&)> plain_cases([[maybe_unused]] F launcher,
                                         [[maybe_unused]] const SgemmOptions& options) {
  static_assert(multiplies<F, AB, C>,
                "A plain GEMM is a launcher or a __global__ function of (M, N, K, A, B, C), "
                "(A, B, C, M, N, K) or (M, N, K, alpha, A, B, beta, C). A launcher may go on with "
                "(dim3 grid, dim3 block), and then with a cudaStream_t. Wrap any other in a "
                "lambda. plain_sgemm takes float. plain_gemm also takes __half or __nv_bfloat16, "
                "with C the same or float.");
  if constexpr (multiplies<F, AB, C>) {
    using Gemm = PlainGemm<AB, C, F>;
    return sgemm_cases(Gemm{std::move(launcher)},
                       {true, Gemm::takes.order == Order::with_scalars, Gemm::takes.stream,
                        element_of<AB>(), element_of<C>(), Gemm::takes.grid, Gemm::may_be_kernel},
                       options);
  } else {
    return {};  // so that no second error follows
  }
}

}  // namespace detail

// An SGEMM that keeps all of BLAS's rules.
std::function<void(Kernel&)> sgemm(std::function<Sgemm> kernel, const SgemmOptions& options = {});

// The same on the default stream.
template <class F, class = IfStreamless<F, const SgemmArgs&>>
std::function<void(Kernel&)> sgemm(F kernel, const SgemmOptions& options = {}) {
  auto call = [kernel](const SgemmArgs& g, const detail::LaunchConfig&) mutable {
    return kernel(g);
  };
  return detail::sgemm_cases(call, {false, true, false}, options);
}

// A tutorial's SGEMM: dense matrices, a finite C, and no empty or giant shapes.
// `launcher` takes (M, N, K, A, B, C), (A, B, C, M, N, K) or (M, N, K, alpha, A, B, beta, C).
// It may go on with (dim3 grid, dim3 block), may end in a cudaStream_t, and may return a
// cudaError_t. It may also be the __global__ function itself. That and a grid need `.block`.
template <class F>
std::function<void(Kernel&)> plain_sgemm(F launcher, const SgemmOptions& options = {}) {
  return detail::plain_cases<float, float>(std::move(launcher), options);
}

// The same for the types of the launcher's pointers. A and B are float, __half or __nv_bfloat16.
// C, alpha and beta are each of that type, or float.
template <class F>
std::function<void(Kernel&)> plain_gemm(F launcher, const SgemmOptions& options = {}) {
  if constexpr (detail::multiplies<F, float, float>) {
    return plain_sgemm(std::move(launcher), options);
  } else {
    constexpr bool is_half =
        detail::multiplies<F, __half, __half> || detail::multiplies<F, __half, float>;
    using AB = std::conditional_t<is_half, __half, __nv_bfloat16>;
    using C = std::conditional_t<detail::multiplies<F, AB, float>, float, AB>;
    return detail::plain_cases<AB, C>(std::move(launcher), options);
  }
}

}  // namespace kernelgate
