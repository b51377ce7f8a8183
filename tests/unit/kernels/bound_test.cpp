#include <catch2/catch_test_macros.hpp>

#include "worker/bound.hpp"

namespace worker = kernelgate::worker;

TEST_CASE("the worker measures a bound from the time that the data would take") {
  const worker::Card card{.l2_bytes = 50 << 20, .peak_gbps = 3000};
  const auto is_memory = [&](const worker::DeclaredWork& work, double us) {
    return worker::measured_bound(work, us, card).memory;
  };
  CHECK_FALSE(is_memory({.bytes = true, .data_bytes = 16 << 20}, 50));  // again and again in the L2
  CHECK(is_memory({.bytes = true, .data_bytes = 512 << 20}, 1000));
  CHECK(is_memory({.flops = true, .data_bytes = 64 << 20}, 30));  // a matrix times a vector
  CHECK_FALSE(is_memory({.flops = true, .data_bytes = 192 << 20}, 2600));
  CHECK_FALSE(worker::measured_bound({.data_bytes = 1 << 20}, 500, card).dram_share);
}
