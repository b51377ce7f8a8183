// The plans of `auto`, in the ways that its own cases seldom reach.
#include <array>
#include <set>

#include <kernelgate/kernels.hpp>

#include "cases.hpp"
#include "gemm/detail/launchers.hpp"
#include "gemm/detail/tiles.hpp"
#include "gemm/detail/tuning.hpp"
#include "product.hpp"
#include "sgemm/kernel.hpp"
#include "sgemm/problem.hpp"

namespace kernelgate::test {
namespace {

using namespace kernels;

void check_plan(const Plan& plan, Transposed form, const gemm::Problem& problem) {
  const auto launch = [=](const SgemmArgs& g, cudaStream_t stream) {
    return planned_with_transposes(plan, {g, form}, stream);
  };
  const auto workspace = [=](const SgemmArgs& g) { return sgemm_planned_workspace(plan, g); };
  const gemm::SgemmKernel kernel{"plan", launch, {}, {.workspace = workspace, .transposed = form}};
  const std::string name =
      name_of(plan) + "/" + "NT"[form.a] + "NT"[form.b] + "/" + label_of(problem);
  check_case(name, [&](Case& c) { kernel.declare(c, kernel.promised({problem})); });
}

TEST_CASE("each kernel is right in every form, with and without a cluster", "[plans]") {
  // It gets every plan, and the real card declines those that it cannot run.
  const HardwareInfo roomy{.capability = 90, .multiprocessors = 1000, .is_hopper = true};
  for (const Transposed form : {Transposed{}, {.a = true}, {.b = true}, {true, true}}) {
    for (const SgemmShape s : {SgemmShape{301, 135, 999}, {3, 261, 999}, {261, 1, 999}}) {
      std::set<std::tuple<Method, int, bool>> seen;
      for (const Plan& plan : plans_for({{s.m, s.n, s.k}, form}, roomy)) {
        const bool is_wanted = packs(plan.method) ? s.m > 300 : plan.slices >= 5;
        if (is_wanted && seen.emplace(plan.method, plan.tile, plan.clustered).second)
          check_plan(plan, form, {.shape = s, .alpha = -1.5F, .beta = 0.5F});
      }
    }
  }
}

TEST_CASE("`gemv` is right for every number of vectors, in quads and without", "[plans]") {
  for (Index vectors = 1; vectors <= 9; ++vectors) {
    for (const Index odd : {0, 1}) {
      for (const SgemmShape s : {SgemmShape{vectors, 260 + odd, 1300}, {260, vectors, 1300 + odd}})
        check_plan({Method::gemv}, {}, {.shape = s, .alpha = -1.5F, .beta = 0.5F});
    }
  }
}

TEST_CASE("a large C is right in few slices and in many", "[plans]") {
  for (const int slices : {3, 20}) {
    check_plan({Method::cuda_cores, 3, slices}, {},
               {.shape = {701, 460, 1280}, .alpha = -1.5F, .beta = 0.5F});
  }
}

// Past 256 slices, a thread that adds them takes a second batch.
TEST_CASE("slices are added right on either side of each batch", "[plans]") {
  for (const int slices : {2, 4, 5, 8, 9, 256, 257, 600}) {
    const Plan plan{Method::cuda_cores, 4, slices};
    const Index k = Index{32} * slices;
    REQUIRE(slices_of(plan, k) == slices);
    check_plan(plan, {}, {.shape = {19, 23, k}, .alpha = -1.5F, .beta = 0.5F});
  }
}

// Both give a block several tiles, with a short last stage. Only the second can be read in quads.
TEST_CASE("`tf32_split` is right where a block has several tiles, in every form", "[plans]") {
  for (const Transposed form : {Transposed{}, {.a = true}, {.b = true}, {true, true}}) {
    for (const SgemmShape s : {SgemmShape{1701, 1503, 133}, {1700, 1500, 100}}) {
      for (int tile = 0; tile < std::ssize(tf32_tiles); ++tile)
        check_plan({Method::tf32_split, tile}, form, {.shape = s, .alpha = -1.5F, .beta = 0.5F});
    }
  }
}

// 265 tiles leave all but one SM idle in the last wave, on 132 SMs and on 24.
SgemmShape with_head_start(const Tile& tile) { return {53 * tile.m - 3, 5 * tile.n - 4, 801}; }

TEST_CASE("`pipelined` is right where its last tiles get a head start", "[plans]") {
  for (const int tile : {0, 1, 2}) {
    const SgemmShape s = with_head_start(tiles[tile]);
    for (const int multiprocessors : {24, 132})
      REQUIRE(head_start_of(tiles[tile], {s.m, s.n, s.k}, multiprocessors) > 0);
    const bool transposed = tiles[tile].transposable;
    for (const float beta : {0.F, 0.5F})
      check_plan({.tile = tile}, {transposed, transposed},
                 {.shape = s, .alpha = -0.75F, .beta = beta});
  }
}

// Its lines span 2^48, and every product counts.
gemm::Inputs out_of_range_in_rows(Index first, Index end) {
  const auto exponent = [](Index along_k) { return static_cast<int>(along_k * 37 % 49) - 24; };
  return {"rows_" + std::to_string(first) + "_to_" + std::to_string(end),
          [=](Index row, Index col, double random) {
            return row >= first && row < end ? std::ldexp(random, exponent(col)) : random;
          },
          [=](Index row, Index, double random) { return std::ldexp(random, -exponent(row)); }};
}

// The larger shape gives a block several tiles. Four rows are too few for the prediction to notice,
// and spoil both halves of one tile, or one half of two.
TEST_CASE("`hopper_split` recomputes some or all of its tiles, in every form", "[plans]") {
  for (const Transposed form : {Transposed{}, {.a = true}, {.b = true}, {true, true}}) {
    for (const SgemmShape s : {SgemmShape{301, 261, 333}, {2190, 2201, 133}}) {
      for (const auto& inputs : {out_of_range_in_rows(0, s.m), out_of_range_in_rows(62, 66),
                                 out_of_range_in_rows(126, 130)})
        check_plan({Method::hopper_split}, form,
                   {.shape = s, .alpha = -1.5F, .beta = 0.5F, .inputs = inputs});
    }
  }
}

// Each plan gives other bits.
Setup in_workspace_of(std::size_t bytes, SgemmShape shape) {
  return [=](Case& c) {
    SgemmArgs g = declare_product(c, shape, {});
    g.workspace_bytes = bytes;
    g.workspace = bytes == 0 ? nullptr : c.workspace(bytes);
    const Plan fitting = plan_for_current_card({g}, {.workspace_bytes = bytes});
    c.launch([=](cudaStream_t stream) { gemm::check_returned(sgemm_auto(g, stream)); });
    c.expect([=](cudaStream_t stream) { gemm::check_returned(sgemm_planned(fitting, g, stream)); });
  };
}

TEST_CASE("`auto` runs the best plan that fits its workspace", "[plans]") {
  for (const std::size_t bytes : {0, 500'000}) {
    for (const SgemmShape s : {SgemmShape{2048, 2048, 512}, {40, 48, 60000}})
      check_case(std::to_string(bytes) + "/" + label_of(s), in_workspace_of(bytes, s));
  }
}

// Large terms that cancel, whose shares alpha must not make overflow.
Setup alpha_comes_last(const Plan& plan, SgemmShape s = {32, 32, 64}) {
  return [=](Case& c) {
    const Fill a = [=](Index, Index col, double) {
      return col == 0 ? 0x1p30 : col == s.k - 1 ? -0x1p30 : 0;
    };
    SgemmArgs g = declare_product(c, s, {}, a, [](Index, Index, double) { return 1; });
    g.alpha = 1e30F;
    c.launch([=](cudaStream_t stream) { gemm::check_returned(sgemm_planned(plan, g, stream)); });
    c.expect([=](cudaStream_t stream) { check(sgemm_naive(g, stream)); });
  };
}

TEST_CASE("a large alpha makes no partial sum overflow", "[plans]") {
  std::vector<Plan> plans{{Method::cuda_cores, 4, 2, true}, {Method::tf32_split, 0, 2, true}};
  for (int tile = 0; tile < std::ssize(tiles); ++tile) plans.push_back({.tile = tile});
  for (const Plan& plan : plans) check_case(name_of(plan), alpha_comes_last(plan));
  check_case("head_start", alpha_comes_last({.tile = 0}, with_head_start(tiles[0])));
}

// A Fill cannot make these, since it passes through a double.
TEST_CASE("`tf32_split` keeps a NaN that shows only in the bits that TF32 drops", "[plans]") {
  static constexpr std::array<std::uint32_t, 3> nans{0x7F800001, 0, 0xFF801000};
  check_case("low_nans", [](Case& c) {
    SgemmArgs g = declare_product(c, {3, 4, 1}, {});
    void* a = c.workspace(sizeof nans);
    g.a = static_cast<const float*>(a);
    g.lda = 1;
    const auto run = [=](Sgemm* kernel) {
      return [=](cudaStream_t stream) {
        check(cudaMemcpyAsync(a, nans.data(), sizeof nans, cudaMemcpyDefault, stream));
        gemm::check_returned(kernel(g, stream));
      };
    };
    c.launch(run(tf32_split));
    c.expect(run(sgemm_naive));
  });
}

// It scales each operand by 2^24, which overflows for the largest of these.
TEST_CASE("`tf32_split` is right over the whole range of FP32", "[plans]") {
  const auto times = [](int exponent) -> Fill {
    return [=](Index, Index, double random) { return std::ldexp(random, exponent); };
  };
  for (const auto& [a, b] : {std::pair{120, -120}, {-120, 120}, {55, 55}, {38, 38}, {-55, -55}}) {
    const std::string name = std::to_string(a) + "," + std::to_string(b);
    for (const Plan plan : {Plan{Method::tf32_split, 0}, {Method::tf32_split, 4, 2, true}})
      check_plan(plan, {}, {.shape = {150, 70, 200}, .inputs = {name, times(a), times(b)}});
  }
}

}  // namespace
}  // namespace kernelgate::test
