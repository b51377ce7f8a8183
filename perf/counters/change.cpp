#include "counters/change.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>
#include <cmath>
#include <span>

namespace kernelgate::counters {
namespace {

using Figure = std::optional<double> Counters::*;

// Between two profiles of one build, rates differ by a few percent and counts not at all.
constexpr double count_noise = 1.005;
constexpr double rate_noise = 1.05;
// Past these a counter is shown, or named as a cause, however far the time moved.
constexpr double least_shown_factor = 1.2;
constexpr double least_named_factor = 1.5;

struct ComparedCounter {
  std::string_view title;
  Figure figure;
  double least_difference;
  double noise = count_noise;
};

constexpr ComparedCounter compared_counters[] = {
    {"instructions", &Counters::instructions, 1000},
    {"global loads", &Counters::global_loads, 1000},
    {"global stores", &Counters::global_stores, 1000},
    {"shared loads", &Counters::shared_loads, 1000},
    {"shared stores", &Counters::shared_stores, 1000},
    {"local loads and stores", &Counters::local_accesses, 1000},
    {"sectors per global load", &Counters::sectors_per_request, 0.5},
    {"sectors per global store", &Counters::store_sectors_per_request, 0.5},
    {"conflicts per shared load", &Counters::conflicts_per_request, 0.25, rate_noise},
    {"conflicts per shared store", &Counters::store_conflicts_per_request, 0.5, rate_noise},
    {"bytes from L2", &Counters::l2_to_sm_bytes, 1e6, rate_noise},
    {"bytes to and from DRAM", &Counters::dram_bytes, 1e6, rate_noise},
    {"achieved occupancy in %", &Counters::occupancy_percent, 5, rate_noise},
};

// "+4.1%", or "x12.7". Empty for a count that was shown as zero.
std::string growth_text(double from, double to) {
  if (from < 0.05) return "";
  return to >= 2 * from ? fmt::format("x{:.1f}", to / from)
                        : fmt::format("{:+.1f}%", 100 * (to / from - 1));
}

std::string short_figure(double value) {
  if (value >= 1e9) return fmt::format("{:.1f}G", value / 1e9);
  if (value >= 1e6) return fmt::format("{:.1f}M", value / 1e6);
  if (value >= 1e3) return fmt::format("{:.1f}k", value / 1e3);
  return fmt::format("{:g}", std::round(10 * value) / 10);
}

const ComparedCounter& compared_counter(Figure figure) {
  return *std::ranges::find(compared_counters, figure, &ComparedCounter::figure);
}

bool has_grown(const Counters& from, const Counters& to, Figure figure, double least_factor) {
  if (!(from.*figure) || !(to.*figure)) return false;
  const ComparedCounter& counter = compared_counter(figure);
  return *(to.*figure) >= *(from.*figure) * std::max(least_factor, counter.noise) &&
         *(to.*figure) - *(from.*figure) >= counter.least_difference;
}

struct Explanation {
  Figure figure;
  std::string_view if_slower;
  std::string_view if_faster;
  Figure requests = nullptr;  // where the figure is a rate

