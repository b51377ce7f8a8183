// Everything that `auto` can choose, side by side at the shapes that it is gated on.
#include <kernelgate/kernels.hpp>
#include <kernelgate/sgemm.hpp>

#include "sgemm_plan_cases.hpp"
#include "sgemm_shapes.hpp"

namespace {

namespace kg = kernelgate;
using namespace kg::kernels;
using kg::suites::add_plan;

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
      add_plan(k, {Method::cuda_cores, tile, slices},
               {.timed = {},
                .swept = shapes_for(slices),
                .tested = slices == 2,
                .prefix = tiles[tile] + "," + std::to_string(slices) + "/"});
    }
  }
  add_plan(k, {Method::gemv, 0, 2}, {.timed = {}, .prefix = "gemv,2/"});
  add_plan(k, {Method::tensor_split},
           {.timed = {}, .swept = shapes_for(1), .tested = false, .prefix = "tensor_split/"});
  add_plan(k, {Method::hopper_split},
           {.timed = {}, .swept = shapes_for(1), .tested = false, .prefix = "hopper_split/"});
}

const kg::Register plans{"sgemm_plan", add_plans};

}  // namespace
