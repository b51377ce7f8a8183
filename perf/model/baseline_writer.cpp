#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/document.hpp"
#include "io/error.hpp"
#include "io/limits.hpp"
#include "io/yaml_edit.hpp"
#include "model/baseline.hpp"

namespace kernelgate::model {
namespace {

constexpr std::string_view first_header =
    "# Written by `kernelgate record`. A change that loosens the gate needs a `reason:`.\n";

class FlowMap {
 public:
  FlowMap& add(std::string_view key, const std::string& value, bool wanted = true) {
    if (wanted) fields_.push_back(io::yaml_scalar(key) + ": " + value);
    return *this;
  }
  FlowMap& text(std::string_view key, const std::string& value) {
    return add(key, io::yaml_scalar(value), !value.empty());
  }
  FlowMap& noise(std::string_view key, double share) {
    return add(key, percent_text(share), share > 0);
  }
  // A figure that someone typed with more digits keeps them.
  FlowMap& figure(std::string_view key, double value) {
    const bool rounded = round_to_four_digits(value) == value;
    return add(key, rounded ? four_digits(value) : fmt::format("{}", value), value > 0);
  }
  [[nodiscard]] std::string line() const { return fmt::format("{{{}}}", fmt::join(fields_, ", ")); }

 private:
  std::vector<std::string> fields_;
};

std::string flow_line(const Recorded& recorded) {
  const bool plain_date = recorded.date.size() == 10 && recorded.date[0] != '-' &&
                          recorded.date.find_first_not_of("0123456789-") == std::string::npos;
  FlowMap map;
  map.add("date", plain_date ? recorded.date : io::yaml_scalar(recorded.date),
          !recorded.date.empty())
      .text("commit", recorded.commit)
      .text("card", recorded.card)
      .text("method", recorded.method);
  for (const auto& [name, version] : recorded.software) map.add(name, io::yaml_scalar(version));
  return map.add("runs", std::to_string(recorded.runs), recorded.runs > 0).line();
}

std::string flow_line(const ControlTime& control) {
  return FlowMap()
      .figure("us", control.us)
      .figure("clock_mhz", control.clock_mhz)
      .noise("noise", control.noise)
      .line();
}

std::string flow_line(const Expectation& expected) {
  return FlowMap()
      .figure(name_of(expected.unit), expected.figure)
      .figure("percent_of_" + expected.reference, expected.percent_of_reference)
      .figure("reference_us", expected.reference_us)
      .noise("reference_noise", expected.reference_noise)
      .add("reference_version", io::yaml_scalar(expected.reference_version.value_or("")),
           expected.reference_version.has_value())
      .add("work", fmt::format("{}", expected.work), expected.work > 0 && expected.unit != Unit::us)
      .figure("clock_mhz", expected.clock_mhz)
      .figure("beside_mhz", expected.beside_mhz)
      .noise("noise", expected.noise)
      .add("tolerance", percent_text(expected.tolerance))
      .add("sweep", "true", expected.sweep)
      .text("card", expected.card)
      .text("reason", expected.reason)
      .line();
}

template <class Line>
io::YamlEntry section(std::string key, const std::map<std::string, Line>& lines,
                      const std::map<std::string, Line>& old_lines) {
  io::YamlEntry entry{std::move(key), lines.empty() ? "{}" : "", {}, lines == old_lines};
  for (const auto& [name, line] : lines) {
    const auto old = old_lines.find(name);
    entry.entries.push_back(
        {name, flow_line(line), {}, old != old_lines.end() && old->second == line});
  }
  return entry;
}

std::vector<io::YamlEntry> entries_of(const Baseline& now, const Baseline& old) {
  std::vector<io::YamlEntry> entries{
      {"format", "1", {}, true},
      {"device",
       FlowMap().text("name", now.device_name).text("arch", now.arch).line(),
       {},
       now.device_name == old.device_name && now.arch == old.arch}};
  if (now.recorded != Recorded{}) {
    entries.push_back({"recorded", flow_line(now.recorded), {}, now.recorded == old.recorded});
  }
  if (!now.reason.empty()) {
    entries.push_back({"reason", io::yaml_scalar(now.reason), {}, now.reason == old.reason});
  }
  if (!now.controls.empty()) entries.push_back(section("controls", now.controls, old.controls));
  entries.push_back(section("cases", now.cases, old.cases));
  entries.back().spaced = true;
  return entries;
}

// The reader gives fingerprints. With the names that the text really holds, each entry that names
// a card or a host counts as changed, and is written anew.
Baseline with_written_names(Baseline baseline, std::string_view text) {
  const io::Node root = io::parse_yaml(text, "the old baseline");
  baseline.device_name = root.at("device").at("name").text();
  if (const io::Node* recorded = root.find("recorded"))
    baseline.recorded.card = recorded->text_or_empty("card");
  if (baseline.cases.empty()) return baseline;
  for (const io::Node& line : root.at("cases").entries()) {
    baseline.cases.at(line.key).card = line.text_or_empty("card");
  }
  return baseline;
}

}  // namespace

std::string format_baseline(const Baseline& baseline, std::string_view old_text) {
  Baseline old;
  if (!old_text.empty()) {
    old = with_written_names(parse_baseline(old_text, "the old baseline"), old_text);
    if (old == baseline) return std::string(old_text);
  }
  const auto read = [](const std::string& text) {
    return parse_baseline(text, "the new baseline");
  };
  std::string text =
      io::edit_yaml(old_text, first_header, entries_of(baseline, old),
                    [&](const auto& one, const auto& other) { return read(one) == read(other); });
  // Never write what cannot be read back, such as more cases than the limit.
  if (text.size() > io::limits::baseline_bytes)
    throw io::Error("the new baseline is past the size limit");
  read(text);
  return text;
}

}  // namespace kernelgate::model
