#include "promises.hpp"

#include <algorithm>
#include <numeric>

#include "inputs.hpp"
#include "worker/limit.hpp"

namespace kernelgate::gemm {
namespace {

constexpr Index most_blocks_in_grid_y = 65'535;
// The cube of a skinny shape's long side would take seconds.
constexpr Index largest_tested_cube = 4096;
// A longer sum in FP16 may lose so much that its bound would hide a fault.
constexpr Index longest_rounded_fp16_sum = 1024;

bool any(Problem::Each each) { return each.a + each.b + each.c > 0; }
bool is_empty(SgemmShape s) { return s.m == 0 || s.n == 0 || s.k == 0; }
bool is_giant(SgemmShape s) { return std::max(s.m, s.n) > most_blocks_in_grid_y; }

Index round_up(Index value, Index step) { return (value + step - 1) / step * step; }

void align_rows(Problem& p) {
  p.offset = {round_up(p.offset.a, 4), round_up(p.offset.b, 4), round_up(p.offset.c, 4)};
  const auto padding_for = [](Index wanted, Extent stored) {
    const auto [rows, cols] = stored;
    // More rows of a huge leading dimension would take hundreds of gigabytes.
    const Index enough = rows > 1 ? (Index{1} << 31) / (rows - 1) + 1 : wanted;
    return round_up(std::max<Index>(cols + std::min(wanted, enough), 1), 4) - cols;
  };
  p.padding = {padding_for(p.padding.a, stored_a(p)), padding_for(p.padding.b, stored_b(p)),
               padding_for(p.padding.c, stored_c(p))};
}

// The advice keeps what is `declared`, or following it would bring back an earlier failure.
Trait ragged(const std::string& what, Index step, SgemmShape tile, SgemmShape declared) {
  tile = {std::lcm(tile.m, declared.m), std::lcm(tile.n, declared.n), std::lcm(tile.k, declared.k)};
  return {what + " that is not a multiple of " + std::to_string(step),
          "To handle any size, check the bounds of every read and write. If the kernel is meant "
          "only for whole tiles, declare their size, as in {.multiple_of = {" +
              std::to_string(tile.m) + ", " + std::to_string(tile.n) + ", " +
              std::to_string(tile.k) + "}}."};
}

bool suits(const Inputs& values, Element ab, const SgemmOptions& options) {
  const bool in_fp32 = options.precision == Precision::fp32;
  switch (values.only) {
    case Inputs::For::fp32_range:
      return ab != Element::f16;
    case Inputs::For::fp32_subnormals:
      return ab == Element::f32 && in_fp32 && !options.flushes_subnormals;
    case Inputs::For::fp16_summed_in_fp32:
      return ab == Element::f16 && in_fp32;
    default:
      return true;
  }
}

}  // namespace

bool is_promised(const Problem& p, detail::SgemmSignature signature, const SgemmOptions& options) {
  if (!suits(p.inputs, signature.ab, options)) return false;
  if (options.square_only && p.shape.m > largest_tested_cube) return false;
  return !signature.plain || !(is_empty(p.shape) || is_giant(p.shape) || any(p.padding) ||
                               any(p.offset) || p.alpha == 0);
}

Problem fitted(Problem p, detail::SgemmSignature signature, const SgemmOptions& options) {
  p.transposed = options.transposed;
  p.column_major = options.column_major;
  p.ab = signature.ab;
  p.c = signature.c;
  p.precision = options.precision;
  SgemmShape tile = options.multiple_of;
  if (options.square_only) {
    p.shape = {p.shape.m, p.shape.m, p.shape.m};
    tile.m = tile.n = tile.k = std::lcm(tile.m, std::lcm(tile.n, tile.k));
  }
  p.shape = {round_up(p.shape.m, tile.m), round_up(p.shape.n, tile.n), round_up(p.shape.k, tile.k)};
  if (!signature.plain && tile.m * tile.n * tile.k > 1) align_rows(p);
  if (!signature.takes_scalars) {
    p.alpha = 1;
    p.beta = 0;
  }
  // The launcher may take alpha in a 16-bit type.
  if (p.ab != Element::f32) p.alpha = std::round(4 * p.alpha) / 4;
  p.finite_c = signature.plain;
  return p;
}

Problem fitted_test(Problem p, detail::SgemmSignature signature, const SgemmOptions& options) {
  p = fitted(std::move(p), signature, options);
  const bool is_too_long =
      p.precision == Precision::fp16 && products_in(p) > longest_rounded_fp16_sum;
  if (p.inputs.exact || is_too_long) p.inputs = exact_inputs(p);
  return p;
}

Inputs exact_inputs(const Problem& p) {
  const Element narrowest = p.precision == Precision::fp16 ? Element::f16 : p.c;
  return inputs::integers(p.shape.k, 1 / worker::rounding_of(narrowest));
}

std::vector<Trait> traits_of(const Problem& p, const SgemmOptions& options) {
  const std::string plain = "A kernel that does not promise this is a kernelgate::plain_sgemm.";
  const auto [m, n, k] = p.shape;
  std::vector<Trait> traits;
  const auto add = [&](bool has, Trait trait) {
    if (has) traits.push_back(std::move(trait));
  };
  add(p.inputs.only == Inputs::For::fp32_subnormals,
      {"subnormal values",
       "atomicAdd and --use_fast_math turn them into zero. Declare that with "
       "{.flushes_subnormals = true}."});
  add(!p.inputs.name.empty(), {"the inputs `" + p.inputs.name + "`"});
  add(is_empty(p.shape), {"a size of 0", plain});
  add(is_giant(p.shape), {"an M or N over 65,535", plain});
  add(any(p.padding), {"a leading dimension above the row's length", plain});
  add(any(p.offset), {"a pointer that is not 256-byte aligned", plain});
  add(p.alpha == 0, {"an alpha of 0", plain});
  add(p.alpha != 1, {"an alpha other than 1"});
  add(p.beta != 0, {"a beta other than 0"});
  add(p.beta == 0, {"a beta of 0"});
  const std::string square =
      std::string("A is M x K and B is K x N, both ") + (p.column_major ? "column" : "row") +
      "-major: look for swapped sizes or grid axes, also in the "
      "launcher's parameters. If the kernel handles only M = N = K, declare {.square_only = true}.";
  add(m != n, {"an M that differs from N", square});
  add(n != k, {"an N that differs from K", square});
  add(m != k, {"an M that differs from K", square});
  add(m != n || n != k, {"a shape that is not square", square});
  const SgemmShape declared = options.multiple_of;
  for (Index step = 4; step <= 256; step *= 2) {
    add(k % step != 0, ragged("a K", step, {1, 1, step}, declared));
    add(m % step + n % step != 0, ragged("an M or N", step, {step, step, 1}, declared));
    add(m % step + n % step + k % step != 0, ragged("a size", step, {step, step, step}, declared));
  }
  return traits;
}

}  // namespace kernelgate::gemm
