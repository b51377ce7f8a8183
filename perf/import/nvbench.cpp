// nvbench: one case for each state of each benchmark, on one device.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <set>

#include "import/benchmarks.hpp"
#include "io/files.hpp"
#include "io/limits.hpp"

namespace kernelgate::importer {
namespace {

namespace fs = std::filesystem;

// nvbench can take a million samples of a short kernel. This many quantiles keep their spread.
constexpr std::size_t kept_samples = 1001;

struct Measurement {
  std::string_view family;
  std::string_view time;
  model::Bound bound;
};

// In order of preference: a state has only those that its exec tags and the command line ask for.
constexpr Measurement measurements[] = {{"nv/cold", "time/gpu", model::Bound::compute},
                                        {"nv/batch", "time/gpu", model::Bound::compute},
                                        {"nv/cpu_only", "time/cpu", model::Bound::host}};

// An empty array is written as null.
const std::vector<io::Node>& array_in(const io::Node& parent, std::string_view key) {
  static const std::vector<io::Node> none;
  const io::Node* list = parent.find(key);
  if (list != nullptr && list->kind == io::Node::Kind::map) {
    list->fail(fmt::format(
        "`{}` is keyed by name, as in nvbench's layout of 2021, which kernelgate does not read; "
        "build the benchmark with a newer nvbench",
        key));
  }
  return list != nullptr ? list->items() : none;
}

const io::Node* summary_value(const io::Node& state, std::string_view tag,
                              std::string_view name = "value") {
  for (const io::Node& summary : array_in(state, "summaries")) {
    if (summary.text_or_empty("tag") != tag) continue;
    for (const io::Node& entry : array_in(summary, "data")) {
      if (entry.text_or_empty("name") == name) return &entry.at("value");
    }
  }
  return nullptr;
}

std::string state_name(const io::Node& benchmark, const io::Node& state) {
  std::string name = benchmark.at("name").text();
  for (const io::Node& axis : array_in(state, "axis_values")) {
    const io::Node& value = axis.at("value");
    // A float axis is stepped by addition, which turns 0.0003 into 0.00030000000000000003.
    const bool rounded = value.kind != io::Node::Kind::text ||
                         (axis.text_or_empty("type") == "float64" && value.text().size() > 12);
    name += fmt::format("/{}={}", axis.at("name").text(),
                        rounded ? fmt::format("{:.12g}", value.number()) : value.text());
  }
  return name;
}

std::vector<double> samples_us(const fs::path& file, const io::Node& size) {
  static_assert(std::endian::native == std::endian::little, "--jsonbin is little-endian float32");
  const std::string bytes = io::read_file(file, io::limits::run_bytes);
  if (bytes.empty() || static_cast<double>(bytes.size()) != size.number() * sizeof(float)) {
    size.fail(fmt::format("{} has {} bytes, which is not {} samples", file.string(), bytes.size(),
                          size.number()));
  }
  std::vector<float> seconds(bytes.size() / sizeof(float));
  std::memcpy(seconds.data(), bytes.data(), bytes.size());
  if (!std::ranges::all_of(seconds, [](float s) { return s > 0 && std::isfinite(s); })) {
    size.fail(fmt::format("{} holds a sample that is not a positive time", file.string()));
  }
  std::vector<double> us(std::min(seconds.size(), kept_samples));
  if (us.size() < seconds.size()) std::ranges::sort(seconds);
  for (std::size_t i = 0; i < us.size(); ++i) {
    // The middle of each share, so that the slowest launch of a million does not weigh on a mean.
    us[i] = 1e6 * seconds[(2 * i + 1) * seconds.size() / (2 * us.size())];
  }
  return us;
}

// Older versions name the file from the benchmark's working directory, and newer ones from the
// JSON file's folder. In both it lies in a folder beside the JSON file.
fs::path samples_file(const fs::path& json, std::string written) {
  std::ranges::replace(written, '\\', '/');
  const fs::path path = written;
  return json.parent_path() / path.parent_path().filename() / path.filename();
}

double typical_seconds(const io::Node& state, const std::string& tag, const io::Node& mean) {
  const io::Node* median = summary_value(state, tag + "median");
  const double typical = (median != nullptr ? *median : mean).positive();
  const io::Node* q1 = summary_value(state, tag + "q1");
  const io::Node* q3 = summary_value(state, tag + "q3");
  if (q1 == nullptr || q3 == nullptr) return typical;
  // A median on a quartile shows a coarse timer. It jumps by a whole step where the mean creeps.
  const bool stepped = typical == q1->number() || typical == q3->number();
  return stepped ? std::min(std::max(mean.positive(), q1->number()), q3->number()) : typical;
}

// Quartiles come first, since one stray launch can multiply a standard deviation.
std::optional<double> relative_deviation(const io::Node& state, const std::string& tag,
                                         double seconds) {
  constexpr double deviations_between_quartiles = 1.349;
  const io::Node* q1 = summary_value(state, tag + "q1");
  const io::Node* q3 = summary_value(state, tag + "q3");
  if (q1 != nullptr && q3 != nullptr) {
    return (q3->number() - q1->number()) / deviations_between_quartiles / seconds;
  }
  // nvbench writes `inf` where it has too few samples.
  const io::Node* stated = summary_value(state, tag + "stdev/relative");
  if (stated == nullptr || stated->scalar == "inf" || stated->scalar.ends_with("nan")) return {};
  return stated->number();
}

void read_timing(const io::Node& state, const fs::path& json, model::CaseResult& imported,
                 int& lost_files) {
  for (const auto& [family, time, bound] : measurements) {
    const io::Node* mean = summary_value(state, fmt::format("{}/{}/mean", family, time));
    if (mean == nullptr) continue;
    const std::string statistic = fmt::format("{}/{}/", family, time);
    const double seconds = typical_seconds(state, statistic, *mean);
    imported.kernel_us = {1e6 * seconds};
    imported.deviation = relative_deviation(state, statistic, seconds);

    const auto tag = fmt::format("nv/json/bin:{}/sample_times", family);
    const io::Node* written = summary_value(state, tag, "filename");
    const io::Node* size = summary_value(state, tag, "size");
    if (written != nullptr && size != nullptr) {
      const fs::path file = samples_file(json, written->text());
      if (fs::exists(file)) {
        imported.kernel_us = samples_us(file, *size);
        imported.deviation.reset();
      } else {
        ++lost_files;
      }
    }

    imported.bound = bound;
    const io::Node* rate =
        summary_value(state, fmt::format("{}/bw/global/bytes_per_second", family));
    if (rate != nullptr && rate->number() > 0) {
      imported.bytes = std::round(rate->number() * mean->number());
      if (bound != model::Bound::host) imported.bound = model::Bound::memory;
    }
    return;
  }
  imported.status = model::Status::unsupported;
  imported.message = "nvbench measured no time for it";
}

model::CaseResult state_case(const io::Node& benchmark, const io::Node& state, const fs::path& json,
                             int& lost_files) {
  model::CaseResult imported{.name = state_name(benchmark, state)};
  if (!state.is_set("is_skipped")) {
    read_timing(state, json, imported, lost_files);
    return imported;
  }
  imported.message = state.text_or_empty("skip_reason");
  // This is how nvbench reports an exception, such as a CUDA error.
  const bool failed = imported.message.starts_with("Unexpected error");
  imported.status = failed ? model::Status::wrong : model::Status::unsupported;
  return imported;
}

// `devices` lists every card of the machine, also those that `--devices` left out.
long long measured_device(const io::Node& root, std::optional<int> wanted) {
  std::set<long long> ids;
  for (const io::Node& benchmark : array_in(root, "benchmarks")) {
    for (const io::Node& state : array_in(benchmark, "states"))
      ids.insert(state.at("device").count());
  }
  if (ids.empty()) root.fail("it holds no benchmark results");
  if (wanted && !ids.contains(*wanted)) {
    root.fail(fmt::format("it holds no results for device {}, only for {}", *wanted,
                          fmt::join(ids, ", ")));
  }
  return wanted ? *wanted : *ids.begin();
}

model::Device device_with_id(const io::Node& root, long long id) {
  for (const io::Node& entry : array_in(root, "devices")) {
    if (entry.at("id").count() != id) continue;
    model::Device device{.name = entry.at("name").text(),
                         .arch = fmt::format("sm_{}", entry.at("sm_version").count() / 10)};
    const io::Node* bandwidth = entry.find("global_memory_bus_bandwidth");
    if (bandwidth != nullptr && bandwidth->number() > 0)
      device.peak_gbps = bandwidth->number() / 1e9;
    device.l2_bytes = entry.number_if_any("l2_cache_size");
    return device;
  }
  root.fail(fmt::format("device {} is not among its devices", id));
}

// Also refuses a layout that this reader does not know.
std::string nvbench_version(const io::Node& root) {
  const io::Node* meta = root.find("meta");
  const io::Node* version = meta != nullptr ? meta->find("version") : nullptr;
  if (version == nullptr) return "";
  if (const io::Node* layout = version->find("json"); layout && layout->at("major").count() != 1) {
    layout->fail(fmt::format("nvbench's JSON version is {}, and kernelgate reads version 1",
                             layout->at("major").count()));
  }
  const io::Node* library = version->find("nvbench");
  return library != nullptr ? library->text_or_empty("string") : "";
}

}  // namespace

model::Run nvbench_run(const io::Node& root, const fs::path& file, std::optional<int> device) {
  model::Run run{.method = "nvbench"};
  if (const auto version = nvbench_version(root); !version.empty())
    run.software["nvbench"] = version;
  const long long id = measured_device(root, device);
  run.device = device_with_id(root, id);
  int lost_files = 0;
  for (const io::Node& benchmark : array_in(root, "benchmarks")) {
    for (const io::Node& state : array_in(benchmark, "states")) {
      if (state.at("device").count() != id) continue;
      run.cases.push_back(state_case(benchmark, state, file, lost_files));
    }
  }
  if (lost_files > 0) {
    run.notes.push_back(fmt::format(
        "{} of nvbench's sample files are not beside {}, so those cases have one figure each.",
        lost_files, file.filename().string()));
  }
  return run;
}

}  // namespace kernelgate::importer
