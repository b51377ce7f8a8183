// What `auto` and the split rungs promise beyond the cases that every SGEMM gets.
#include <cmath>
#include <memory>

#include <kernelgate/cublas.hpp>
#include <kernelgate/kernels.hpp>

#include "cases.hpp"
#include "gemm/detail/tuning.hpp"
#include "product.hpp"
#include "sgemm/kernel.hpp"
#include "sgemm/problem.hpp"

namespace {

namespace kg = kernelgate;
using namespace kg::kernels;
using kg::gemm::check_returned;
using kg::test::check_case;
using kg::test::declare_product;
using kg::test::geforce_split;

// Capture fails on any synchronisation or allocation, and a tolerance of 0 asks for the same bits.
kg::Setup graph_matches_launch(kg::Sgemm* kernel, kg::SgemmWorkspace* workspace,
                               kg::SgemmShape shape, const kg::Fill& a = {}, const kg::Fill& b = {},
                               kg::Sgemm* expected = nullptr) {
  return [=](kg::Case& c) {
    kg::SgemmArgs g = declare_product(c, shape, {}, a, b);
    g.alpha = 2;  // exact, so that it is of no account how a kernel rounds alpha and beta
    g.workspace_bytes = workspace(g);
    g.workspace = c.workspace(g.workspace_bytes);
    c.launch([=](cudaStream_t stream) {
      cudaGraph_t captured = nullptr;
      kg::check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
      const cudaError_t status = kernel(g, stream);
      kg::check(cudaStreamEndCapture(stream, &captured));
      const std::shared_ptr<CUgraph_st> graph(captured, cudaGraphDestroy);
      check_returned(status);
      cudaGraphExec_t instance = nullptr;
      kg::check(cudaGraphInstantiate(&instance, captured));
      const std::shared_ptr<CUgraphExec_st> executable(instance, cudaGraphExecDestroy);
      kg::check(cudaGraphLaunch(instance, stream));
    });
    c.expect([=](cudaStream_t stream) {
      kg::check((expected != nullptr ? expected : kernel)(g, stream));
    });
  };
}

cudaError_t stand_in(const kg::SgemmArgs& g, cudaStream_t stream) {
  return sgemm_planned(plan_for_current_card({g}, fallback_limits), g, stream);
}

TEST_CASE("a captured graph gives the same bits as a launch", "[promises]") {
  constexpr kg::SgemmShape with_stand_in{3001, 3003, 401};
  for (const kg::SgemmShape& s :
       {kg::SgemmShape{1500, 1400, 700}, {100, 120, 30000}, with_stand_in}) {
    const std::string shape = "/" + kg::label_of(s);
    check_case("tensor_split" + shape,
               graph_matches_launch(sgemm_tensor_split, sgemm_split_workspace, s));
    check_case("hopper_split" + shape,
               graph_matches_launch(sgemm_hopper_split, sgemm_split_workspace, s));
    check_case("geforce_split" + shape,
               graph_matches_launch(geforce_split, sgemm_split_workspace, s));
    check_case("auto" + shape, graph_matches_launch(sgemm_auto, sgemm_auto_workspace, s));
  }
  // So few values are lost that only a sample of the sums shows the harm. The split holds the rows
  // from 1024 on, so only a hand-over makes them equal the stand-in's, bit for bit.
  const auto exponent = [](Index along_k) { return static_cast<int>(along_k * 37 % 25) - 12; };
  const kg::Fill a = [=](Index row, Index col, double random) {
    return row < 1024 ? std::ldexp(random, exponent(col)) : random;
  };
  const kg::Fill b = [=](Index row, Index, double random) {
    return std::ldexp(random, -exponent(row));
  };
  const auto handed_over = [&](kg::Sgemm* kernel, kg::Sgemm* to = stand_in) {
    return graph_matches_launch(kernel, sgemm_split_workspace, with_stand_in, a, b, to);
  };
  check_case("tensor_split/handed_over", handed_over(sgemm_tensor_split));
  check_case("hopper_split/handed_over", handed_over(sgemm_hopper_split, kg::test::tf32_split));
  check_case("geforce_split/handed_over", handed_over(geforce_split));
}

kg::Setup split_matches_cublas(kg::Sgemm* kernel, const kg::Fill& a, const kg::Fill& b) {
  return [=](kg::Case& c) {
    kg::SgemmArgs g = declare_product(c, {300, 260, 400}, {}, a, b);
    g.workspace_bytes = sgemm_split_workspace(g);
    g.workspace = c.workspace(g.workspace_bytes);
    c.launch([=](cudaStream_t stream) { check_returned(kernel(g, stream)); });
    c.expect([=](cudaStream_t stream) { kg::cublas::sgemm(kg::cublas::exact(stream), g); });
  };
}

// Every row has an Inf, so each sum is Inf, -Inf or NaN, and must be the same one as in FP32.
double infinite_rows(Index row, Index col, double random) {
  if (row % 50 == 7 && col == 100) return NAN;
  const bool infinite = col == row % 5 || (row % 3 == 0 && col == 150);
  // With huge values too, a tile of `tf32_split` goes to CUDA cores. So the first rows have none.
  const bool huge = row >= 128 && row % 4 == 0;
  return infinite ? std::copysign(HUGE_VAL, random) : huge ? 1e30 * random : random;
}

// `geforce_split` counts a value near zero as a loss, and would compute its NaN sums again.
double away_from_zero(double random) { return (std::copysign(1, random) + random) / 2; }

// What such an Inf meets: a zero, an Inf, and a tiny value in a column that has an Inf elsewhere.
// These columns lose nothing, so every sum comes from tensor cores.
double exact_partners(Index row, Index col, double random) {
  if (col == 20 || (col % 7 == 1 && row == 0)) return 0;
  if (col % 7 == 2 && row == 1) return std::copysign(HUGE_VAL, random);
  return col % 7 == 2 && row == 2 ? 1e-30 * random : away_from_zero(random);
}

// A value that FP16 holds as a subnormal, and one that it loses, which would make a false NaN.
double tiny_partners(Index row, Index col, double random) {
  if (col == 3 && row == 3) return std::copysign(0x1p-34, random);
  return col == 200 && row == 4 ? 1e-30 * random : away_from_zero(random);
}

TEST_CASE("Inf and NaN come out of tensor cores as they do in FP32", "[promises]") {
  const auto transposed = [](const kg::Fill& fill) -> kg::Fill {
    return [=](Index row, Index col, double random) { return fill(col, row, random); };
  };
  for (const auto& [name, kernel] : {std::pair{"tensor_split/", &sgemm_tensor_split},
                                     {"hopper_split/", &sgemm_hopper_split},
                                     {"geforce_split/", &geforce_split},
                                     {"tf32_split/", &kg::test::tf32_split}}) {
    for (const auto& [kind, partners] :
         {std::pair{"exact", &exact_partners}, {"tiny", &tiny_partners}}) {
      const std::string label = std::string(name) + kind;
      check_case(label + "_b", split_matches_cublas(kernel, infinite_rows, partners));
      check_case(label + "_a",
                 split_matches_cublas(kernel, transposed(partners), transposed(infinite_rows)));
    }
  }
}

// Once scaled, hi is nearly 32 and lo nearly 16, and no sign differs.
double largest_parts(Index, Index, double random) {
  return 2043.48 + std::round(4 * random) + random / 100;
}

// Most of its registered cases have so short a k that they run `tensor_split`.
TEST_CASE("`geforce_split` is right where it sums in FP16", "[promises]") {
  using namespace kg::gemm;
  Problems problems{
      {.shape = {130, 70, 0}, .inputs = {"largest_parts", largest_parts, largest_parts}}};
  for (const auto group : {tile_edges, alpha_and_beta, special_values}) {
    for (const Problem& p : group()) problems.push_back(p);
  }
  for (Problem& p : problems) p.shape.k += 384;
  const SgemmKernel kernel{
      "geforce_split", geforce_split, {}, {.workspace = sgemm_split_workspace}};
  for (const Problem& p : kernel.promised(problems)) {
    check_case(label_of(p), [&](kg::Case& c) { kernel.declare(c, {p}); });
  }
}

}  // namespace
