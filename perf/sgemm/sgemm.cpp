// Turns an SGEMM into cases.
#include <kernelgate/sgemm.hpp>

#include <set>
#include <sstream>
#include <utility>

#include <kernelgate/cublas.hpp>

#include "problem.hpp"
#include "promises.hpp"

namespace kernelgate {
namespace {

using gemm::Problem;

std::string describe(const Problem& p) {
  std::ostringstream label;
  label << label_of(p.shape);
  if (p.alpha != 1 || p.beta != 0) label << ",alpha=" << p.alpha << ",beta=" << p.beta;
  for (const auto& [name, each] : {std::pair{"pad", p.padding}, {"offset", p.offset}}) {
    if (each.a + each.b + each.c == 0) continue;
    label << ',' << name << '=' << each.a << ':' << each.b << ':' << each.c;
  }
  if (!p.inputs.name.empty()) label << ',' << p.inputs.name;
  return label.str();
}

double products(SgemmShape s) {
  return static_cast<double>(s.m) * static_cast<double>(s.n) * static_cast<double>(s.k);
}

class SgemmCases {
 public:
  SgemmCases(std::function<Sgemm> kernel, detail::SgemmSignature signature, SgemmOptions options)
      : kernel_(std::move(kernel)), signature_(signature), options_(std::move(options)) {}

  void operator()(Kernel& k) const {
    const SgemmShape tile = options_.multiple_of;
    if (tile.m < 1 || tile.n < 1 || tile.k < 1) {
      throw std::runtime_error("multiple_of is " + label_of(tile) + ", but each must be 1 or more");
    }
    if (signature_.plain && options_.workspace) {
      throw std::runtime_error("a plain_sgemm cannot be given a workspace: use kernelgate::sgemm");
    }
    // Fitting can make two problems the same.
    std::set<std::string> labels;
    const auto add = [&](Add kind, const Problem& wanted, const char* suffix = "") {
      const Problem p = gemm::fitted(wanted, signature_, options_);
      const std::string label = describe(p) + suffix;
      if (!labels.insert(label).second) return;
      (k.*kind)(options_.prefix + label, setup(p, kind != Add{&Kernel::test}));
      k.traits(products(p.shape), gemm::traits_of(p, options_));
    };
    for (const SgemmShape& shape : options_.timed) add(&Kernel::time, timed(shape));
    for (const SgemmShape& shape : options_.swept) add(&Kernel::sweep, timed(shape));
    if (options_.tested) {
      for (const Problem& p : gemm::correctness_problems()) {
        if (gemm::is_promised(p, signature_, options_)) add(&Kernel::test, p);
      }
      return;
    }
    for (const SgemmShape& shape : options_.timed) add(&Kernel::test, timed(shape), ",untimed");
    if (options_.timed.empty() && !options_.swept.empty()) {
      add(&Kernel::test, timed(options_.swept.front()), ",untimed");
    }
  }

 private:
  using Add = void (Kernel::*)(const std::string&, Setup);

  [[nodiscard]] Problem timed(SgemmShape shape) const {
    return {.shape = shape, .inputs = {.a = options_.timed_a, .b = options_.timed_b}};
  }

  [[nodiscard]] Setup setup(const Problem& p, bool is_timed) const {
    return [p, is_timed, kernel = kernel_, takes_stream = signature_.takes_stream,
            options = options_](Case& c) {
      const SgemmArgs g = gemm::declare(c, p, options);
      if (takes_stream) {
        c.launch([=](cudaStream_t stream) { gemm::check_returned(kernel(g, stream)); });
      } else {
        c.launch([=] { gemm::check_returned(kernel(g, nullptr)); });
      }
      if (!is_timed) return;
      c.flops(2 * products(p.shape));
      c.intensity(options.intensity);
      cublas::reference(c, [g, transposed = p.transposed](cudaStream_t stream) {
        gemm::call_cublas(cublas::timed(stream), g, transposed);
      });
    };
  }

  std::function<Sgemm> kernel_;
  detail::SgemmSignature signature_;
  SgemmOptions options_;
};

}  // namespace

std::function<void(Kernel&)> detail::sgemm_cases(std::function<Sgemm> kernel,
                                                 SgemmSignature signature, SgemmOptions options) {
  return SgemmCases(std::move(kernel), signature, std::move(options));
}

std::function<void(Kernel&)> sgemm(std::function<Sgemm> kernel, SgemmOptions options) {
  return detail::sgemm_cases(std::move(kernel), {}, std::move(options));
}

}  // namespace kernelgate
