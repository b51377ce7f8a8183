// Everything that `auto` can choose, side by side at the shapes that it is gated on.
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
  add_plan(k, "gemv,2", {Method::gemv, 0, 2}, {}, true);
  add_plan(k, "tensor_split", {Method::tensor_split}, shapes_for(1), false);
  add_plan(k, "hopper_split", {Method::hopper_split}, shapes_for(1), false);
}

const kg::Register plans{"sgemm_plan", add_plans};

}  // namespace
