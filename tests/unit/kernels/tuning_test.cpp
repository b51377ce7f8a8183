// The choice of a plan, and the `tune` target's fit on the times of a made-up card.
#include <cmath>
#include <random>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "gemm/detail/tiles.hpp"
#include "tune/fit.hpp"
#include "tune/trials.hpp"

namespace kernelgate::tune {
namespace {

using Catch::Matchers::ContainsSubstring;
using kernels::Method;
using kernels::PlanFilter;

const kernels::HardwareInfo small_card{"Made-up \"GPU\" 24", 89, 24};

// Bound by the slower of arithmetic and memory, which no sum of prices can state exactly.
double true_us(const kernels::Candidate& candidate, int slices,
               const kernels::TransposableArgs& shape, double tensor_core_speed) {
  namespace term = kernels::term;
  const kernels::Terms counts = counts_of(candidate, slices, shape, small_card);
  double per_us = 128 * 2500.0;
  if (uses_tensor_cores(candidate.method)) {
    return 8 + counts[term::value_packed] / 900 +
           counts[term::multiply_add] / (per_us * tensor_core_speed);
  }
  const kernels::Tile& tile = kernels::tiles[candidate.tile];
  per_us /= candidate.method == Method::gemv ? 5 : 1 + 8.0 / tile.m + 8.0 / tile.n;
  const double arithmetic = (counts[term::multiply_add] + counts[term::by_one_warp]) / per_us;
  return 3 + std::max(arithmetic, counts[term::value_moved] / 2600) +
         3 * counts[term::second_launch] + counts[term::partial_sum] / 5000;
}

// Its clock wanders by 12% from case to case, and each time has 3% of noise besides.
model::Run made_up_run(double tensor_core_speed) {
  std::mt19937 dice(1);
  const auto up_to = [&](double share) {
    return 1 + share * static_cast<double>(dice()) / std::mt19937::max();
  };
  model::Run run{.date = "2027-01-04T10:00:00Z", .device = {small_card.name}};
  for (const Trial& trial : trials()) {
    const double clock = up_to(0.12);
    const double us = true_us(*trial.candidate, trial.slices, trial.shape, tensor_core_speed);
    run.cases.push_back({.name = trial.case_name(),
                         .reference = "cublas",
                         .kernel_us = {us * clock * up_to(0.03)},
                         .reference_us = {100 * clock * up_to(0.03)}});
    if (trial.candidate->method == Method::hopper_split) {
      run.cases.back() = {trial.case_name(), model::Status::unsupported};
    }
  }
  return run;
}

kernels::Index random_size(std::mt19937& dice) {
  return std::llround(std::pow(2, 13.0 * static_cast<double>(dice()) / std::mt19937::max()));
}

std::string plan_text(const kernels::Plan& plan) {
  if (uses_tensor_cores(plan.method)) return "tensor cores";
  return (plan.method == Method::gemv ? "gemv" : kernels::tile_names()[plan.tile]) + "," +
         std::to_string(plan.slices);
}

}  // namespace

TEST_CASE("an untuned card like the H100 keeps its plans") {
  const kernels::HardwareInfo card{"untuned", 90, 132};
  const auto chosen = [&](kernels::Index m, kernels::Index n, kernels::Index k) {
    return plan_text(choose_plan({{m, n, k}}, card, tuning_for(card)));
  };
  CHECK(chosen(256, 256, 256) == "32x32,1");
  CHECK(chosen(512, 512, 512) == "16x128,1");
  CHECK(chosen(16, 4096, 4096) == "16x128,8");
  CHECK(chosen(128, 128, 65536) == "128x128,128");
  // A caller may have kept the size of the workspace, which more slices would exceed.
  CHECK(chosen(100, 3072, 768) == "32x32,1");
  CHECK(chosen(1000, 1000, 1000) == "tensor cores");
  CHECK(chosen(4096, 11008, 4096) == "tensor cores");
  CHECK_FALSE(uses_tensor_cores(
      choose_plan({{4096, 4096, 4096}}, card, tuning_for(card), PlanFilter::cuda_cores).method));
}

TEST_CASE("tuning raises no workspace, but for tensor cores on a card that used none") {
  const kernels::HardwareInfo h100{"NVIDIA H100 80GB HBM3", 90, 132, 228 * 1024};
  const kernels::Tuning with_fast_split = fit(made_up_run(1.2), small_card).tuning;
  std::mt19937 dice(3);
  for (int i = 0; i < 300; ++i) {
    const kernels::TransposableArgs shape{
        {random_size(dice), random_size(dice), random_size(dice)}};
    INFO(shape.m << "x" << shape.n << "x" << shape.k);
    const auto bytes = [&](const kernels::HardwareInfo& card, const kernels::Tuning& tuning,
                           PlanFilter filter) {
      return sgemm_planned_workspace(choose_plan(shape, card, tuning, filter), shape);
    };
    CHECK(bytes(h100, tuning_for(h100), PlanFilter::all) <= bytes(h100, {}, PlanFilter::all));
    CHECK(bytes(small_card, with_fast_split, PlanFilter::cuda_cores) <=
          bytes(small_card, {}, PlanFilter::all));
    CHECK(bytes(small_card, with_fast_split, PlanFilter::untuned) ==
          bytes(small_card, {}, PlanFilter::all));
  }
}

TEST_CASE("the H100's file leaves few rows with a long k to CUDA cores") {
  const kernels::HardwareInfo card{"NVIDIA H100 80GB HBM3", 90, 132, 228 * 1024};
  const auto method = [&](kernels::Index m) {
    return choose_plan({{m, 4096, 11008}}, card, tuning_for(card)).method;
  };
  CHECK(method(1) == Method::gemv);
  CHECK(method(4) == Method::cuda_cores);
  CHECK(method(128) == Method::cuda_cores);
  CHECK(method(512) == Method::hopper_split);
}

TEST_CASE("a tiny C with a long k is cut into slices, in every form and on every card") {
  for (const char* name : {"NVIDIA H100 80GB HBM3", "NVIDIA H200", "untuned"}) {
    const kernels::HardwareInfo card{name, 90, 132, 228 * 1024};
    for (const kernels::Index m : {1, 8, 12, 16, 40}) {
      for (const kernels::Index n : {1, 8, 32, 48}) {
        for (const Transposed form : {Transposed{}, {.a = true}, {.b = true}}) {
          INFO(name << ", " << m << "x" << n << ", " << form.a << form.b);
          CHECK(choose_plan({{m, n, 65536}, form}, card, tuning_for(card)).slices >= 32);
        }
      }
    }
  }
}

TEST_CASE("a tuning that prices no fitting tile gives the untuned plan") {
  const kernels::Tuning only_wide{"", "", {{"64x256", kernels::Terms{1}}}};
  const kernels::TransposableArgs shape{{12, 48, 65536}};
  CHECK(plan_text(choose_plan(shape, small_card, only_wide)) ==
        plan_text(choose_plan(shape, small_card, {})));
}

TEST_CASE("shared memory limits the blocks that run at once") {
  const auto lone_third_block = [](int shared_kib) {
    const auto tile = std::ranges::find(kernels::candidates(), "64x128", &kernels::Candidate::name);
    const kernels::HardwareInfo card{"", 89, 1, shared_kib * 1024};
    return counts_of(*tile, 1, {{192, 128, 64}}, card)[kernels::term::by_lone_block] > 0;
  };
  CHECK(lone_third_block(100));
  CHECK_FALSE(lone_third_block(228));
}

TEST_CASE("a tensor-core kernel that stores ragged rows slowly is not chosen for them") {
  model::Run run = made_up_run(3);
  for (std::size_t i = 0; i < trials().size(); ++i) {
    const Trial& trial = trials()[i];
    if (trial.candidate->method == Method::tensor_split && trial.shape.n % 4 != 0)
      run.cases[i].kernel_us[0] *= 4;
  }
  const kernels::Tuning tuning = fit(run, small_card).tuning;
  CHECK(plan_text(choose_plan({{3000, 3000, 128}}, small_card, tuning)) == "tensor cores");
  CHECK(plan_text(choose_plan({{3000, 3001, 128}}, small_card, tuning)) != "tensor cores");
}

TEST_CASE("a wide tile is not chosen for a narrow C, however cheap") {
  const kernels::Tuning tuning{
      "", "", {{"16x128", kernels::Terms{1}}, {"32x32", kernels::Terms{2}}}};
  CHECK(plan_text(choose_plan({{2000, 64, 200}}, small_card, tuning)) == "16x128,1");
  CHECK(plan_text(choose_plan({{2000, 40, 200}}, small_card, tuning)) == "32x32,1");
  CHECK(plan_text(choose_plan({{2000, 1, 200}}, small_card, tuning)) == "32x32,1");
}

TEST_CASE("fitted prices choose well at shapes that were not measured") {
  const Fitted fitted = fit(made_up_run(0.5), small_card);
  std::mt19937 dice(2);
  int good = 0;
  for (int i = 0; i < 200; ++i) {
    const kernels::TransposableArgs shape{
        {random_size(dice), random_size(dice), 32 + random_size(dice)}};
    const kernels::Plan plan = choose_plan(shape, small_card, fitted.tuning);
    const std::size_t most_bytes =
        sgemm_planned_workspace(choose_plan(shape, small_card, {}), shape);
    double best = HUGE_VAL;
    double chosen = HUGE_VAL;
    for (const kernels::Candidate& candidate : kernels::candidates()) {
      if (!applies(candidate, shape) || candidate.method == Method::hopper_split) continue;
      for (const int slices : slice_counts(candidate, shape, small_card)) {
        if (sgemm_planned_workspace({candidate.method, candidate.tile, slices}, shape) > most_bytes)
          continue;
        const double us = true_us(candidate, slices, shape, 0.5);
        best = std::min(best, us);
        if (candidate.method == plan.method && candidate.tile == plan.tile && slices == plan.slices)
          chosen = us;
      }
    }
    good += chosen <= 1.05 * best ? 1 : 0;
  }
  CHECK(good >= 180);
  // A large tile, timed mostly at long shapes, must not seem to launch for nothing.
  for (const auto& [candidate, each] : fitted.tuning.prices)
    CHECK(each[kernels::term::call] > 2000);
}

TEST_CASE("tensor cores are chosen only where they were measured to be faster") {
  const auto method = [](double tensor_core_speed) {
    const Fitted fitted = fit(made_up_run(tensor_core_speed), small_card);
    return choose_plan({{4096, 4096, 4096}}, small_card, fitted.tuning).method;
  };
  CHECK(method(0.7) == Method::cuda_cores);
  CHECK(method(1.2) == Method::tensor_split);
}

TEST_CASE("`pipelined` keeps its tile unless another is clearly faster") {
  const auto large_tile_if = [](double rival_speed) {
    model::Run run = made_up_run(1);
    for (std::size_t i = 0; i < trials().size(); ++i) {
      if (run.cases[i].kernel_us.empty()) continue;
      const std::string& name = trials()[i].candidate->name;
      run.cases[i].kernel_us = {name == "64x256"    ? 100
                                : name == "128x128" ? 100 / rival_speed
                                                    : 150};
      run.cases[i].reference_us = {100};
    }
    return std::string(fit(run, small_card).tuning.large_tile);
  };
  CHECK(large_tile_if(1.01) == "64x256");
  CHECK(large_tile_if(1.04) == "128x128");
}

TEST_CASE("times that may hold a display's are left out") {
  model::Run run = made_up_run(1);
  run.machine = {.stolen = 0.2, .longest_gap_us = 1400};
  const Fitted beside = fit(run, small_card);
  for (model::CaseResult& result : run.cases) {
    if (!result.kernel_us.empty() && result.kernel_us[0] > 5000) result.kernel_us[0] *= 1.2;
  }
  CHECK(tuning_file(fit(run, small_card), run) == tuning_file(beside, run));
}

TEST_CASE("a transposed form gets a plan that can run it, whatever the tuning") {
  const kernels::Tuning stale{"", "7x7", {{"7x7", {}}, {"64x256", {}}}};
  for (const kernels::Tuning& tuning : {kernels::Tuning{}, stale}) {
    for (const kernels::Index size : {0, 1, 100, 4096}) {
      const kernels::Plan plan = choose_plan({{size, 4096, size}, {.b = true}}, small_card, tuning);
      CHECK(kernels::tiles[plan.tile].transposable);
    }
  }
  CHECK(large_tile(stale) == 0);
}

TEST_CASE("a run that is wrong, disturbed or cut short gives no tuning") {
  model::Run run = made_up_run(1);
  const char* cause = nullptr;
  SECTION("wrong") {
    run.cases.back().status = model::Status::wrong;
    cause = "is wrong";
  }
  SECTION("one case disturbed") {
    run.cases.back().disturbed = true;
    cause = "on a quiet card";
  }
  SECTION("busy") {
    run.machine.stolen = 0.5;
    cause = "another program held the GPU";
  }
  SECTION("cut short") {
    run.cases.pop_back();
    cause = "was not measured";
  }
  SECTION("debug") {
    run.build.debug = true;
    cause = "debug build";
  }
  SECTION("another card") {
    run.device.name = "Other";
    cause = "the run is from Other";
  }
  CHECK_THROWS_WITH(fit(run, small_card), ContainsSubstring(cause));
}

TEST_CASE("a tuning file names its card as text, and holds what was measured") {
  const model::Run run = made_up_run(1);
  const std::string file = tuning_file(fit(run, small_card), run);
  CHECK_THAT(file, ContainsSubstring(R"({.card = "Made-up \"GPU\" 24",)") &&
                       ContainsSubstring(R"({"gemv1_across_k", {)") &&
                       !ContainsSubstring("hopper_split"));
  CHECK(tuning_file_name(small_card) == "made-up--gpu--24.inc");
}

}  // namespace kernelgate::tune
