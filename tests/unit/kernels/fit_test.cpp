// The `tune` target, on the times of a made-up card.
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "cards.hpp"
#include "tune/cost_fields.hpp"
#include "tune/fit.hpp"

namespace kernelgate::tune {
namespace {

using Catch::Matchers::ContainsSubstring;
using kernels::Costs;
using kernels::Method;

const kernels::HardwareInfo& card = test::like_rtx_4060;

// Far from its defaults.
Costs true_costs(double fp32_sums = 150, double fp16_sums = 150) {
  Costs costs = default_costs(card);
  costs.launch_cycles *= 2;
  costs.next_launch_cycles *= 4;
  costs.fp32_multiply_adds = 100;
  costs.a_copy_slots *= 2;
  costs.gemv_bytes /= 3;
  costs.mma_multiply_adds = fp32_sums;
  costs.fp16_sum_multiply_adds = fp16_sums;
  return costs;
}

// Its clock wanders by 12% from case to case, and each time has 3% of noise besides.
model::Run made_up_run(const Costs& costs = true_costs()) {
  std::mt19937 dice(1);
  const auto up_to = [&](double share) {
    return 1 + share * static_cast<double>(dice()) / std::mt19937::max();
  };
  model::Run run{.date = "2027-01-04T10:00:00Z", .device = {card.name}};
  for (const Trial& trial : trials_for(card)) {
    for (const kernels::Plan& plan : trial.plans) {
      const double clock = up_to(0.12);
      const double us = cycles_of(plan, trial.shape, card, costs) / card.cycles_per_us;
      run.cases.push_back({.name = trial.case_name(plan),
                           .reference = "cublas",
                           .kernel_us = {us * clock * up_to(0.03)},
                           .reference_us = {100 * clock * up_to(0.03)}});
    }
  }
  return run;
}

Fitted fitted_to(const model::Run& run) { return fit(measured_trials(run, card), card); }

}  // namespace

TEST_CASE("fitted costs choose better than the defaults at shapes that were not measured") {
  const Fitted fitted = fitted_to(made_up_run());
  const auto good_choices = [](const Costs& costs) {
    std::mt19937 dice(2);
    int good = 0;
    for (int i = 0; i < 200; ++i) {
      const kernels::TransposableArgs shape = test::random_shape(dice);
      const auto true_us = [&](const Costs& believed) {
        const kernels::Plan plan = choose_plan(shape, card, believed);
        return us_in_a_loop(plan, shape.k,
                            cycles_of(plan, shape, card, true_costs()) / card.cycles_per_us);
      };
      good += true_us(costs) <= 1.05 * true_us(true_costs()) ? 1 : 0;
    }
    return good;
  };
  CHECK(good_choices(fitted.tuning.costs) >= 190);
  CHECK(good_choices(default_costs(card)) < 190);
  CHECK(fitted.tuned.loss < 0.02);
}

TEST_CASE("the shapes for scoring change the score, and not the costs") {
  std::vector<MeasuredTrial> trials = measured_trials(made_up_run(), card);
  const Fitted before = fit(trials, card);
  for (MeasuredTrial& trial : trials) {
    if (trial.use != Use::scoring) continue;
    const kernels::Plan plan = choose_plan(trial.shape, card, before.tuning.costs);
    for (Timed& timed : trial.times) timed.us = timed.plan == plan ? 150 : 100;
  }
  Fitted after = fit(trials, card);
  CHECK(after.tuned.loss > 0.4);
  after.tuned = before.tuned;
  after.untuned = before.untuned;
  CHECK(tuning_file(after, made_up_run()) == tuning_file(before, made_up_run()));
}

TEST_CASE("a method on tensor cores is chosen where it was measured to be fastest") {
  const auto method = [](double fp32_sums, double fp16_sums) {
    const Fitted fitted = fitted_to(made_up_run(true_costs(fp32_sums, fp16_sums)));
    return choose_plan({{4096, 4096, 4096}}, card, fitted.tuning.costs).method;
  };
  CHECK(method(150, 150) == Method::cuda_cores);
  CHECK(method(350, 250) == Method::tensor_split);
  CHECK(method(250, 350) == Method::geforce_split);
}

TEST_CASE("`geforce_split` is never chosen if none of its times could be used") {
  std::vector<MeasuredTrial> trials = measured_trials(made_up_run(), card);
  for (MeasuredTrial& trial : trials)
    std::erase_if(trial.times,
                  [](const Timed& t) { return t.plan.method == Method::geforce_split; });
  CHECK(fit(trials, card).tuning.costs.fp16_sum_multiply_adds == 0);
}

TEST_CASE("`pipelined` keeps its tile unless another is clearly faster") {
  const auto large_tile_if = [](double rival_speed) {
    const MeasuredTrial trial{
        {{4096, 4096, 768}},
        Use::large_tile,
        {{{.tile = 0}, 100}, {{.tile = 1}, 150}, {{.tile = 2}, 100 / rival_speed}}};
    return std::string(fit({trial}, card).tuning.large_tile);
  };
  CHECK(large_tile_if(1.01) == "64x256");
  CHECK(large_tile_if(1.04) == "128x128");
}

TEST_CASE("the tiles of `pipelined` are compared beside a display, or the file says otherwise") {
  model::Run run = made_up_run();
  run.machine = {.stolen = 0.05, .longest_gap_us = 350};
  std::vector<MeasuredTrial> trials = measured_trials(run, card);
  const auto file = [&] { return tuning_file(fit(trials, card), run); };
  CHECK_THAT(file(), !ContainsSubstring("the default, since"));

  REQUIRE(trials.back().use == Use::large_tile);
  std::erase_if(trials.back().times, [](const Timed& t) { return t.plan.tile == 0; });
  CHECK_THAT(file(), ContainsSubstring(R"(.large_tile = "64x256",  // the default, since)"));
}

TEST_CASE("times that may hold a display's are left out") {
  Costs slow = true_costs();
  slow.fp32_multiply_adds /= 4;
  model::Run run = made_up_run(slow);
  run.machine = {.stolen = 0.2, .longest_gap_us = 1400};
  const Fitted beside = fitted_to(run);
  const auto is_long = [](const model::CaseResult& result) { return result.kernel_us[0] > 3000; };
  REQUIRE(std::ranges::any_of(run.cases, is_long));
  for (model::CaseResult& result : run.cases) result.kernel_us[0] *= is_long(result) ? 1.2 : 1;
  CHECK(tuning_file(fitted_to(run), run) == tuning_file(beside, run));
}

TEST_CASE("a run that is wrong, disturbed or cut short gives no tuning") {
  model::Run run = made_up_run();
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
  CHECK_THROWS_WITH(measured_trials(run, card), ContainsSubstring(cause));
}

TEST_CASE("a tuning file lists the costs in their order, without which it would not compile") {
  const Costs costs;
  for (std::size_t i = 1; i < cost_fields.size(); ++i)
    CHECK(&(costs.*cost_fields[i - 1].value) < &(costs.*cost_fields[i].value));
}

TEST_CASE("a tuning file names its card as text, and holds each cost by name") {
  const Fitted fitted{.tuning = {card.name, "64x64", true_costs(123)}};
  CHECK_THAT(tuning_file(fitted, made_up_run()),
             ContainsSubstring(R"({.card = "Made-up \"GPU\" 24",)") &&
                 ContainsSubstring(".mma_multiply_adds = 123,"));
  CHECK(tuning_file_name(card) == "made-up--gpu--24.inc");
}

}  // namespace kernelgate::tune
