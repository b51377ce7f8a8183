// Turns a GEMM into cases.
#include <kernelgate/sgemm.hpp>

#include <algorithm>
#include <memory>
#include <set>
#include <utility>

#include "alternatives.hpp"
#include "kernel.hpp"
#include "launch_config.hpp"
#include "promises.hpp"
#include "worker/case.hpp"
#include "worker/registry.hpp"

namespace kernelgate {
namespace gemm {
namespace {

double products(SgemmShape s) {
  return static_cast<double>(s.m) * static_cast<double>(s.n) * static_cast<double>(s.k);
}

void suggest_alternatives(Case& c, const std::shared_ptr<const SgemmKernel>& kernel,
                          const Problem& p) {
  for (const Alternative& other : alternatives_to(p, kernel->signature)) {
    c.suggest(other.advice, [kernel, evidence = other.evidence](Case& retry) {
      kernel->declare(retry, evidence);
    });
  }
}

Setup setup_of(std::shared_ptr<const SgemmKernel> kernel, const Problem& p, bool is_timed) {
  return [kernel = std::move(kernel), p, is_timed](Case& c) {
    const Operands operands = kernel->declare(c, {p}).front();
    Case::State::of(c).hint = grid_hint(p.shape, kernel->options);
    Case::State::of(c).suggest_on_failure = [kernel, p](Case& failed) {
      suggest_alternatives(failed, kernel, p);
    };
    if (!is_timed) return;
    if (p.beta == 0) declare_exact_rows(c, operands);
    c.flops(2 * products(p.shape));
    c.intensity(kernel->options.intensity);
    declare_reference(c, operands);
  };
}

// Empty where the options suit the kernel.
std::string mistake_in(const SgemmOptions& options, detail::SgemmSignature signature) {
  const SgemmShape tile = options.multiple_of;
  if (tile.m < 1 || tile.n < 1 || tile.k < 1) {
    return "multiple_of is " + label_of(tile) + ", but each must be 1 or more";
  }
  if (signature.plain && options.workspace) {
    return "a plain_sgemm cannot be given a workspace: use kernelgate::sgemm";
  }
  if (options.precision == Precision::tf32 && signature.ab != Element::f32) {
    return "Precision::tf32 is for a kernel whose A and B are float";
  }
  if (options.precision == Precision::fp16 && signature.ab != Element::f16) {
    return "Precision::fp16 is for a kernel whose A and B are __half";
  }
  return block_mistake(signature, options);
}

// Only a launch shows whether `.block` was right about a function being __global__.
void check_kind_of_function(bool launched_as_kernel, cudaError_t status) {
  if (!launched_as_kernel && cudaPeekAtLastError() == cudaErrorMissingConfiguration) {
    throw std::runtime_error("a __global__ function needs a block size, as in {.block = {32, 32}}");
  }
  if (launched_as_kernel &&
      (status == cudaErrorInvalidDeviceFunction || status == cudaErrorInvalidResourceHandle)) {
    throw std::runtime_error(std::string("CUDA knows no such __global__ function (") +
                             cudaGetErrorName(status) +
                             "). If it is a launcher that chooses its own grid, remove `.block`");
  }
}

std::function<Sgemm> configured(const detail::ConfiguredSgemm& call,
                                detail::SgemmSignature signature, const SgemmOptions& options) {
  // Each launch of a case holds a copy.
  const auto shared = std::make_shared<const SgemmOptions>(options);
  return [=](const SgemmArgs& g, cudaStream_t stream) {
    const cudaError_t status = call(g, {grid_for({g.m, g.n, g.k}, *shared), shared->block, stream});
    if (signature.may_be_kernel) check_kind_of_function(has_block(*shared), status);
    return status;
  };
}

// Why it cannot be timed at exactly this shape. Empty where it can.
std::string refusal_of(SgemmShape shape, const SgemmKernel& kernel) {
  const std::string nearest =
      label_of(fitted({.shape = shape}, kernel.signature, kernel.options).shape);
  if (nearest == label_of(shape)) return grid_mistake(shape, kernel.options);
  const bool is_square = shape.m == shape.n && shape.n == shape.k;
  return std::string("it is registered with ") +
         (kernel.options.square_only && !is_square ? "`.square_only`" : "`.multiple_of`") +
         ". The nearest shape is " + nearest;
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
  worker::Registry& registry = Kernel::State::of(k).registry;
  for (const auto& sizes : registry.shapes) {
    const SgemmShape shape{sizes[0], sizes[1], sizes[2]};
    const std::string name = kernel->name + "/" + options.prefix + label_of(shape);
    // One kernel may be described in several calls.
    if (std::ranges::count(registry.shaped, name, &worker::ShapedCase::name) != 0) {
      labels.insert(label_of(shape));
      continue;
    }
    registry.shaped.push_back({name, refusal_of(shape, *kernel)});
    if (registry.shaped.back().refusal.empty()) add(&Kernel::time, timed(shape));
  }
  // Shapes that give way stay as sweeps, since rules may name them.
  const Add own_kind = registry.shapes.empty() ? Add{&Kernel::time} : Add{&Kernel::sweep};
  for (const SgemmShape& shape : options.timed) add(own_kind, timed(shape));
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
    if (is_promised(p, signature, options)) kept.push_back(fitted_test(p, signature, options));
  }
  return kept;
}

std::vector<Operands> SgemmKernel::declare(Case& c, const Problems& problems) const {
  std::vector<Operands> all;
  for (const Problem& p : problems) all.push_back(declare_operands(c, p, options.workspace));
  const auto launch = [all, call = launcher](cudaStream_t stream) {
    for (const Operands& operands : all) check_returned(call(operands.args, stream));
  };
  if (signature.takes_stream) {
    c.launch(launch);
  } else {
    c.launch([launch] { launch(nullptr); });
  }
  c.expect([all](cudaStream_t stream) {
    for (const Operands& operands : all) cublas_answer(operands, stream);
  });
  return all;
}

}  // namespace gemm

std::function<void(Kernel&)> detail::sgemm_cases(const ConfiguredSgemm& kernel,
                                                 SgemmSignature signature,
                                                 const SgemmOptions& options) {
  if (signature.may_be_kernel && gemm::has_block(options)) signature.takes_stream = true;
  return [=](Kernel& k) {
    Kernel::State& state = Kernel::State::of(k);
    if (const std::string mistake = gemm::mistake_in(options, signature); !mistake.empty()) {
      throw std::runtime_error(state.name + ": " + mistake);
    }
    const auto named = std::make_shared<gemm::SgemmKernel>(gemm::SgemmKernel{
        state.name, gemm::configured(kernel, signature, options), signature, options});
    gemm::add_cases(k, named);
    if (options.tested) state.registry.descriptions.emplace_back(*named);
  };
}

std::function<void(Kernel&)> sgemm(std::function<Sgemm> kernel, const SgemmOptions& options) {
  const auto call = [kernel = std::move(kernel)](const SgemmArgs& g,
                                                 const detail::LaunchConfig& config) {
    return kernel(g, config.stream);
  };
  return detail::sgemm_cases(call, {}, options);
}

}  // namespace kernelgate
