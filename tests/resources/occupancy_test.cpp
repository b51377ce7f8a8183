#include <cuda_occupancy.h>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>
#include <random>

#include "resources/resources.hpp"

TEST_CASE("occupancy agrees with CUDA's own calculator") {
  using namespace kernelgate;
  const auto [sm, sm_threads, sm_kib] = GENERATE(table<int, int, std::size_t>({{75, 1024, 64},
                                                                               {80, 2048, 164},
                                                                               {86, 1536, 100},
                                                                               {87, 1536, 164},
                                                                               {89, 1536, 100},
                                                                               {90, 2048, 228},
                                                                               {100, 2048, 228},
                                                                               {103, 2048, 228},
                                                                               {120, 1536, 100},
                                                                               {121, 1536, 100}}));
  cudaOccDeviceProp card;
  card.computeMajor = sm / 10;
  card.computeMinor = sm % 10;
  card.maxThreadsPerBlock = 1024;
  card.maxThreadsPerMultiprocessor = sm_threads;
  card.regsPerBlock = card.regsPerMultiprocessor = 65536;
  card.warpSize = 32;
  card.numSms = 1;
  card.sharedMemPerBlock = std::size_t{48} * 1024;
  card.sharedMemPerMultiprocessor = sm_kib * 1024;
  card.reservedSharedMemPerBlock = sm >= 80 ? 1024 : 0;
  card.sharedMemPerBlockOptin = card.sharedMemPerMultiprocessor - card.reservedSharedMemPerBlock;

  std::mt19937 random(1);
  // Halving a random number of times makes each limit the tightest in turn.
  const auto up_to = [&](std::size_t most) {
    const auto shift = random() % 6;
    return static_cast<int>(random() % (most + 1) >> shift);
  };
  for (int i = 0; i < 2000; ++i) {
    const resources::KernelResources kernel{.registers = up_to(255),
                                            .shared = up_to(card.sharedMemPerBlockOptin),
                                            .threads = 1 + up_to(1023)};
    cudaOccFuncAttributes function;
    function.maxThreadsPerBlock = 1024;
    function.numRegs = kernel.registers;
    function.shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN;
    function.maxDynamicSharedSizeBytes = card.sharedMemPerBlockOptin;
    function.numBlockBarriers = up_to(16);
    const cudaOccDeviceState state;
    cudaOccResult result{};
    const auto status = cudaOccMaxActiveBlocksPerMultiprocessor(&result, &card, &function, &state,
                                                                *kernel.threads, kernel.shared);
    if (status == CUDA_OCC_ERROR_UNKNOWN_DEVICE) SKIP("this toolkit is older than sm_" << sm);
    const int warps = result.activeBlocksPerMultiprocessor * ((*kernel.threads + 31) / 32);
    CAPTURE(sm, kernel.registers, kernel.shared, *kernel.threads, function.numBlockBarriers);
    REQUIRE(status == CUDA_OCC_SUCCESS);
    REQUIRE(resources::occupancy_percent("sm_" + std::to_string(sm), kernel,
                                         function.numBlockBarriers) ==
            std::round(1000.0 * warps * 32 / sm_threads) / 10);
  }
}
