// Everything that `auto` can choose, as a sweep for tuning it to a card.
#include <cmath>

#include <kernelgate/kernels.hpp>
#include <kernelgate/sgemm.hpp>

#include "sgemm_shapes.hpp"

namespace {

namespace kg = kernelgate;
using namespace kg::kernels;

void add_plan(kg::Kernel& k, const std::string& name, const Plan& plan,
              const std::vector<kg::SgemmShape>& shapes, bool tested) {
  kg::sgemm([=](const kg::SgemmArgs& g, cudaStream_t s) { return sgemm_planned(plan, g, s); },
            {.workspace = [=](const kg::SgemmArgs& g) { return sgemm_planned_workspace(plan, g); },
             .timed = {},
             .swept = shapes,
             .tested = tested,
             .prefix = name + "/"})(k);
}

// Slices pay only while C is small and each still has some work.
std::vector<kg::SgemmShape> shapes_for(int slices) {
  std::vector<kg::SgemmShape> shapes;
  for (const kg::SgemmShape& s : kg::suites::varied_shapes) {
    const bool worth_slicing = s.m * s.n * slices <= 5'000'000 && s.k >= kg::Index{32} * slices;
    if (slices == 1 ? s.m * s.n <= kg::Index{4096} * 4096 : worth_slicing) shapes.push_back(s);
  }
  return shapes;
}

// What it costs a split rung to redo a few sums on CUDA cores, and all of them.
void add_fallbacks(kg::Kernel& k) {
  const kg::Fill softmax = [](kg::Index, kg::Index, double r) { return std::exp(1000 * (r - 1)); };
  const kg::Fill infinite = [](kg::Index, kg::Index col, double r) {
    return col == 0 ? HUGE_VAL : r;
  };
  k.source("kernels/gemm/detail/split_finish.cuh");
  for (const auto& [name, fill] : {std::pair{"peaked/", softmax}, {"infinite/", infinite}}) {
    kg::sgemm(sgemm_auto, {.workspace = sgemm_auto_workspace,
                           .timed = {},
                           .swept = {kg::suites::cube(4096)},
                           .timed_a = fill,
                           .tested = false,
                           .prefix = name})(k);
  }
}

void add_plans(kg::Kernel& k) {
  k.source("kernels/gemm/09_pipelined.cu");
  const std::vector<std::string> tiles = tile_names();
  for (int tile = 0; tile < std::ssize(tiles); ++tile) {
    for (const int slices : {1, 2, 4, 8, 16, 32, 64, 128, 256}) {
      // Two slices run both the sliced path and, where k is short, the plain one.
      add_plan(k, tiles[tile] + "," + std::to_string(slices), {Method::cuda_cores, tile, slices},
               shapes_for(slices), slices == 2);
    }
  }
  add_plan(k, "tensor_split", {Method::tensor_split}, shapes_for(1), false);
  add_plan(k, "hopper_split", {Method::hopper_split}, shapes_for(1), false);
}

const kg::Register fallbacks{"sgemm_fallback", add_fallbacks};
const kg::Register plans{"sgemm_plan", add_plans};

}  // namespace
