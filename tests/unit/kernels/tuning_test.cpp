// The choice of a plan.
#include <cmath>
#include <random>

#include <catch2/catch_test_macros.hpp>

#include "cards.hpp"
#include "gemm/detail/tiles.hpp"
#include "gemm/detail/tuning.hpp"

namespace kernelgate::kernels {
namespace {

using test::h100;
using test::like_rtx_4060;
using test::random_shape;

Plan chosen(const HardwareInfo& card, const TransposableArgs& shape,
            const PlanLimits& limits = {}) {
  return choose_plan(shape, card, tuning_for(card).costs, limits);
}

}  // namespace

TEST_CASE("each kind of shape gets its method on an H100") {
  CHECK(chosen(h100, {{1, 4096, 4096}}).method == Method::gemv);
  CHECK(chosen(h100, {{4, 10746, 304}}).method == Method::gemv);
  CHECK(chosen(h100, {{8192, 1, 4096}}).method == Method::gemv);
  CHECK(chosen(h100, {{256, 256, 256}}).method == Method::cuda_cores);
  CHECK(chosen(h100, {{5000, 3000, 8}}).method == Method::cuda_cores);
  CHECK(chosen(h100, {{128, 4096, 4096}}).method == Method::tf32_split);
  CHECK(chosen(h100, {{12051, 100, 9816}}).method == Method::tf32_split);
  CHECK(chosen(h100, {{1024, 1024, 1024}}).method == Method::hopper_split);
  CHECK(chosen(h100, {{4096, 11008, 4096}}).method == Method::hopper_split);
}

TEST_CASE("a narrow tile is avoided on unaligned rows, and a large tile in a large cluster") {
  CHECK(name_of(chosen(h100, {{10, 5662, 885}})).starts_with("16x128,"));
  CHECK(name_of(chosen(h100, {{512, 512, 512}})) == "tf32_32x128,2,cluster");
}

TEST_CASE("an untuned GeForce card gets every plan that it can run, but `geforce_split`") {
  CHECK(chosen(like_rtx_4060, {{1, 4096, 4096}}).method == Method::gemv);
  CHECK(chosen(like_rtx_4060, {{256, 256, 256}}).method == Method::cuda_cores);
  CHECK(chosen(like_rtx_4060, {{8192, 8192, 8192}}).method == Method::tensor_split);
  std::mt19937 dice(1);
  for (int i = 0; i < 300; ++i) {
    const Plan plan = chosen(like_rtx_4060, random_shape(dice));
    INFO(name_of(plan));
    CHECK_FALSE(plan.clustered);
    CHECK((plan.method == Method::cuda_cores || plan.method == Method::gemv ||
           plan.method == Method::tensor_split));
  }
}

TEST_CASE("a plan is valid, can run its form, and stays within its limits") {
  std::mt19937 dice(2);
  for (int i = 0; i < 600; ++i) {
    TransposableArgs shape = random_shape(dice);
    shape.transposed = {dice() % 2 == 0, dice() % 2 == 0};
    const PlanLimits limits{.workspace_bytes = std::size_t{1} << dice() % 32,
                            .tensor_cores = dice() % 2 == 0,
                            .only_whole_tiles = dice() % 4 == 0};
    const Plan plan = chosen(i % 2 == 0 ? h100 : like_rtx_4060, shape, limits);
    INFO(shape.m << "x" << shape.n << "x" << shape.k << ": " << name_of(plan));
    CHECK(is_valid(plan));
    CHECK(sgemm_planned_workspace(plan, shape) <= limits.workspace_bytes);
    if (limits.only_whole_tiles) CHECK(plan == Plan{.tile = plan.tile});
    CHECK(
        (limits.tensor_cores || plan.method == Method::cuda_cores || plan.method == Method::gemv));
    if (plan.method == Method::cuda_cores)
      CHECK((is_untransposed(shape) || tiles[plan.tile].transposable));
  }
}

TEST_CASE("an empty product gets a plan that can run its form") {
  CHECK(tiles[chosen(like_rtx_4060, {{0, 4096, 0}, {.b = true}}).tile].transposable);
}

TEST_CASE("a tiny C with a long k is cut into slices, in every form and on every card") {
  for (const HardwareInfo& card : {h100, like_rtx_4060}) {
    for (const Index m : {1, 8, 12, 16, 40}) {
      for (const Index n : {1, 8, 32, 48}) {
        for (const Transposed form : {Transposed{}, {.a = true}, {.b = true}}) {
          INFO(card.name << ", " << m << "x" << n << ", " << form.a << form.b);
          const TransposableArgs shape{{m, n, 65536}, form};
          const Plan plan = chosen(card, shape);
          CHECK(tiles_of(plan, shape) * plan.slices >= card.multiprocessors / 4.0);
        }
      }
    }
  }
}

TEST_CASE("less shared memory lets fewer blocks run at once, which takes longer") {
  const auto cycles = [](int shared_kib) {
    HardwareInfo card = like_rtx_4060;
    card.shared_bytes = shared_kib * 1024;
    return cycles_of({.tile = 3}, {{768, 1024, 64}}, card, default_costs(card));
  };
  CHECK(cycles(100) > cycles(228));
}

TEST_CASE("a tuning that names a removed tile gives `pipelined` the first") {
  CHECK(large_tile({.large_tile = "7x7"}) == 0);
  CHECK(large_tile({.large_tile = "128x128"}) == 2);
}

}  // namespace kernelgate::kernels
