#include <fmt/format.h>

#include <algorithm>

#include "io/document.hpp"
#include "io/files.hpp"
#include "io/limits.hpp"
#include "model/baseline.hpp"
#include "model/fingerprint.hpp"

namespace kernelgate::model {
namespace {

constexpr std::string_view percent_prefix = "percent_of_";

double noise_in(const io::Node& line, std::string_view key) {
  const io::Node* noise = line.find(key);
  return noise ? noise->percentage() : 0;
}

double positive_or_zero(const io::Node& line, std::string_view key) {
  const io::Node* number = line.find(key);
  return number ? number->positive() : 0;
}

std::string reason_in(const io::Node& map) {
  const std::string reason = map.text_or_empty("reason");
  return reason.find_first_not_of(" \t\r\n") == std::string::npos ? std::string() : reason;
}

Recorded parse_recorded(const io::Node& map) {
  Recorded recorded{.date = map.text_or_empty("date"),
                    .commit = map.text_or_empty("commit"),
                    .card = fingerprint(map.text_or_empty("card")),
                    .method = map.text_or_empty("method")};
  if (const io::Node* runs = map.find("runs")) {
    recorded.runs = static_cast<int>(std::min(runs->count(), 1'000'000LL));
  }
  for (const io::Node& entry : map.entries()) {
    if (is_recorded_key(entry.key)) continue;
    recorded.software[entry.key] = entry.kind == io::Node::Kind::null ? "" : entry.text();
  }
  return recorded;
}

void parse_figure(const io::Node& line, Expectation& expected) {
  for (const Unit unit : {Unit::gflops, Unit::gbps, Unit::us}) {
    const io::Node* figure = line.find(name_of(unit));
    if (!figure) continue;
    if (expected.figure != 0) {
      figure->fail(fmt::format("`{}` has both `{}` and `{}`; keep one", line.key,
                               name_of(expected.unit), name_of(unit)));
    }
    expected.unit = unit;
    expected.figure = figure->positive();
  }
  if (expected.figure == 0) line.fail(fmt::format("`{}` needs `gflops`, `gbps` or `us`", line.key));
}

// For a line that states none: the reference's two figures give the time, and so the work.
double implied_work(const Expectation& line) {
  if (line.unit == Unit::us) return 1;
  if (line.reference.empty()) return 0;
  const double us = 100 * line.reference_us / line.percent_of_reference;
  return round_to_four_digits(1e3 * line.figure * us);
}

Expectation parse_expectation(const io::Node& line) {
  const auto percent = std::ranges::find_if(line.entries(), [](const io::Node& entry) {
    return entry.key.starts_with(percent_prefix) && entry.key != percent_prefix;
  });
  const bool has_percent = percent != line.entries().end();
  const std::string percent_key = has_percent ? percent->key : "percent_of_<reference>";
  line.allow_only({"gflops", "gbps", "us", percent_key, "reference_us", "reference_noise",
                   "reference_version", "work", "clock_mhz", "beside_mhz", "noise", "tolerance",
                   "sweep", "card", "reason"});
  Expectation expected{.work = positive_or_zero(line, "work"),
                       .clock_mhz = positive_or_zero(line, "clock_mhz"),
                       .beside_mhz = positive_or_zero(line, "beside_mhz"),
                       .noise = noise_in(line, "noise"),
                       .sweep = line.is_set("sweep"),
                       .card = fingerprint(line.text_or_empty("card")),
                       .reason = reason_in(line)};
  parse_figure(line, expected);
  if (has_percent || line.find("reference_us")) {
    expected.percent_of_reference = line.at(percent_key).positive();
    expected.reference = percent_key.substr(percent_prefix.size());
    expected.reference_us = line.at("reference_us").positive();
    expected.reference_noise = noise_in(line, "reference_noise");
    if (const io::Node* version = line.find("reference_version"))
      expected.reference_version = version->text();
  }
  if (expected.work == 0) expected.work = implied_work(expected);
  const io::Node& tolerance = line.at("tolerance");
  expected.tolerance = tolerance.percentage();
  if (expected.tolerance >= 1) tolerance.fail("a `tolerance` of 100% or more could never fail");
  return expected;
}

// The names of programs and references are free, so only a near miss is known to be a mistake.
void refuse_misspelt_names(const io::Node& recorded, const io::Node& cases,
                           const Baseline& baseline) {
  std::map<std::string, const io::Node*> references;
  for (const io::Node& line : cases.entries()) {
    const Expectation& expected = baseline.cases.at(line.key);
    if (!expected.reference.empty() && !expected.reference_version)
      references.emplace(expected.reference, &line);
  }
  const auto& software = baseline.recorded.software;
  const bool comparable = references.size() * software.size() <= 10'000;  // bounds the search
  for (const io::Node& entry : recorded.entries()) {
    if (is_recorded_key(entry.key) || !comparable) continue;
    for (const auto& [reference, line] : references) {
      if (software.contains(reference) || !io::resembles(entry.key, reference)) continue;
      const io::Node& percent = line->at(std::string(percent_prefix) + reference);
      if (!references.contains(entry.key) && cases.entries().size() > 1) {
        entry.fail(fmt::format("unknown key `{}`; line {} has `{}`", entry.key, percent.line,
                               percent.key));
      }
      percent.fail(fmt::format("unknown key `{}`; `recorded` on line {} has `{}`", percent.key,
                               entry.line, entry.key));
    }
    if (references.contains(entry.key)) continue;
    for (const std::string_view known : {"date", "commit", "card", "runs", "cuda"}) {
      if (entry.key != known && !recorded.find(known) && io::resembles(entry.key, known)) {
        entry.fail(fmt::format("unknown key `{}`; did you mean `{}`?", entry.key, known));
      }
    }
  }
}

}  // namespace

bool is_recorded_key(std::string_view name) {
  return name == "date" || name == "commit" || name == "card" || name == "method" || name == "runs";
}

Baseline parse_baseline(std::string_view text, const std::string& file) {
  const io::Node root = io::parse_yaml(text, file);
  root.require_format(1);
  root.allow_only({"format", "device", "recorded", "reason", "controls", "cases"});
  const io::Node& device = root.at("device");
  device.allow_only({"name", "arch"});
  Baseline baseline{.device_name = public_device_name(device.at("name").text()),
                    .arch = device.text_or_empty("arch"),
                    .reason = reason_in(root)};
  if (baseline.device_name.empty()) device.fail("the device's `name` is empty");
  if (const io::Node* recorded = root.find("recorded"))
    baseline.recorded = parse_recorded(*recorded);
  if (const io::Node* controls = root.find("controls")) {
    for (const io::Node& line : controls->entries()) {
      line.allow_only({"us", "clock_mhz", "noise"});
      baseline.controls[line.key] = {line.at("us").positive(), noise_in(line, "noise"),
                                     positive_or_zero(line, "clock_mhz")};
    }
  }
  const io::Node* cases = root.find("cases");
  if (!cases || cases->entries().empty()) return baseline;
  for (const io::Node& line : cases->entries()) baseline.cases[line.key] = parse_expectation(line);
  const io::Node& recorded = root.at("recorded");
  if (recorded.at("method").text().empty()) recorded.fail("`method` is empty");
  refuse_misspelt_names(recorded, *cases, baseline);
  return baseline;
}

int line_number(const BaselineFile& file, const std::string& name) {
  return io::parse_yaml(file.text, file.path.string()).at("cases").at(name).line;
}

BaselineFile read_baseline(const std::filesystem::path& path) {
  BaselineFile file{
      .path = path, .exists = true, .text = io::read_file(path, io::limits::baseline_bytes)};
  file.baseline = parse_baseline(file.text, path.string());
  return file;
}

BaselineFile read_baseline_if_any(const std::filesystem::path& path) {
  std::error_code ignored;
  const bool absent =
      std::filesystem::status(path, ignored).type() == std::filesystem::file_type::not_found;
  return absent ? BaselineFile{.path = path} : read_baseline(path);
}

}  // namespace kernelgate::model
