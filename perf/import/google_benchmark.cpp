// Google Benchmark: one case for each benchmark instance, with one sample for each repetition.
#include <fmt/format.h>

#include <cmath>
#include <map>
#include <utility>

#include "import/benchmarks.hpp"

namespace kernelgate::importer {
namespace {

using io::Node;

struct Instance {
  std::string name;
  std::vector<const io::Node*> repetitions;
  std::map<std::string, const io::Node*> aggregates;
};

bool flag_set(const io::Node& row, std::string_view key) {
  const io::Node* flag = row.find(key);
  return flag != nullptr && flag->boolean();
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

// Rows of one instance need not be adjacent, as repetitions can be interleaved.
std::vector<Instance> instances_in(const io::Node& rows) {
  std::vector<Instance> instances;
  std::map<std::pair<std::string, long long>, std::size_t> positions;
  for (const io::Node& row : rows.items()) {
    const std::string aggregate = row.text_or_empty("aggregate_name");
    const bool is_aggregate = row.text_or_empty("run_type") == "aggregate";
    if (is_aggregate && aggregate != "median" && aggregate != "mean") continue;
    const std::string name = row.at(row.find("run_name") != nullptr ? "run_name" : "name").text();
    const io::Node* family = row.find("family_index");
    const auto [position, is_new] =
        positions.try_emplace({name, family != nullptr ? family->count() : 0}, instances.size());
    if (is_new) instances.push_back({name});
    Instance& instance = instances[position->second];
    if (is_aggregate) {
      instance.aggregates[aggregate] = &row;
    } else {
      instance.repetitions.push_back(&row);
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
    const auto& only = instance.aggregates;
    imported.kernel_us = {
        row_us(*only.at(only.contains("median") ? "median" : "mean"), "real_time")};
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
    run.device.name = host.empty() ? "host" : "host " + host;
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
