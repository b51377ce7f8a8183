// Turns an SGEMM into cases.
#include <kernelgate/sgemm.hpp>

#include <memory>
#include <set>
#include <utility>

#include <kernelgate/cublas.hpp>

#include "kernel.hpp"
#include "promises.hpp"
#include "worker/registry.hpp"

namespace kernelgate {
namespace gemm {
namespace {

double products(SgemmShape s) {
  return static_cast<double>(s.m) * static_cast<double>(s.n) * static_cast<double>(s.k);
}

Setup setup_of(std::shared_ptr<const SgemmKernel> kernel, const Problem& p, bool is_timed) {
  return [kernel = std::move(kernel), p, is_timed](Case& c) {
    const Operands operands =
        declare_operands(c, p, relative_tolerance(p), kernel->options.workspace);
    kernel->declare_launch(c, operands.args);
    c.expect([=](cudaStream_t stream) { cublas_answer(operands, stream); });
    if (!is_timed) return;
    c.flops(2 * products(p.shape));
    c.intensity(kernel->options.intensity);
    cublas::reference(c, [=](cudaStream_t stream) {
      call_cublas(cublas::timed(stream), operands.args, operands.transposed);
    });
  };
}

void refuse_bad_options(const SgemmKernel& kernel) {
  const SgemmShape tile = kernel.options.multiple_of;
  if (tile.m < 1 || tile.n < 1 || tile.k < 1) {
    throw std::runtime_error("multiple_of is " + label_of(tile) + ", but each must be 1 or more");
  }
  if (kernel.signature.plain && kernel.options.workspace) {
    throw std::runtime_error("a plain_sgemm cannot be given a workspace: use kernelgate::sgemm");
  }
}

void add_cases(Kernel& k, const std::shared_ptr<const SgemmKernel>& kernel) {
  using Add = void (Kernel::*)(const std::string&, Setup);
  const SgemmOptions& options = kernel->options;
  // Fitting can make two problems the same.
  std::set<std::string> labels;
  const auto add = [&](Add kind, const Problem& p, const char* suffix = "") {
    const std::string label = label_of(p) + suffix;
    if (!labels.insert(label).second) return;
    (k.*kind)(options.prefix + label, setup_of(kernel, p, kind != Add{&Kernel::test}));
    k.traits(products(p.shape), traits_of(p, options));
  };
  const auto timed = [&](SgemmShape shape) {
    return fitted({.shape = shape, .inputs = {.a = options.timed_a, .b = options.timed_b}},
                  kernel->signature, options);
  };
  for (const SgemmShape& shape : options.timed) add(&Kernel::time, timed(shape));
  for (const SgemmShape& shape : options.swept) add(&Kernel::sweep, timed(shape));
  if (options.tested) {
    for (const Problem& p : kernel->promised(correctness_problems())) add(&Kernel::test, p);
    return;
  }
  for (const SgemmShape& shape : options.timed) add(&Kernel::test, timed(shape), ",untimed");
  if (options.timed.empty() && !options.swept.empty()) {
    add(&Kernel::test, timed(options.swept.front()), ",untimed");
  }
}

}  // namespace

Problems SgemmKernel::promised(const Problems& problems) const {
  Problems kept;
  for (const Problem& p : problems) {
    if (is_promised(p, signature, options)) kept.push_back(fitted(p, signature, options));
  }
  return kept;
}

void SgemmKernel::declare_launch(Case& c, const SgemmArgs& args) const {
  if (signature.takes_stream) {
    c.launch([=, call = launcher](cudaStream_t stream) { check_returned(call(args, stream)); });
  } else {
    c.launch([=, call = launcher] { check_returned(call(args, nullptr)); });
  }
}

}  // namespace gemm

std::function<void(Kernel&)> detail::sgemm_cases(std::function<Sgemm> kernel,
                                                 SgemmSignature signature, SgemmOptions options) {
  return [unnamed =
              gemm::SgemmKernel{"", std::move(kernel), signature, std::move(options)}](Kernel& k) {
    gemm::refuse_bad_options(unnamed);
    Kernel::State& state = Kernel::State::of(k);
    const auto named = std::make_shared<gemm::SgemmKernel>(unnamed);
    named->name = state.name;
    gemm::add_cases(k, named);
    if (named->options.tested) state.registry.descriptions.emplace_back(*named);
  };
}

std::function<void(Kernel&)> sgemm(std::function<Sgemm> kernel, SgemmOptions options) {
  return detail::sgemm_cases(std::move(kernel), {}, std::move(options));
}

}  // namespace kernelgate
