#include "counters/counters.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>

#include "io/error.hpp"

namespace kernelgate::counters {
namespace {

// All are hardware counters: the `sass` metrics would have ncu patch and rerun every kernel.
namespace metric {
using Name = std::string_view;
constexpr Name load_sectors =
    "l1tex__average_t_sectors_per_request_pipe_lsu_mem_global_op_ld.ratio";
constexpr Name store_sectors =
    "l1tex__average_t_sectors_per_request_pipe_lsu_mem_global_op_st.ratio";
constexpr Name loads = "l1tex__t_requests_pipe_lsu_mem_global_op_ld.sum";
constexpr Name stores = "l1tex__t_requests_pipe_lsu_mem_global_op_st.sum";
constexpr Name load_conflicts = "l1tex__data_bank_conflicts_pipe_lsu_mem_shared_op_ld.sum";
constexpr Name store_conflicts = "l1tex__data_bank_conflicts_pipe_lsu_mem_shared_op_st.sum";
constexpr Name shared_loads = "smsp__inst_executed_op_shared_ld.sum";
constexpr Name matrix_loads = "smsp__inst_executed_op_ldsm.sum";
constexpr Name occupancy = "sm__warps_active.avg.pct_of_peak_sustained_active";
constexpr Name dram = "dram__throughput.avg.pct_of_peak_sustained_elapsed";
constexpr Name l2 = "lts__throughput.avg.pct_of_peak_sustained_elapsed";
constexpr Name l1 = "l1tex__throughput.avg.pct_of_peak_sustained_elapsed";
constexpr Name sm = "sm__throughput.avg.pct_of_peak_sustained_elapsed";
constexpr Name l2_hits = "lts__t_sector_hit_rate.pct";
constexpr Name l2_sectors = "lts__t_sectors.sum";
constexpr Name dram_bytes = "dram__bytes.sum";
constexpr Name l2_to_sm_bytes = "l1tex__m_xbar2l1tex_read_bytes.sum";
constexpr Name nanoseconds = "gpu__time_duration.sum";
constexpr Name all[] = {load_sectors,
                        store_sectors,
                        loads,
                        stores,
                        load_conflicts,
                        store_conflicts,
                        shared_loads,
                        matrix_loads,
                        occupancy,
                        dram,
                        l2,
                        l1,
                        sm,
                        l2_hits,
                        l2_sectors,
                        dram_bytes,
                        l2_to_sm_bytes,
                        nanoseconds};
}  // namespace metric

// Under this share of its peak no unit is the limit, as in Nsight Compute's own speed-of-light
// rule.
constexpr double busy_percent = 60;
// Even a warp of 16-byte accesses needs no more.
constexpr double most_coalesced_sectors = 16;

std::optional<double> metric_of(const NcuLaunch& launch, metric::Name name) {
  const auto found = launch.metrics.find(name);
  if (found == launch.metrics.end()) return std::nullopt;
  return found->second;
}

std::optional<double> metric_total(const std::vector<NcuLaunch>& launches,
                                   std::initializer_list<metric::Name> names) {
  std::optional<double> total;
  for (const NcuLaunch& launch : launches) {
    for (const metric::Name name : names) {
      if (const auto value = metric_of(launch, name)) total = total.value_or(0) + *value;
    }
  }
  return total;
}

std::optional<double> metric_mean(const std::vector<NcuLaunch>& launches, metric::Name name,
                                  metric::Name weighted_by) {
  double sum = 0;
  double weights = 0;
  for (const NcuLaunch& launch : launches) {
    const auto value = metric_of(launch, name);
    if (!value) continue;
    const double weight = metric_of(launch, weighted_by).value_or(1);
    sum += *value * weight;
    weights += weight;
  }
  if (weights == 0) return std::nullopt;
  return sum / weights;
}

std::string wasteful_access(const Counters& counters) {
  if (counters.sectors_per_request > most_coalesced_sectors) {
    return fmt::format("; its loads are uncoalesced, at {:.1f} sectors per request",
                       *counters.sectors_per_request);
  }
  if (counters.store_sectors_per_request > most_coalesced_sectors) {
    return fmt::format("; its stores are uncoalesced, at {:.1f} sectors per request",
                       *counters.store_sectors_per_request);
  }
  if (counters.conflicts_per_request >= 0.5) {
    return fmt::format("; its shared-memory loads meet {:.1f} bank conflicts each",
                       *counters.conflicts_per_request);
  }
  return "";
}

}  // namespace

std::string ncu_metric_list() {
  std::string list;
  for (const metric::Name name : metric::all) list.append(list.empty() ? "" : ",").append(name);
  return list;
}

Counters counters_of(const std::vector<NcuLaunch>& launches) {
  const auto over_time = [&](metric::Name name) {
    return metric_mean(launches, name, metric::nanoseconds);
  };
  Counters counters{
      .sectors_per_request = metric_mean(launches, metric::load_sectors, metric::loads),
      .store_sectors_per_request = metric_mean(launches, metric::store_sectors, metric::stores),
      .bank_conflicts = metric_total(launches, {metric::load_conflicts, metric::store_conflicts}),
      .occupancy_percent = over_time(metric::occupancy),
      .dram_percent = over_time(metric::dram),
      .l2_percent = over_time(metric::l2),
      .l1_percent = over_time(metric::l1),
      .sm_percent = over_time(metric::sm),
      .l2_hit_percent = metric_mean(launches, metric::l2_hits, metric::l2_sectors),
      .dram_bytes = metric_total(launches, {metric::dram_bytes}),
      .l2_to_sm_bytes = metric_total(launches, {metric::l2_to_sm_bytes}),
  };
  const auto conflicts = metric_total(launches, {metric::load_conflicts});
  const auto requests = metric_total(launches, {metric::shared_loads, metric::matrix_loads});
  // Conflicts without a counted request come from generic loads, and must not read as none.
  if (conflicts == 0) {
    counters.conflicts_per_request = 0;
  } else if (conflicts && requests > 0) {
    counters.conflicts_per_request = *conflicts / *requests;
  }
  if (const auto ns = metric_total(launches, {metric::nanoseconds}))
    counters.duration_us = *ns / 1e3;
  return counters;
}

std::optional<double> counter_named(const Counters& counters, std::string_view name) {
  for (const NamedCounter& counter : named_counters) {
    if (counter.name == name) return counters.*counter.figure;
  }
  throw io::Error(fmt::format("there is no counter named '{}'", name));
}

std::string describe_bound(const Counters& counters) {
  struct Unit {
    std::string_view name;
    std::optional<double> percent;
  };
  // The SM's figure includes its load/store pipe, so L1 comes first and wins a tie.
  const Unit units[] = {{"DRAM bandwidth", counters.dram_percent},
                        {"L2 bandwidth", counters.l2_percent},
                        {"L1 and shared memory", counters.l1_percent},
                        {"the SM's instruction pipes", counters.sm_percent}};
  const Unit& busiest = *std::ranges::max_element(units, {}, &Unit::percent);
  const bool known =
      busiest.percent >= busy_percent ||
      std::ranges::all_of(units, [](const Unit& u) { return u.percent.has_value(); });
  if (!known)
    return fmt::format("Too few counters to name its limit{}.", wasteful_access(counters));
  if (*busiest.percent < busy_percent) {
    return fmt::format(
        "Bound by latency or too little work, as no unit passes {:.0f}% of its peak{}.",
        *busiest.percent, wasteful_access(counters));
  }
  return fmt::format("Bound by {}, at {:.0f}% of peak{}.", busiest.name, *busiest.percent,
                     wasteful_access(counters));
}

}  // namespace kernelgate::counters
