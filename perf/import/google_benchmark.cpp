// Google Benchmark: one case for each benchmark instance, with one sample for each repetition.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <span>
#include <utility>

#include "import/benchmarks.hpp"
#include "model/fingerprint.hpp"

namespace kernelgate::importer {
namespace {

struct Instance {
  std::string name;
  std::vector<const io::Node*> repetitions;
  std::map<std::string, const io::Node*> aggregates;
};

// A user's counter may have the name of a field that the row lacks. Counters are numbers.
const io::Node* field(const io::Node& row, std::string_view key) {
  const io::Node* found = row.find(key);
  return found != nullptr && found->kind != io::Node::Kind::number ? found : nullptr;
}

bool flag_set(const io::Node& row, std::string_view key) {
  return field(row, key) != nullptr && row.is_set(key);
}

std::string text_field(const io::Node& row, std::string_view key) {
  return field(row, key) != nullptr ? row.text_or_empty(key) : "";
}

double row_us(const io::Node& row, std::string_view key) {
  static const std::map<std::string, double> us_in{
      {"ns", 1e-3}, {"us", 1}, {"ms", 1e3}, {"s", 1e6}};
  const io::Node& unit = row.at("time_unit");
  const auto factor = us_in.find(unit.text());
  if (factor == us_in.end()) unit.fail(fmt::format("'{}' is not ns, us, ms or s", unit.text()));
  const io::Node& time = row.at(key);
  if (time.number() < 0) time.fail("a time cannot be negative");
  return time.number() * factor->second;
}

struct Row {
  const io::Node* node;
  std::string instance;
  std::string aggregate;  // empty for a repetition
};

// Before version 1.5 only its name marks an aggregate, and a benchmark may be called `reduce_mean`.
// But X_mean, X_median, X_stddev and a user's own statistics are adjacent, and share `iterations`.
void mark_old_aggregates(std::vector<Row>& rows) {
  std::set<std::string> names;
  for (const Row& row : rows) names.insert(row.instance);
  for (auto mean = rows.begin(); mean != rows.end(); ++mean) {
    if (field(*mean->node, "run_name") != nullptr || !mean->instance.ends_with("_mean")) continue;
    const std::string stem = mean->instance.substr(0, mean->instance.rfind('_') + 1);
    const auto continues = [&](const Row& row) {
      return row.instance.starts_with(stem) && !names.contains(row.instance + "_mean") &&
             row.node->number_if_any("iterations") == mean->node->number_if_any("iterations");
    };
    constexpr std::ptrdiff_t most_statistics = 64;
    const auto end =
        std::find_if_not(mean, mean + std::min(most_statistics, rows.end() - mean), continues);
    if (std::ranges::find(mean, end, stem + "stddev", &Row::instance) == end) continue;
    for (Row& row : std::span(mean, end)) {
      row.aggregate = row.instance.substr(stem.size());
      row.instance.resize(stem.size() - 1);
    }
    mean = end - 1;
  }
}

std::vector<Row> rows_in(const io::Node& benchmarks) {
  std::vector<Row> rows;
  for (const io::Node& row : benchmarks.items()) {
    // The fits of a benchmark's complexity are no times.
    if (row.find("real_time") == nullptr && (row.find("big_o") || row.find("rms"))) continue;
    rows.push_back({&row, row.at(field(row, "run_name") != nullptr ? "run_name" : "name").text(),
                    text_field(row, "aggregate_name")});
  }
  mark_old_aggregates(rows);
  return rows;
}

// Rows of one instance need not be adjacent, as repetitions can be interleaved.
std::vector<Instance> instances_in(const io::Node& benchmarks) {
  std::vector<Instance> instances;
  std::map<std::pair<std::string, double>, std::size_t> positions;
  for (const auto& [row, name, aggregate] : rows_in(benchmarks)) {
    if (!aggregate.empty() && aggregate != "median" && aggregate != "mean" && aggregate != "stddev")
      continue;
    const auto [position, is_new] = positions.try_emplace(
        {name, row->number_if_any("family_index").value_or(0)}, instances.size());
    if (is_new) instances.push_back({name});
    Instance& instance = instances[position->second];
    if (aggregate.empty()) {
      instance.repetitions.push_back(row);
    } else {
      instance.aggregates[aggregate] = row;
    }
  }
  return instances;
}

// The file holds only a rate, over the clock that the benchmark chose.
std::optional<double> bytes_per_iteration(const io::Node& row, const std::string& name) {
  const io::Node* rate = row.find("bytes_per_second");
  if (rate == nullptr) return std::nullopt;
  const bool wall_clock = name.find("/manual_time") != std::string::npos ||
                          name.find("/real_time") != std::string::npos;
  const double bytes = rate->number() * row_us(row, wall_clock ? "real_time" : "cpu_time") / 1e6;
  // Anything but a whole number is not the work of one iteration, and would differ between runs.
  if (bytes < 1 - 1e-4 || std::abs(bytes - std::round(bytes)) > 1e-4) return std::nullopt;
  return std::round(bytes);
}

// For a file that was written without the repetitions themselves.
model::CaseResult aggregates_case(const Instance& instance) {
  const auto& rows = instance.aggregates;
  const auto middle = rows.find(rows.contains("median") ? "median" : "mean");
  if (middle == rows.end()) return {instance.name, model::Status::unsupported, "it has no mean"};
  // An aggregate's `iterations` counts the repetitions that did not fail.
  const double asked = middle->second->number_if_any("repetitions").value_or(0);
  const double counted = middle->second->number_if_any("iterations").value_or(asked);
  if (counted < asked) {
    return {instance.name, model::Status::wrong,
            fmt::format("{} of its {} repetitions failed", asked - counted, asked)};
  }
  const double us = row_us(*middle->second, "real_time");
  model::CaseResult imported{.name = instance.name, .kernel_us = {us}};
  if (rows.contains("stddev") && us > 0)
    imported.deviation = row_us(*rows.at("stddev"), "real_time") / us;
  return imported;
}

model::CaseResult instance_case(const Instance& instance) {
  const std::string& name = instance.name;
  model::CaseResult imported{.name = name};
  for (const io::Node* row : instance.repetitions) {
    if (flag_set(*row, "error_occurred")) {
      return {name, model::Status::wrong, row->text_or_empty("error_message")};
    }
    if (flag_set(*row, "skipped")) {
      return {name, model::Status::unsupported, row->text_or_empty("skip_message")};
    }
    imported.kernel_us.push_back(row_us(*row, "real_time"));
  }
  if (instance.repetitions.empty()) {
    imported = aggregates_case(instance);
    if (imported.status != model::Status::ok) return imported;
  } else {
    imported.bytes = bytes_per_iteration(*instance.repetitions.front(), name);
  }
  std::erase(imported.kernel_us, 0.0);
  if (imported.kernel_us.empty()) return {name, model::Status::unsupported, "it took no time"};

  // Not Bound::host, whatever the clock: many time a GPU by waiting for it, and deserve its
  // tolerance.
  if (imported.bytes) imported.bound = model::Bound::memory;
  return imported;
}

}  // namespace

model::Run google_benchmark_run(const io::Node& root) {
  const io::Node& context = root.at("context");
  model::Run run{.method = "google-benchmark"};
  run.device.name = context.text_or_empty("device");
  if (run.device.name.empty()) {
    const std::string host = context.text_or_empty("host_name");
    run.device.name = host.empty() ? "host" : model::public_device_name("host " + host);
  }
  run.device.arch = "cpu";
  if (const auto version = context.text_or_empty("library_version"); !version.empty()) {
    run.software["benchmark"] = version;
  }
  if (flag_set(context, "cpu_scaling_enabled")) {
    run.notes.emplace_back("The CPU's clock was free to scale, which adds noise to host timings.");
  }
  for (const Instance& instance : instances_in(root.at("benchmarks"))) {
    run.cases.push_back(instance_case(instance));
  }
  return run;
}

}  // namespace kernelgate::importer
