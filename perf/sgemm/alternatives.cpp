#include "alternatives.hpp"

#include <algorithm>
#include <optional>

#include "promises.hpp"

namespace kernelgate::gemm {
namespace {

// A report shows only the smallest failure, so advice on a large one would go unread.
constexpr Index most_elements_retried = Index{1} << 20;
// So few results can meet a looser bound by chance, and are drawn several times.
constexpr Index few_results = 16;
constexpr std::size_t draws_of_few = 6;

struct Change {
  Problem problem;
  std::string how;     // completes "It passes ..."
  std::string option;  // that declares it
};

bool is_cheap(const Problem& p) {
  const auto [m, n, k] = p.shape;
  return m * k + k * n + m * n <= most_elements_retried &&
         p.padding.a + p.padding.b + p.padding.c == 0;
}

std::string spelled(bool value) { return value ? "true" : "false"; }

std::vector<Change> other_layouts(const Problem& p, detail::SgemmSignature signature) {
  // A kernel that is told its leading dimensions would overrun with those of another layout.
  if (!signature.plain) return {};
  // A single row is also a column, and special values can look the same both ways.
  if (std::min({p.shape.m, p.shape.n, p.shape.k}) < 2) return {};
  if (!p.inputs.name.empty() && !p.inputs.exact) return {};
  Problem order = p;
  order.column_major = !p.column_major;
  Problem b = p;
  b.transposed.b = !p.transposed.b;
  return {{order, order.column_major ? "as column-major" : "as row-major",
           ".column_major = " + spelled(order.column_major)},
          {b, b.transposed.b ? "with B transposed" : "with B not transposed",
           std::string(".transposed = {") + (b.transposed.a ? ".a = true, " : "") +
               ".b = " + spelled(b.transposed.b) + "}"}};
}

std::optional<Change> lower_precision(Problem p) {
  if (p.precision != Precision::fp32 || p.ab == Element::bf16 || p.inputs.exact) return {};
  if (p.inputs.only == Inputs::For::fp32_subnormals) return {};
  if (p.ab == Element::f32) {
    p.precision = Precision::tf32;
    return Change{p, "in TF32", ".precision = kernelgate::Precision::tf32"};
  }
  p.precision = Precision::fp16;
  return Change{p, "with FP16 accumulators", ".precision = kernelgate::Precision::fp16"};
}

// In the order of SgemmOptions, which C++ requires.
Change both(const Change& layout, const Change& precision) {
  const bool layout_first = layout.option.starts_with(".transposed");
  return {precision.problem, layout.how + " and " + precision.how,
          layout_first ? layout.option + ", " + precision.option
                       : precision.option + ", " + layout.option};
}

Alternative alternative_of(const Change& change) {
  const Problem& p = change.problem;
  Problems evidence(p.shape.m * p.shape.n < few_results ? draws_of_few : 1, p);
  // A looser bound can hide a lost term, and whole numbers cannot.
  Problem& exact = evidence.emplace_back(p);
  exact.alpha = 1;
  exact.beta = 0;
  exact.inputs = exact_inputs(p);
  return {
      "It passes " + change.how + ". If that is what you meant, declare {" + change.option + "}",
      std::move(evidence)};
}

}  // namespace

std::vector<Alternative> alternatives_to(const Problem& p, detail::SgemmSignature signature) {
  if (!is_cheap(p)) return {};
  const std::vector<Change> layouts = other_layouts(p, signature);
  std::vector<Change> changes = layouts;
  if (const auto lower = lower_precision(p)) changes.push_back(*lower);
  for (const Change& layout : layouts) {
    if (const auto lower = lower_precision(layout.problem)) changes.push_back(both(layout, *lower));
  }
  std::vector<Alternative> alternatives(changes.size());
  std::ranges::transform(changes, alternatives.begin(), alternative_of);
  return alternatives;
}

}  // namespace kernelgate::gemm
