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

kg::Register rung(const std::string& number, const std::string& name, kg::Sgemm* kernel,
                  const kg::SgemmOptions& options,
                  const std::function<void(kg::Kernel&)>& rules = {}) {
  return {"sgemm/" + name, [=](kg::Kernel& k) {
            kg::sgemm(kernel, options)(k);
            k.source("kernels/gemm/" + number + "_" + name + ".cu");
            if (rules) rules(k);
          }};
}

const std::vector<kg::SgemmShape> up_to_1024{cube(512), cube(1024), ragged};
const std::vector<kg::SgemmShape> up_to_2048{cube(512), cube(1024), cube(2048), ragged};
const std::vector<kg::SgemmShape> up_to_8192{cube(512),  cube(1024), cube(2048),
                                             cube(4096), cube(8192), ragged};

void beats_tiled(kg::Kernel& k) { k.beats("sgemm/tiled", "2048x2048x2048"); }

void is_uncoalesced(kg::Kernel& k) {
  k.counter_at_least("512x512x512", kg::Counter::sectors_per_request, 16);
}

void is_coalesced(kg::Kernel& k) {
  k.beats("sgemm/naive", "1024x1024x1024", 2);
  k.counter_at_most("512x512x512", kg::Counter::sectors_per_request, 4);
}

}  // namespace

// Declares sgemm_<name> of kernels/gemm/<number>_<name>.cu, and registers it as sgemm/<name>.
#define RUNG(number, name, ...)   \
  namespace kernelgate::kernels { \
  Sgemm sgemm_##name;             \
  }                               \
  const kg::Register rung_##name = rung(#number, #name, sgemm_##name, __VA_ARGS__)

RUNG(01, naive, {.timed = up_to_1024, .swept = {cube(2048), cube(4096)}, .intensity = 0.25},
     is_uncoalesced);
RUNG(02, coalesced, {.timed = up_to_2048, .swept = {cube(4096)}, .intensity = 0.25}, is_coalesced);
RUNG(03, tiled, {.intensity = intensity_of_tile(32, 32)});
RUNG(04, blocked_1d, {.intensity = intensity_of_tile(64, 64)});
RUNG(05, blocked_2d, {.intensity = intensity_of_tile(128, 128)});
RUNG(06, vectorized, {.intensity = intensity_of_tile(128, 128)});
RUNG(07, warp_tiled, {.intensity = intensity_of_tile(128, 128)});
RUNG(08, double_buffered,
     {.timed = {cube(2048)},
      .swept = {cube(512), cube(1024), cube(4096), ragged},
      .intensity = intensity_of_tile(128, 128)});
// The intensity is that of the default tile, which `tune` may replace.
RUNG(09, pipelined, {.timed = up_to_8192, .intensity = intensity_of_tile(64, 256)}, beats_tiled);
RUNG(10, tensor_split, {.workspace = sgemm_split_workspace, .swept = {cube(8192)}});
RUNG(11, hopper_split, {.workspace = sgemm_split_workspace, .timed = up_to_8192});
RUNG(12, auto, {.workspace = sgemm_auto_workspace, .timed = varied_shapes, .swept = {ragged}},
     beats_tiled);
