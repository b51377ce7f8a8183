#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <unordered_map>

#include "io/error.hpp"
#include "io/files.hpp"
#include "io/limits.hpp"
#include "model/figures.hpp"
#include "model/fingerprint.hpp"
#include "model/run_file.hpp"
#include "model/runs.hpp"

namespace kernelgate::model {
namespace {

const std::string& name_in(const io::Node& node) {
  const std::string& name = node.text();
  if (name.empty()) node.fail(fmt::format("`{}` is empty", node.key));
  if (name.size() > io::limits::name_bytes) {
    node.fail(
        fmt::format("`{}` is longer than the limit of {} bytes", node.key, io::limits::name_bytes));
  }
  return name;
}

// Programs that have no such amount often write zero.
std::optional<double> amount_if_any(const io::Node& object, std::string_view key) {
  const io::Node* node = object.find(key);
  if (!node || node->number() == 0) return std::nullopt;
  const double amount = node->positive();
  if (amount < 1e-9 || amount > 1e30) node->fail(fmt::format("`{}` is out of range", key));
  return amount;
}

std::optional<double> size_if_any(const io::Node& object, std::string_view key) {
  const std::optional<double> size = object.number_if_any(key);
  if (size && (*size < 0 || *size > 1e30))
    object.at(key).fail(fmt::format("`{}` must be from 0 to 1e30", key));
  return size;
}

std::optional<bool> flag_if_any(const io::Node& object, std::string_view key) {
  const io::Node* node = object.find(key);
  return node ? std::optional(node->boolean()) : std::nullopt;
}

const std::vector<io::Node>& items_in(const io::Node& parent, std::string_view key) {
  static const std::vector<io::Node> none;
  const io::Node* list = parent.find(key);
  return list ? list->items() : none;
}

std::vector<std::string> texts_in(const io::Node& parent, std::string_view key) {
  std::vector<std::string> texts;
  for (const io::Node& item : items_in(parent, key)) texts.push_back(item.text());
  return texts;
}

template <class Enum>
Enum choice_in(const io::Node& object, std::string_view key, Enum absent, Enum last) {
  const io::Node* node = object.find(key);
  if (!node) return absent;
  std::vector<std::string_view> others;
  for (int index = 0; index <= static_cast<int>(last); ++index) {
    const auto choice = static_cast<Enum>(index);
    if (node->text() == name_of(choice)) return choice;
    if (choice != last) others.push_back(name_of(choice));
  }
  node->fail(fmt::format("`{}` must be {} or {}, not `{:.40}`", key, fmt::join(others, ", "),
                         name_of(last), node->text()));
}

std::vector<double> samples_in(const io::Node& list, std::string_view owner) {
  const auto fail = [&](const io::Node& node, const std::string& cause) {
    node.fail(fmt::format("`{}` of {} {}", list.key, owner, cause));
  };
  if (list.kind != io::Node::Kind::list) fail(list, "must be a list of microseconds");
  for (const io::Node& item : list.children) {
    if (item.kind != io::Node::Kind::number) fail(item, "holds a sample that is not a number");
  }
  for (const double us : list.numbers) {
    if (us <= 0) fail(list, fmt::format("holds {}, but a time must be positive", us));
    if (us < 1e-9 || us > 1e15) fail(list, fmt::format("holds {}, which is out of range", us));
  }
  return list.numbers;
}

std::vector<double> required_samples(const io::Node& list, std::string_view owner) {
  std::vector<double> samples = samples_in(list, owner);
  if (samples.empty()) list.fail(fmt::format("`{}` of {} has no samples", list.key, owner));
  return samples;
}

// A number from `least` to 1e15 for each sample, or none at all.
std::vector<double> per_sample(const io::Node& object, const std::string& key, std::size_t samples,
                               double least) {
  const io::Node* list = object.find(key);
  if (!list) return {};
  const auto fits = [&](double value) { return value >= least && value <= 1e15; };
  if (list->numbers.size() != samples || !std::ranges::all_of(list->numbers, fits)) {
    list->fail(fmt::format("`{}` must hold a number of at least {} for each of the {} samples", key,
                           least, samples));
  }
  return list->numbers;
}

Conditions conditions_in(const io::Node& object, const std::string& prefix, std::size_t samples) {
  return {per_sample(object, prefix + "stolen_us", samples, 0),
          per_sample(object, prefix + "clock_mhz", samples, 1)};
}

std::vector<double> placements_in(const io::Node& object, std::string_view key,
                                  std::size_t samples) {
  const io::Node* list = object.find(key);
  if (!list) return {};
  const std::vector<double>& counts = list->numbers;
  const auto is_count = [](double count) { return count >= 1 && count == std::floor(count); };
  if (!std::ranges::all_of(counts, is_count) ||
      std::reduce(counts.begin(), counts.end()) != static_cast<double>(samples)) {
    list->fail(
        fmt::format("`{}` must hold whole numbers that add up to the {} samples", key, samples));
  }
  return counts;
}

void parse_other_figures(const io::Node& object, CaseResult& result) {
  if (const io::Node* warm = object.find("warm_us"))
    result.warm_us = samples_in(*warm, result.name);
  const std::size_t samples = result.warm_us.size();
  result.warm_conditions = conditions_in(object, "warm_", samples);
  result.warm_placement_samples = placements_in(object, "warm_placement_samples", samples);
  if (const io::Node* gaps = object.find("gap_us")) result.gap_us = samples_in(*gaps, result.name);
  result.operations = size_if_any(object, "operations");
  result.gaps = size_if_any(object, "gaps");
  result.host_us = size_if_any(object, "host_us");
  result.memory_bytes = size_if_any(object, "memory_bytes");
  result.reference_memory_bytes = size_if_any(object, "reference_memory_bytes");
  result.tuning = object.text_or_empty("tuning");
  result.error_eps = size_if_any(object, "error_eps");
  result.error_slack_eps = size_if_any(object, "error_slack_eps");
  result.repeatable = flag_if_any(object, "repeatable");
  result.capturable = flag_if_any(object, "capturable");
  result.not_capturable = object.text_or_empty("not_capturable");
}

void refuse_duplicate_names(const std::vector<io::Node>& objects, std::string_view what) {
  std::unordered_map<std::string_view, int> lines;
  for (const io::Node& object : objects) {
    const io::Node& name = object.at("name");
    if (const auto [first, fresh] = lines.emplace(name_in(name), name.line); !fresh) {
      name.fail(
          fmt::format("duplicate {} `{}`, first on line {}", what, name.scalar, first->second));
    }
  }
}

// Parsing the samples of that many cases first would take over a second.
void refuse_too_many_cases(std::string_view text, const std::string& file) {
  constexpr std::string_view key = "kernel_us\"";
  std::size_t at = 0;
  for (std::size_t cases = 0; cases <= io::limits::cases; ++cases) {
    at = text.find(key, at + 1);
    if (at == std::string_view::npos) return;
  }
  throw io::Error(fmt::format("{}:{}: the file has more than the limit of {} cases", file,
                              std::ranges::count(text.substr(0, at), '\n') + 1, io::limits::cases));
}

}  // namespace

CaseResult parse_untimed_case(const io::Node& object) {
  CaseResult result{.name = name_in(object.at("name")),
                    .status = choice_in(object, "status", Status::ok, Status::inconclusive),
                    .message = object.text_or_empty("message"),
                    .source = object.text_or_empty("source"),
                    .flops = amount_if_any(object, "flops"),
                    .bytes = amount_if_any(object, "bytes"),
                    .intensity = amount_if_any(object, "intensity"),
                    .idle_clock_mhz = amount_if_any(object, "idle_clock_mhz"),
                    .stolen = object.number_if_any("stolen"),
                    .disturbed = object.is_set("disturbed"),
                    .sweep = object.is_set("sweep"),
                    .full_precision = object.is_set("full_precision"),
                    .unchecked = object.text_or_empty("unchecked"),
                    .deviation = amount_if_any(object, "deviation"),
                    .clock_mhz = object.number_if_any("clock_mhz"),
                    .estimate_us = amount_if_any(object, "estimate_us"),
                    .reference_estimate_us = amount_if_any(object, "reference_estimate_us"),
                    .warm_estimate_us = amount_if_any(object, "warm_estimate_us")};
  if (const auto share = object.number_if_any("dram_share"))
    result.dram_share = std::clamp(*share, 0.0, 1.0);
  const bool only_bytes = unit_of(result) == Unit::gbps;
  result.bound =
      choice_in(object, "bound", only_bytes ? Bound::memory : Bound::compute, Bound::host);
  return result;
}

CaseResult parse_case(const io::Node& object) {
  CaseResult result = parse_untimed_case(object);
  if (result.status != Status::ok) return result;
  result.kernel_us = required_samples(object.at("kernel_us"), result.name);
  const std::size_t samples = result.kernel_us.size();
  result.kernel_conditions = conditions_in(object, "kernel_", samples);
  result.placement_samples = placements_in(object, "placement_samples", samples);
  parse_other_figures(object, result);
  if (const io::Node* placements = object.find("placement_us")) {
    result.placement_us = samples_in(*placements, result.name);
  }
  const io::Node* beside = object.find("reference_us");
  if (beside) result.reference_us = samples_in(*beside, result.name);
  if (result.reference_us.empty()) return result;
  if (result.reference_us.size() != result.kernel_us.size()) {
    beside->fail(fmt::format("{} has {} samples in `kernel_us` but {} in `reference_us`",
                             result.name, result.kernel_us.size(), result.reference_us.size()));
  }
  result.reference_conditions = conditions_in(object, "reference_", samples);
  const bool named = !object.text_or_empty("reference").empty();
  result.reference = named ? name_in(object.at("reference")) : "reference";
  return result;
}

Device parse_device(const io::Node& object) {
  return {.name = public_device_name(name_in(object.at("name"))),
          .arch = object.text_or_empty("arch"),
          .uuid = object.text_or_empty("uuid"),
          .peak_gflops = amount_if_any(object, "peak_gflops"),
          .peak_gbps = amount_if_any(object, "peak_gbps"),
          .l2_bytes = amount_if_any(object, "l2_bytes")};
}

Machine parse_machine(const io::Node& object) {
  Machine machine{.stolen = object.number_if_any("stolen"),
                  .longest_gap_us = object.number_if_any("longest_gap_us"),
                  .clock_mhz = object.number_if_any("clock_mhz"),
                  .memory_clock_mhz = object.number_if_any("memory_clock_mhz"),
                  .temperature_c = object.number_if_any("temperature_c"),
                  .power_w = object.number_if_any("power_w"),
                  .throttling = texts_in(object, "throttling")};
  if (const io::Node* others = object.find("other_processes")) {
    machine.other_processes = static_cast<int>(std::min(others->count(), 1'000'000LL));
  }
  return machine;
}

std::map<std::string, std::string> parse_software(const io::Node& parent) {
  std::map<std::string, std::string> software;
  if (const io::Node* versions = parent.find("software")) {
    for (const io::Node& entry : versions->entries()) {
      if (entry.kind == io::Node::Kind::number) {
        software[entry.key] = fmt::format("{}", entry.value);
      } else if (entry.kind != io::Node::Kind::null) {
        software[entry.key] = entry.text();
      }
    }
  }
  return software;
}

std::vector<Control> parse_controls(const io::Node& parent) {
  refuse_duplicate_names(items_in(parent, "controls"), "control");
  std::vector<Control> controls;
  for (const io::Node& object : items_in(parent, "controls")) {
    const std::string& name = object.at("name").text();
    const std::vector<double> us = required_samples(object.at("us"), name);
    controls.push_back({name, choice_in(object, "bound", Bound::compute, Bound::host), us,
                        conditions_in(object, "", us.size())});
  }
  return controls;
}

std::vector<Rule> parse_rules(const io::Node& parent) {
  std::vector<Rule> rules;
  for (const io::Node& object : items_in(parent, "rules")) {
    const io::Node* factor = object.find("factor");
    rules.push_back({name_in(object.at("faster")), name_in(object.at("slower")),
                     factor ? factor->positive() : 1});
  }
  return rules;
}

std::vector<std::string> parse_notes(const io::Node& parent) { return texts_in(parent, "notes"); }

Run parse_run(std::string_view text, const std::string& file) {
  refuse_too_many_cases(text, file);
  const io::Node root = io::parse_json(text, file);
  if (root.kind != io::Node::Kind::map) root.fail("a run file is a JSON object");
  if (!root.find("format") && root.find("benchmarks")) {
    root.fail("`format` is missing; convert a benchmark's JSON with `kernelgate import`");
  }
  root.require_format(1);
  Run run{.method = name_in(root.at("method")),
          .date = root.text_or_empty("date"),
          .device = parse_device(root.at("device")),
          .software = parse_software(root),
          .controls = parse_controls(root),
          .rules = parse_rules(root),
          .notes = parse_notes(root)};
  if (const io::Node* seed = root.find("seed")) {
    if (seed->count() > std::numeric_limits<std::uint32_t>::max())
      seed->fail("`seed` is too large");
    run.seed = static_cast<std::uint32_t>(seed->count());
  }
  if (const io::Node* build = root.find("build")) {
    run.build = {build->text_or_empty("id"), build->text_or_empty("commit"),
                 build->is_set("debug")};
  }
  if (const io::Node* machine = root.find("machine")) run.machine = parse_machine(*machine);
  const std::vector<io::Node>& cases = root.at("cases").items();
  refuse_duplicate_names(cases, "case");
  for (const io::Node& object : cases) run.cases.push_back(parse_case(object));
  return run;
}

Run read_run(const std::filesystem::path& path) {
  return parse_run(io::read_file(path, io::limits::run_bytes), path.string());
}

std::vector<Run> read_runs(const std::vector<std::filesystem::path>& paths) {
  std::vector<Run> runs;
  std::vector<std::string> names;
  std::vector<std::string> repeats;
  for (const std::filesystem::path& path : paths) {
    Run run = read_run(path);
    // No two processes give the same samples.
    const auto twin = std::ranges::find_if(runs, [&](const Run& other) {
      return other.cases == run.cases && format_run(other) == format_run(run);
    });
    if (twin != runs.end()) {
      repeats.push_back(fmt::format("{} repeats {}, so they count as one run", path.string(),
                                    names[twin - runs.begin()]));
      continue;
    }
    runs.push_back(std::move(run));
    names.push_back(path.string());
  }
  require_one_build(runs, names);
  for (std::string& note : repeats) runs.front().notes.push_back(std::move(note));
  return runs;
}

}  // namespace kernelgate::model
