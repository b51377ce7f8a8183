// Every SGEMM shape and check, for one registration line:
//   static const kernelgate::Register mine{"sgemm/mine", kernelgate::plain_sgemm(my_launcher)};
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
};

namespace detail {

// What a launcher's signature promises.
struct SgemmSignature {
  bool plain = false;
  bool takes_scalars = true;
  bool takes_stream = true;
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

}  // namespace detail

// An SGEMM that keeps all of BLAS's rules.
std::function<void(Kernel&)> sgemm(std::function<Sgemm> kernel, SgemmOptions options = {});

// The same on the default stream.
template <class F, class = IfStreamless<F, const SgemmArgs&>>
std::function<void(Kernel&)> sgemm(F kernel, const SgemmOptions& options = {}) {
  auto call = [kernel](const SgemmArgs& g, cudaStream_t) mutable { return kernel(g); };
  return detail::sgemm_cases(call, {false, true, false}, options);
}

// A tutorial's SGEMM: dense row-major matrices, a finite C, and no empty or giant shapes.
// `launcher` takes (M, N, K, A, B, C), (A, B, C, M, N, K) or (M, N, K, alpha, A, B, beta, C), and
// perhaps a last cudaStream_t. It may return a cudaError_t.
template <class F>
std::function<void(Kernel&)> plain_sgemm(F launcher, const SgemmOptions& options = {}) {
  using P = float*;
  constexpr bool sizes_first = detail::takes<F, int, int, int, P, P, P>;
  constexpr bool sizes_last = detail::takes<F, P, P, P, int, int, int>;
  constexpr bool scalars = detail::takes<F, int, int, int, float, P, P, float, P>;
  static_assert(sizes_first || sizes_last || scalars,
                "plain_sgemm takes a host function of (M, N, K, A, B, C), (A, B, C, M, N, K) or "
                "(M, N, K, alpha, A, B, beta, C). Wrap any other in a lambda.");
  constexpr bool takes_stream =
      sizes_first  ? std::is_invocable_v<F&, int, int, int, P, P, P, cudaStream_t>
      : sizes_last ? std::is_invocable_v<F&, P, P, P, int, int, int, cudaStream_t>
                   : std::is_invocable_v<F&, int, int, int, float, P, P, float, P, cudaStream_t>;
  auto kernel = [launcher](const SgemmArgs& g, cudaStream_t stream) mutable {
    const int m = static_cast<int>(g.m);
    const int n = static_cast<int>(g.n);
    const int k = static_cast<int>(g.k);
    float* a = const_cast<float*>(g.a);
    float* b = const_cast<float*>(g.b);
    if constexpr (sizes_first) {
      return detail::call_plain<takes_stream>(launcher, stream, m, n, k, a, b, g.c);
    } else if constexpr (sizes_last) {
      return detail::call_plain<takes_stream>(launcher, stream, a, b, g.c, m, n, k);
    } else {
      return detail::call_plain<takes_stream>(launcher, stream, m, n, k, g.alpha, a, b, g.beta,
                                              g.c);
    }
  };
  return detail::sgemm_cases(kernel, {true, !sizes_first && !sizes_last, takes_stream}, options);
}

}  // namespace kernelgate
