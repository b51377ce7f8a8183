// What `auto` and the split rungs promise beyond the cases that every SGEMM gets.
#include <cmath>
#include <memory>

#include <kernelgate/cublas.hpp>
#include <kernelgate/kernels.hpp>

#include "gemm/detail/tuning.hpp"
#include "product.hpp"

namespace {

namespace kg = kernelgate;
using namespace kg::kernels;
using kg::test::declare_product;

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
      if (status == cudaErrorNotSupported) throw kg::Unsupported("not on this card");
      kg::check(status);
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
  return sgemm_planned(plan_here({g}, Among::whole_tiles), g, stream);
}

void add_graph_cases(kg::Kernel& k) {
  constexpr kg::SgemmShape with_stand_in{3001, 3003, 401};
  for (const kg::SgemmShape& s :
       {kg::SgemmShape{1500, 1400, 700}, {100, 120, 30000}, with_stand_in}) {
    const std::string shape = "/" + kg::label_of(s);
    k.test("tensor_split" + shape,
           graph_matches_launch(sgemm_tensor_split, sgemm_split_workspace, s));
    k.test("hopper_split" + shape,
           graph_matches_launch(sgemm_hopper_split, sgemm_split_workspace, s));
    k.test("auto" + shape, graph_matches_launch(sgemm_auto, sgemm_auto_workspace, s));
  }
  // Few values are lost, but each meets a large one. The split holds the rows from 1024 on, so only
  // a hand-over makes them equal the stand-in's, bit for bit.
  const auto exponent = [](Index along_k) { return static_cast<int>(along_k * 37 % 27) - 13; };
  const kg::Fill a = [=](Index row, Index col, double random) {
    return row < 1024 ? std::ldexp(random, exponent(col)) : random;
  };
  const kg::Fill b = [=](Index row, Index, double random) {
    return std::ldexp(random, -exponent(row));
  };
  const auto handed_over = [&](kg::Sgemm* kernel) {
    return graph_matches_launch(kernel, sgemm_split_workspace, with_stand_in, a, b, stand_in);
  };
  k.test("tensor_split/handed_over", handed_over(sgemm_tensor_split));
  k.test("hopper_split/handed_over", handed_over(sgemm_hopper_split));
}

const kg::Register graphs{"graph", add_graph_cases};

kg::Setup matches_cublas(kg::Sgemm* kernel, kg::SgemmWorkspace* workspace, kg::SgemmShape shape,
                         const kg::Fill& a = {}, const kg::Fill& b = {}) {
  return [=](kg::Case& c) {
    kg::SgemmArgs g = declare_product(c, shape, {1e-4, 1e-4}, a, b);
    g.workspace_bytes = workspace(g);
    g.workspace = c.workspace(g.workspace_bytes);
    c.launch([=](cudaStream_t stream) {
      const cudaError_t status = kernel(g, stream);
      if (status == cudaErrorNotSupported) throw kg::Unsupported("not on this card");
      kg::check(status);
    });
    c.expect([=](cudaStream_t stream) { kg::cublas::sgemm(kg::cublas::exact(stream), g); });
  };
}

std::size_t untuned_workspace(const kg::SgemmArgs& g) {
  return sgemm_planned_workspace(plan_here({g}, Among::untuned), g);
}

// Tuning could give the first more slices, and on a GeForce card the second a split.
void add_workspace_cases(kg::Kernel& k) {
  for (const kg::SgemmShape& s : {kg::SgemmShape{64, 2304, 768}, {2048, 2048, 512}}) {
    k.test("untuned/" + kg::label_of(s), matches_cublas(sgemm_auto, untuned_workspace, s));
  }
}

const kg::Register workspaces{"workspace", add_workspace_cases};

// Every row has an Inf, so each sum is Inf, -Inf or NaN, and must be the same one as in FP32.
double infinite_rows(Index row, Index col, double random) {
  if (row % 50 == 7 && col == 100) return NAN;
  const bool infinite = col == row % 5 || (row % 3 == 0 && col == 150);
  return infinite ? std::copysign(HUGE_VAL, random) : row % 4 == 0 ? 1e30 * random : random;
}

// What such an Inf meets: a zero, an Inf, a value that FP16 holds as a subnormal or loses, and a
// tiny one in a column that has an Inf elsewhere.
double partners(Index row, Index col, double random) {
  if (col == 20 || (col % 7 == 1 && row == 0)) return 0;
  if (col % 7 == 2 && row == 1) return std::copysign(HUGE_VAL, random);
  if (col % 7 == 2 && row == 2) return 1e-30 * random;
  if (col % 128 == 3 && row == 3) return std::copysign(0x1p-34, random);
  return col % 128 == 4 && row == 4 ? 1e-30 * random : random;
}

void add_infinite_cases(kg::Kernel& k) {
  const auto transposed = [](const kg::Fill& fill) -> kg::Fill {
    return [=](Index row, Index col, double random) { return fill(col, row, random); };
  };
  for (const auto& [name, kernel] :
       {std::pair{"tensor_split", &sgemm_tensor_split}, {"hopper_split", &sgemm_hopper_split}}) {
    constexpr kg::SgemmShape shape{300, 260, 200};
    k.test(std::string(name) + "/in_a",
           matches_cublas(kernel, sgemm_split_workspace, shape, infinite_rows, partners));
    k.test(std::string(name) + "/in_b",
           matches_cublas(kernel, sgemm_split_workspace, shape, transposed(partners),
                          transposed(infinite_rows)));
  }
}

const kg::Register infinities{"infinities", add_infinite_cases};

}  // namespace
