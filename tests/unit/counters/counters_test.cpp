#include "counters/counters.hpp"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "unit/scratch.hpp"

namespace {

using namespace kernelgate;
using Catch::Approx;
using Catch::Matchers::ContainsSubstring;

std::string real_ncu_output() {
  return contents(KERNELGATE_SOURCE_DIR "/tests/data/ncu-raw-h100.csv");
}

std::optional<double> read_as_metric(const std::string& field) {
  const auto metrics =
      counters::parse_ncu_csv("\"ID\",\"a__b\"\r\n\"\",\"\"\r\n\"0\",\"" + field + "\"\r\n")
          .at(0)
          .metrics;
  return metrics.empty() ? std::nullopt : std::optional(metrics.at("a__b"));
}

counters::NcuLaunch launch_with(double ns, double occupancy, double loads, double sectors,
                                double shared_loads, double conflicts) {
  return {"kernel",
          {{"gpu__time_duration.sum", ns},
           {"sm__warps_active.avg.pct_of_peak_sustained_active", occupancy},
           {"l1tex__t_requests_pipe_lsu_mem_global_op_ld.sum", loads},
           {"l1tex__average_t_sectors_per_request_pipe_lsu_mem_global_op_ld.ratio", sectors},
           {"smsp__inst_executed_op_shared_ld.sum", shared_loads},
           {"l1tex__data_bank_conflicts_pipe_lsu_mem_shared_op_ld.sum", conflicts},
           {"l1tex__data_bank_conflicts_pipe_lsu_mem_shared_op_st.sum", 5}}};
}

}  // namespace

TEST_CASE("ncu's real output gives the counters that it holds, and no others") {
  const auto launches = counters::parse_ncu_csv(real_ncu_output());
  REQUIRE(launches.size() == 2);
  CHECK(launches[0].kernel == "void one_per_thread<1>(int, const float *, const float *, float *)");
  const counters::Counters counters = counters::counters_of({launches[0]});
  CHECK(counters.sectors_per_request == 16.5);
  CHECK(counters.bank_conflicts == 0);
  CHECK(counters.occupancy_percent.value() == Approx(74.23));
  CHECK(counters.dram_percent.value() == Approx(0.11));
  CHECK(counters.l2_hit_percent == 94.33);
  CHECK(counters.duration_us == 555.744);
  CHECK_FALSE(counters.sm_percent);
  CHECK_FALSE(counters.store_sectors_per_request);
}

TEST_CASE("ncu's numbers read the same in every locale") {
  for (const char* field :
       {"1234567.50", "1,234,567.50", "1.234.567,50", "1 234 567,50", "1'234'567.50"}) {
    CHECK(read_as_metric(field) == 1234567.5);
  }
  CHECK(read_as_metric("1.024") == 1024);
  CHECK(read_as_metric("1,024") == 1024);
  CHECK(read_as_metric("123") == 123);
  for (const char* field : {"n/a", "", "nan", "no data"}) CHECK_FALSE(read_as_metric(field));
}

TEST_CASE("a table that is absent or cut short is an error") {
  const std::string real = real_ncu_output();
  CHECK_THROWS_WITH(counters::parse_ncu_csv("==ERROR== no report\n"),
                    ContainsSubstring("no table"));
  CHECK_THROWS_WITH(counters::parse_ncu_csv(real.substr(0, real.rfind(",\""))),
                    ContainsSubstring("fields"));
  CHECK_THROWS_WITH(counters::parse_ncu_csv(real.substr(0, real.rfind('"'))),
                    ContainsSubstring("middle"));
}

TEST_CASE("a case owns the launches up to the next marker") {
  const counters::NcuLaunch marker{"kernelgate_case_marker"};
  const auto cases = counters::split_at_markers({{"a"}, {"b"}, marker, marker, {"c"}});
  REQUIRE(cases.size() == 3);
  CHECK(cases[0].size() == 2);
  CHECK(cases[1].empty());
  CHECK(cases[2].at(0).kernel == "c");
}

TEST_CASE("several launches are weighted by their requests and their time") {
  const auto counters = counters::counters_of(
      {launch_with(3000, 80, 10, 32, 100, 300), launch_with(1000, 40, 30, 4, 50, 0)});
  CHECK(counters.sectors_per_request == 11);
  CHECK(counters.occupancy_percent == 70);
  CHECK(counters.bank_conflicts == 310);
  CHECK(counters::counter_named(counters, "conflicts_per_request") == 2);
  CHECK_THROWS_WITH(counters::counter_named(counters, "heat"), ContainsSubstring("'heat'"));
}

TEST_CASE("a kernel without loads has no sectors per request and no conflicts") {
  const auto counters = counters::counters_of({launch_with(1000, 50, 0, 0, 0, 0)});
  CHECK_FALSE(counters.sectors_per_request);
  CHECK(counters.conflicts_per_request == 0);
}

TEST_CASE("conflicts without a counted request never read as none") {
  CHECK_FALSE(counters::counters_of({launch_with(1000, 50, 1, 4, 0, 310)}).conflicts_per_request);
}

TEST_CASE("a limit is named only where the counters show it") {
  CHECK(counters::describe_bound({.dram_percent = 91, .l2_percent = 40}) ==
        "Bound by DRAM bandwidth: DRAM is at 91% of peak.");
  CHECK(counters::describe_bound({.dram_percent = 5}) == "Too few counters to name its limit.");
}

TEST_CASE("GB10 is asked for every metric but those of DRAM, which it lacks") {
  using Catch::Matchers::ContainsSubstring;
  using kernelgate::counters::ncu_metric_list;
  CHECK_THAT(ncu_metric_list("sm_120"), ContainsSubstring("dram__bytes.sum"));
  CHECK_THAT(ncu_metric_list("sm_121"),
             !ContainsSubstring("dram__") && ContainsSubstring(",lts__throughput"));
}
