// Everything that `auto` can choose, side by side at the shapes that it is gated on.
#include <kernelgate/kernels.hpp>
#include <kernelgate/sgemm.hpp>

#include "../../kernels/gemm/detail/tiles.hpp"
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

void add_tile(kg::Kernel& k, Method method, int tile) {
  for (const int slices : {1, 2, 4, 8, 16, 32, 64, 128, 256}) {
    // Two slices run both the sliced path and, where k is short, the plain one.
    add_plan(k, {method, tile, slices},
             {.timed = {}, .swept = shapes_for(slices), .tested = slices == 2});
  }
  // Three blocks do not divide a tile's rows evenly. All tiles share the code that adds their sums.
  if (const Plan in_cluster{method, tile, 3, true}; is_valid(in_cluster))
    add_plan(k, in_cluster, {.timed = {}, .swept = shapes_for(3), .tested = tile == 4});
}

void add_plans(kg::Kernel& k) {
  k.source("kernels/gemm/12_auto.cu");
  for (int tile = 0; tile < std::ssize(tiles); ++tile) add_tile(k, Method::cuda_cores, tile);
  for (int tile = 0; tile < std::ssize(tf32_tiles); ++tile) add_tile(k, Method::tf32_split, tile);
  add_plan(k, {Method::gemv, 0, 2}, {.timed = {}});
  for (const Method rung : {Method::tensor_split, Method::hopper_split})
    add_plan(k, {rung}, {.timed = {}, .swept = shapes_for(1), .tested = false});
  // It is no rung, so it gets its correctness cases here.
  add_plan(k, {Method::geforce_split}, {.timed = {}, .swept = shapes_for(1)});
}

const kg::Register plans{"sgemm_plan", add_plans};

}  // namespace