  [[nodiscard]] bool explains(const Counters& fast, const Counters& slow) const {
    if (figure == &Counters::occupancy_percent)
      return has_grown(slow, fast, figure, least_shown_factor);
    if (!has_grown(fast, slow, figure, least_named_factor)) return false;
    // A wider access, such as float4, also takes more sectors a request, but in fewer requests.
    const auto total = [&](const Counters& c) { return *(c.*figure) * (c.*requests).value_or(1); };
    return requests == nullptr || total(slow) >= total(fast) * least_named_factor;
  }
};

constexpr Explanation access_explanations[] = {
    {&Counters::sectors_per_request, "lost coalescing", "better coalescing",
     &Counters::global_loads},
    {&Counters::store_sectors_per_request, "lost coalescing", "better coalescing",
     &Counters::global_stores},
    {&Counters::conflicts_per_request, "bank conflicts", "fewer bank conflicts",
     &Counters::shared_loads},
    {&Counters::store_conflicts_per_request, "bank conflicts", "fewer bank conflicts",
     &Counters::shared_stores},
    {&Counters::local_accesses, "spills or arrays in local memory", "less local memory"},
};
constexpr Explanation work_explanations[] = {
    {&Counters::global_loads, "less reuse of global memory", "more reuse of global memory"},
    {&Counters::shared_loads, "less reuse in registers", "more reuse in registers"},
    {&Counters::instructions, "more work", "less work"},
    {&Counters::occupancy_percent, "lost occupancy", "more warps to hide latency"},
};

std::string reading_by(std::span<const Explanation> explanations, const CounterChange& change) {
  const auto& [before, after, time_factor] = change;
  const bool slower = time_factor > 1;
  std::string text;
  std::string_view said;
  for (const Explanation& explanation : explanations) {
    const std::string_view phrase = slower ? explanation.if_slower : explanation.if_faster;
    if (phrase == said || !explanation.explains(slower ? before : after, slower ? after : before))
      continue;
    said = phrase;
    const Figure figure = explanation.figure;
    text += fmt::format("{}{} ({} {} -> {})", text.empty() ? "" : " and ", phrase,
                        compared_counter(figure).title, short_figure(*(before.*figure)),
                        short_figure(*(after.*figure)));
  }
  return text;
}

// A counter that moved by this factor moved about as much as the time did.
double half_way(double time_factor) { return std::sqrt(std::max(time_factor, 1 / time_factor)); }

std::string counters_in_step(const CounterChange& change) {
  const auto& [before, after, time_factor] = change;
  std::vector<std::string> moved;
  for (const ComparedCounter& counter : compared_counters) {
    const Figure figure = counter.figure;
    const bool should_grow = (time_factor > 1) != (figure == &Counters::occupancy_percent);
    if (!has_grown(should_grow ? before : after, should_grow ? after : before, figure,
                   half_way(time_factor)))
      continue;
    const std::string growth = growth_text(*(before.*figure), *(after.*figure));
    moved.push_back(fmt::format("{} {}", counter.title, growth.empty() ? "up from 0" : growth));
  }
  return fmt::to_string(fmt::join(moved, ", "));
}

std::string named_cause(const CounterChange& change) {
  // A fault of layout is the cause, even where the amount of work moved with it.
  const std::string access = reading_by(access_explanations, change);
  return access.empty() ? reading_by(work_explanations, change) : access;
}

std::string finding_of(const CounterChange& change) {
  if (const std::string cause = named_cause(change); !cause.empty()) {
    return fmt::format("{} through {}.", change.time_factor > 1 ? "Slower" : "Faster", cause);
  }
  const std::string time = growth_text(1, change.time_factor);
  const std::string in_step = counters_in_step(change);
  return in_step.empty() ? fmt::format("No counter moved in step with the time ({}).", time)
                         : fmt::format("In step with the time ({}): {}.", time, in_step);
}

}  // namespace

std::string CounterChange::reading() const {
  const std::string cause = named_cause(*this);
  return cause.empty() ? counters_in_step(*this) : cause;
}

report::Document CounterChange::document(const std::string& name) const {
  report::Table table{
      {{"counters of " + name}, {"before", true}, {"after", true}, {"change", true}}};
  const double least_factor = std::min(half_way(time_factor), least_shown_factor);
  std::vector<std::string_view> same;
  for (const ComparedCounter& counter : compared_counters) {
    const Figure figure = counter.figure;
    if (has_grown(before, after, figure, least_factor) ||
        has_grown(after, before, figure, least_factor)) {
      table.rows.push_back({std::string(counter.title), short_figure(*(before.*figure)),
                            short_figure(*(after.*figure)),
                            growth_text(*(before.*figure), *(after.*figure))});
    } else if (before.*figure && after.*figure) {
      same.push_back(counter.title);
    }
  }
  report::List findings{{finding_of(*this)}};
  if (reading().empty() && !same.empty()) {
    findings.items.push_back(
        fmt::format("About the same in both builds of {}: {}.", name, fmt::join(same, ", ")));
  }
  const report::List bounds{
      {"Before: " + describe_bound(before), "After:  " + describe_bound(after)}};
  return {findings, table, bounds};
}

}  // namespace kernelgate::counters
