#include "counters/change.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <span>

namespace kernelgate::counters {
namespace {

using Figure = std::optional<double> Counters::*;

// Between two profiles of one build, rates differ by a few percent and counts not at all.
constexpr double least_shown_factor = 1.2;
constexpr double least_named_factor = 1.5;

struct ComparedCounter {
  std::string_view title;
  Figure figure;
  double least_difference;
};

constexpr ComparedCounter compared_counters[] = {
    {"sectors per global load", &Counters::sectors_per_request, 0.5},
    {"sectors per global store", &Counters::store_sectors_per_request, 0.5},
    {"conflicts per shared load", &Counters::conflicts_per_request, 0.25},
    {"conflicts per shared store", &Counters::store_conflicts_per_request, 0.5},
    {"global loads", &Counters::global_loads, 1000},
    {"shared loads", &Counters::shared_loads, 1000},
    {"local loads and stores", &Counters::local_accesses, 1000},
    {"instructions", &Counters::instructions, 1000},
    {"bytes from L2", &Counters::l2_to_sm_bytes, 1e6},
    {"bytes to and from DRAM", &Counters::dram_bytes, 1e6},
    {"achieved occupancy in %", &Counters::occupancy_percent, 5},
};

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
  return *(to.*figure) >= *(from.*figure) * least_factor &&
         *(to.*figure) - *(from.*figure) >= compared_counter(figure).least_difference;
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
  const auto& [before, after, slower] = change;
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

}  // namespace

std::string CounterChange::reading() const {
  // A fault of layout is the cause, even where the amount of work moved with it.
  const std::string access = reading_by(access_explanations, *this);
  return access.empty() ? reading_by(work_explanations, *this) : access;
}

report::Document CounterChange::document(const std::string& name) const {
  report::Table table{{{"counters of " + name}, {"before", true}, {"after", true}}};
  for (const auto& [title, figure, least] : compared_counters) {
    if (!has_grown(before, after, figure, least_shown_factor) &&
        !has_grown(after, before, figure, least_shown_factor))
      continue;
    table.rows.push_back(
        {std::string(title), short_figure(*(before.*figure)), short_figure(*(after.*figure))});
  }
  report::List findings;
  if (const std::string why = reading(); !why.empty()) {
    findings.items.push_back(fmt::format("{} through {}.", slower ? "Slower" : "Faster", why));
  }
  if (table.rows.empty()) findings.items.push_back("No counter of " + name + " moved much.");
  const report::List bounds{
      {"Before: " + describe_bound(before), "After:  " + describe_bound(after)}};
  return {findings, table, bounds};
}

}  // namespace kernelgate::counters
