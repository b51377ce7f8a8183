// Every GEMM shape and check, for one registration line:
//   static const kernelgate::Register mine{"sgemm/mine", kernelgate::plain_gemm(my_launcher)};
#pragma once

#include <functional>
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
inline std::string label_of(SgemmShape shape) {
  return std::to_string(shape.m) + "x" + std::to_string(shape.n) + "x" + std::to_string(shape.k);
}

enum class Precision {
  fp32,  // sums in FP32
  tf32,  // the same, of float inputs that are first cut to TF32
  fp16,  // sums of __half inputs in FP16
};

struct SgemmOptions {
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
};

std::function<void(Kernel&)> sgemm_cases(std::function<Sgemm> kernel, SgemmSignature signature,
                                         SgemmOptions options);

template <class F, class... Arguments>
inline constexpr bool takes =
    std::is_invocable_v<F&, Arguments...> || std::is_invocable_v<F&, Arguments..., cudaStream_t>;

// Returns the launcher's status, if it gives one.
template <bool WithStream, class F, class... Arguments>
cudaError_t call_plain(F& launcher, [[maybe_unused]] cudaStream_t stream, Arguments... arguments) {
  if constexpr (WithStream) {
    return call_plain<false>(launcher, stream, arguments..., stream);
  } else if constexpr (std::is_same_v<std::invoke_result_t<F&, Arguments...>, cudaError_t>) {
    return launcher(arguments...);
  } else {
    static_cast<void>(launcher(arguments...));
    return cudaSuccess;
  }
}

template <class F, class AB, class C>
inline constexpr bool multiplies =
    takes<F, int, int, int, AB*, AB*, C*> || takes<F, AB*, AB*, C*, int, int, int> ||
    takes<F, int, int, int, float, AB*, AB*, float, C*>;

template <class T>
T* pointer_to(const void* elements) {
  return static_cast<T*>(const_cast<void*>(elements));
}

template <class AB, class C, class F>
std::function<void(Kernel&)> plain_cases(F launcher, const SgemmOptions& options) {
  static_assert(multiplies<F, AB, C>,
                "A plain GEMM is a host function of (M, N, K, A, B, C), (A, B, C, M, N, K) or "
                "(M, N, K, alpha, A, B, beta, C). Wrap any other in a lambda. plain_sgemm takes "
                "float. plain_gemm also takes __half or __nv_bfloat16, with C the same or float.");
  constexpr bool sizes_first = takes<F, int, int, int, AB*, AB*, C*>;
  constexpr bool sizes_last = takes<F, AB*, AB*, C*, int, int, int>;
  constexpr bool takes_stream =
      sizes_first ? std::is_invocable_v<F&, int, int, int, AB*, AB*, C*, cudaStream_t>
      : sizes_last
          ? std::is_invocable_v<F&, AB*, AB*, C*, int, int, int, cudaStream_t>
          : std::is_invocable_v<F&, int, int, int, float, AB*, AB*, float, C*, cudaStream_t>;
  auto kernel = [launcher](const SgemmArgs& g, cudaStream_t stream) mutable {
    const int m = static_cast<int>(g.m);
    const int n = static_cast<int>(g.n);
    const int k = static_cast<int>(g.k);
    AB* a = pointer_to<AB>(g.a);
    AB* b = pointer_to<AB>(g.b);
    C* c = pointer_to<C>(g.c);
    if constexpr (sizes_first) {
      return call_plain<takes_stream>(launcher, stream, m, n, k, a, b, c);
    } else if constexpr (sizes_last) {
      return call_plain<takes_stream>(launcher, stream, a, b, c, m, n, k);
    } else {
      return call_plain<takes_stream>(launcher, stream, m, n, k, g.alpha, a, b, g.beta, c);
    }
  };
  return sgemm_cases(
      kernel, {true, !sizes_first && !sizes_last, takes_stream, element_of<AB>(), element_of<C>()},
      options);
}

}  // namespace detail

// An SGEMM that keeps all of BLAS's rules.
std::function<void(Kernel&)> sgemm(std::function<Sgemm> kernel, SgemmOptions options = {});

// The same on the default stream.
template <class F, class = IfStreamless<F, const SgemmArgs&>>
std::function<void(Kernel&)> sgemm(F kernel, const SgemmOptions& options = {}) {
  auto call = [kernel](const SgemmArgs& g, cudaStream_t) mutable { return kernel(g); };
  return detail::sgemm_cases(call, {false, true, false}, options);
}

// A tutorial's SGEMM: dense matrices, a finite C, and no empty or giant shapes.
// `launcher` takes (M, N, K, A, B, C), (A, B, C, M, N, K) or (M, N, K, alpha, A, B, beta, C), and
// perhaps a last cudaStream_t. It may return a cudaError_t.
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
