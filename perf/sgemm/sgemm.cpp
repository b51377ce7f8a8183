// Turns an SGEMM into cases.
#include <kernelgate/sgemm.hpp>

#include <algorithm>
#include <set>
#include <sstream>
#include <utility>

#include <kernelgate/cublas.hpp>

#include "problem.hpp"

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

Index round_up(Index value, Index step) { return (value + step - 1) / step * step; }

// The nearest problem that a kernel with `multiple_of` accepts.
Problem fitted(Problem p, SgemmShape tile) {
  if (tile.m == 1 && tile.n == 1 && tile.k == 1) return p;
  p.shape = {round_up(p.shape.m, tile.m), round_up(p.shape.n, tile.n), round_up(p.shape.k, tile.k)};
  p.offset = {round_up(p.offset.a, 4), round_up(p.offset.b, 4), round_up(p.offset.c, 4)};
  const auto padding_for = [](Index wanted, Index rows, Index cols) {
    // More rows of a huge leading dimension would take hundreds of gigabytes.
    const Index enough = rows > 1 ? (Index{1} << 31) / (rows - 1) + 1 : wanted;
    return round_up(std::max<Index>(cols + std::min(wanted, enough), 1), 4) - cols;
  };
  const auto [m, n, k] = p.shape;
  p.padding = {padding_for(p.padding.a, m, k), padding_for(p.padding.b, k, n),
               padding_for(p.padding.c, m, n)};
  return p;
}

class SgemmCases {
 public:
  SgemmCases(std::function<Sgemm> kernel, SgemmOptions options)
      : kernel_(std::move(kernel)), options_(std::move(options)) {}

  void operator()(Kernel& k) const {
    const SgemmShape tile = options_.multiple_of;
    if (tile.m < 1 || tile.n < 1 || tile.k < 1) {
      throw std::runtime_error("multiple_of is " + label_of(tile) + ", but each must be 1 or more");
    }
    // Rounding can make two problems the same.
    std::set<std::string> labels;
    const auto add = [&](auto kind, const Problem& wanted, bool is_timed) {
      const Problem p = fitted(wanted, tile);
      const std::string label = describe(p);
      if (labels.insert(label).second) (k.*kind)(options_.prefix + label, setup(p, is_timed));
    };
    for (const SgemmShape& shape : options_.timed) add(&Kernel::time, timed(shape), true);
    for (const SgemmShape& shape : options_.swept) add(&Kernel::sweep, timed(shape), true);
    if (!options_.tested) return;
    for (const Problem& p : gemm::correctness_problems()) {
      if (!(p.inputs.subnormal && options_.flushes_subnormals)) add(&Kernel::test, p, false);
    }
  }

 private:
  [[nodiscard]] Problem timed(SgemmShape shape) const {
    return {.shape = shape, .inputs = {.a = options_.timed_a}};
  }

  [[nodiscard]] Setup setup(const Problem& p, bool is_timed) const {
    return [p, is_timed, kernel = kernel_, options = options_](Case& c) {
      const SgemmArgs g = gemm::declare(c, p, options);
      c.launch([=](cudaStream_t stream) { gemm::check_returned(kernel(g, stream)); });
      if (!is_timed) return;
      c.flops(2.0 * static_cast<double>(g.m) * static_cast<double>(g.n) * static_cast<double>(g.k));
      c.intensity(options.intensity);
      cublas::reference(c, [=](cudaStream_t stream) { cublas::sgemm(cublas::timed(stream), g); });
    };
  }

  std::function<Sgemm> kernel_;
  SgemmOptions options_;
};

}  // namespace

std::string label_of(SgemmShape shape) {
  return std::to_string(shape.m) + "x" + std::to_string(shape.n) + "x" + std::to_string(shape.k);
}

std::function<void(Kernel&)> sgemm(std::function<Sgemm> kernel, SgemmOptions options) {
  return SgemmCases(std::move(kernel), std::move(options));
}

}  // namespace kernelgate
