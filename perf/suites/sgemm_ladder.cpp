// The SGEMM ladder: one registration for each rung.
#include <kernelgate/kernels.hpp>
#include <kernelgate/sgemm.hpp>

#include "sgemm_shapes.hpp"

namespace {

namespace kg = kernelgate;
using namespace kg::kernels;
using namespace kg::suites;

// A block loads m + n floats for each 2 m n FLOP.
constexpr double intensity_of_tile(double m, double n) { return m * n / (2 * (m + n)); }

kg::Register rung(const std::string& name, kg::Sgemm* kernel, const kg::SgemmOptions& options,
                  const std::function<void(kg::Kernel&)>& rules = {}) {
  return {"sgemm/" + name, [=](kg::Kernel& k) {
            kg::sgemm(kernel, options)(k);
            k.source("kernels/gemm/" + name + ".cu");
            if (rules) rules(k);
          }};
}

const std::vector<kg::SgemmShape> up_to_1024{cube(512), cube(1024), ragged};
const std::vector<kg::SgemmShape> up_to_2048{cube(512), cube(1024), cube(2048), ragged};
const std::vector<kg::SgemmShape> up_to_8192{cube(512),  cube(1024), cube(2048),
                                             cube(4096), cube(8192), ragged};

const kg::Register ladder[]{
    rung("naive", sgemm_naive,
         {.timed = up_to_1024, .swept = {cube(2048), cube(4096)}, .intensity = 0.25},
         [](kg::Kernel& k) {
           k.counter_at_least("512x512x512", kg::Counter::sectors_per_request, 16);
         }),
    rung("coalesced", sgemm_coalesced,
         {.timed = up_to_2048, .swept = {cube(4096)}, .intensity = 0.25},
         [](kg::Kernel& k) {
           k.beats("sgemm/naive", "1024x1024x1024", 2);
           k.counter_at_most("512x512x512", kg::Counter::sectors_per_request, 4);
         }),
    rung("tiled", sgemm_tiled, {.intensity = intensity_of_tile(32, 32)}),
    rung("blocked_1d", sgemm_blocked_1d, {.intensity = intensity_of_tile(64, 64)}),
    rung("blocked_2d", sgemm_blocked_2d, {.intensity = intensity_of_tile(128, 128)}),
    rung("vectorized", sgemm_vectorized, {.intensity = intensity_of_tile(128, 128)}),
    rung("warp_tiled", sgemm_warp_tiled, {.intensity = intensity_of_tile(128, 128)}),
    rung("pipelined", sgemm_pipelined,
         {.timed = up_to_8192, .intensity = intensity_of_tile(64, 256)},
         [](kg::Kernel& k) { k.beats("sgemm/tiled", "2048x2048x2048"); }),
    rung("tensor_split", sgemm_tensor_split,
         {.workspace = sgemm_split_workspace, .swept = {cube(8192)}}),
    rung("hopper_split", sgemm_hopper_split,
         {.workspace = sgemm_split_workspace, .timed = up_to_8192}),
    rung("auto", sgemm_auto,
         {.workspace = sgemm_auto_workspace, .timed = varied_shapes, .swept = {ragged}},
         [](kg::Kernel& k) { k.beats("sgemm/tiled", "2048x2048x2048"); }),
};

}  // namespace
