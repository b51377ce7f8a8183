// How a shared-memory tile's size and layout change `tiled`.
#include <kernelgate/kernels.hpp>
#include <kernelgate/sgemm.hpp>

#include "sgemm_shapes.hpp"

namespace {

namespace kg = kernelgate;
using kg::kernels::SharedTile;

struct Variant {
  const char* name;
  SharedTile tile;
  double intensity;
};

constexpr Variant variants[]{
    {"8x8", SharedTile::square_8, 2},        {"16x16", SharedTile::square_16, 4},
    {"32x32", SharedTile::square_32, 8},     {"8x32", SharedTile::wide_8x32, 3.2},
    {"by_column", SharedTile::by_column, 8}, {"by_column_padded", SharedTile::by_column_padded, 8},
};

void add_variants(kg::Kernel& k) {
  k.source("kernels/gemm/shared_tile.cu");
  for (const Variant& variant : variants) {
    const auto kernel = [tile = variant.tile](const kg::SgemmArgs& g, cudaStream_t stream) {
      return kg::kernels::sgemm_shared_tile(tile, g, stream);
    };
    kg::sgemm(kernel, {.timed = {kg::suites::cube(1024)},
                       .intensity = variant.intensity,
                       .prefix = std::string(variant.name) + "/"})(k);
  }
  k.counter_at_least("by_column/1024x1024x1024", kg::Counter::conflicts_per_request, 16);
  k.counter_at_most("by_column_padded/1024x1024x1024", kg::Counter::conflicts_per_request, 0.5);
}

const kg::Register shared_tiles{"sgemm_tile/shared", add_variants};

}  // namespace
