#include "resources/report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/json_output.hpp"
#include "report/junit.hpp"
#include "report/text.hpp"

namespace kernelgate::resources {
namespace {

struct ResourceRow {
  const ResourceJudgement& judgement;
  const ResourceFinding& finding;

  [[nodiscard]] ResourceVerdict outcome() const {
    return judgement.has_other_compiler() ? ResourceVerdict::unrecorded : finding.verdict;
  }
  [[nodiscard]] bool fails() const {
    return outcome() != ResourceVerdict::pass && outcome() != ResourceVerdict::improved;
  }
  [[nodiscard]] std::string_view verdict() const { return name_of(outcome()); }
  [[nodiscard]] std::string name() const { return judgement.arch + "/" + finding.name; }
  [[nodiscard]] std::string message() const {
    const bool both = !finding.cause.empty() && !finding.changes.empty();
    return finding.cause + (both ? ": " : "") + finding.changes;
  }
};

std::vector<ResourceRow> resource_rows(const ResourceReport& result) {
  std::vector<ResourceRow> rows;
  for (const ResourceJudgement& judgement : result.judgements) {
    for (const ResourceFinding& finding : judgement.findings) rows.push_back({judgement, finding});
  }
  return rows;
}

std::string resource_headline(const ResourceReport& result) {
  const auto rows = resource_rows(result);
  const bool regressed = exit_code(result.judgements) == io::Exit::regression;
  for (const ResourceRow& row : rows) {
    if (!row.fails() || regressed != (row.outcome() == ResourceVerdict::regression)) continue;
    if (row.judgement.has_other_compiler()) {
      return fmt::format(
          "unrecorded: the resource baseline is from another compiler: nvcc {}, and this build has "
          "{}",
          row.judgement.recorded_nvcc, row.judgement.nvcc);
    }
    if (row.judgement.recorded_nvcc.empty() && !regressed) {
      return fmt::format("unrecorded: there is no resource baseline for {}", row.judgement.arch);
    }
    const auto others = std::ranges::count_if(rows, &ResourceRow::fails) - 1;
    return fmt::format("{}: {} on {}: {}{}", row.verdict(), row.finding.name, row.judgement.arch,
                       row.message(), others > 0 ? fmt::format(" (and {} more)", others) : "");
  }
  return fmt::format("pass: no new spills or lost occupancy in {} compiled kernels", rows.size());
}

report::Table changed_resources(const ResourceReport& result) {
  report::Table table{{{"arch"},
                       {"kernel"},
                       {"registers", true},
                       {"spills", true},
                       {"shared", true},
                       {"threads", true},
                       {"occupancy", true},
                       {"verdict"},
                       {"change"}}};
  for (const ResourceRow& row : resource_rows(result)) {
    if (row.finding.changes.empty()) continue;
    const KernelResources& kernel = row.finding.figures;
    table.rows.push_back({row.judgement.arch, row.finding.name, std::to_string(kernel.registers),
                          std::to_string(kernel.spills), std::to_string(kernel.shared),
                          threads_text(kernel), fmt::format("{:.1f}%", kernel.occupancy),
                          std::string(row.verdict()), row.finding.changes});
  }
  return table;
}

std::vector<std::string> resource_notes(const ResourceReport& result) {
  std::vector<std::string> notes;
  for (const ResourceRow& row : resource_rows(result)) {
    if (row.finding.figures.can_launch() || row.finding.cause.empty()) continue;
    notes.push_back(fmt::format("{}: {}.", row.finding.name, row.finding.cause));
  }
  if (std::ranges::any_of(resource_rows(result),
                          [](const ResourceRow& row) { return !row.finding.figures.threads; })) {
    notes.push_back(fmt::format(
        "Without `__launch_bounds__`, occupancy assumes {} threads a block.", assumed_threads));
  }
  return notes;
}

// Empty where there is nothing to accept.
std::string accepting_resources(const ResourceReport& result) {
  const auto changed = [](const ResourceRow& row) {
    return row.fails() || !row.finding.changes.empty();
  };
  if (std::ranges::none_of(resource_rows(result), changed)) return "";
  auto words = result.accept;
  if (std::ranges::any_of(resource_rows(result), [](const ResourceRow& row) {
        return row.judgement.has_other_compiler() ||
               row.finding.verdict == ResourceVerdict::regression ||
               row.finding.verdict == ResourceVerdict::missing;
      })) {
    words.insert(words.end(), {"--reason", "why this is acceptable"});
  }
  return report::plain_text(report::shell_command(words));
}

}  // namespace

report::Document ResourceReport::document() const {
  return {report::Headline{resource_headline(*this)}, changed_resources(*this),
          report::List{resource_notes(*this)},
          report::ShellCommand{"To accept these figures:\n", accepting_resources(*this)}};
}

std::string ResourceReport::json() const {
  io::Json cases = io::Json::array();
  for (const ResourceRow& row : resource_rows(*this)) {
    const KernelResources& kernel = row.finding.figures;
    cases.push_back({{"name", row.name()},
                     {"verdict", row.verdict()},
                     {"cause", io::or_null(row.message())},
                     {"source", io::or_null(kernel.source)},
                     {"registers", kernel.registers},
                     {"spills", kernel.spills},
                     {"stack", kernel.stack},
                     {"shared", kernel.shared},
                     {"threads", io::or_null(kernel.threads)},
                     {"occupancy_percent", kernel.occupancy}});
  }
  return io::json_file({{"headline", resource_headline(*this)},
                        {"accept", io::or_null(accepting_resources(*this))},
                        {"notes", resource_notes(*this)},
                        {"cases", cases}});
}

std::string ResourceReport::junit() const {
  std::vector<report::JunitCase> cases;
  for (const ResourceRow& row : resource_rows(*this)) {
    cases.push_back({.name = row.name(),
                     .file = row.finding.figures.source,
                     .outcome = row.fails() ? "failure" : "",
                     .type = row.verdict(),
                     .message = row.message(),
                     .output = row.finding.changes});
  }
  return report::junit_suite("resources", cases);
}

std::string ResourceReport::annotations() const {
  std::string text;
  for (const ResourceRow& row : resource_rows(*this)) {
    if (!row.fails() || row.message().empty()) continue;
    text += report::annotation(report_only ? "warning" : "error", row.finding.figures.source,
                               row.name(), row.message());
  }
  return text;
}

}  // namespace kernelgate::resources
