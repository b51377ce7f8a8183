#include "cli/selftest_report.hpp"

#include <fmt/format.h>

#include "cli/output.hpp"
#include "io/json_output.hpp"
#include "model/statistics.hpp"
#include "report/table.hpp"
#include "report/text.hpp"

namespace kernelgate::cli {
namespace {

report::Table tally_table(const Selftest& selftest) {
  report::Table table{{{"Slowdown"},
                       {"Measured", true},
                       {"Trials", true},
                       {"Caught", true},
                       {"Inconclusive", true},
                       {"False alarms", true}}};
  for (const Tally& tally : selftest.tallies) {
    auto& row = table.rows.emplace_back(std::vector<std::string>{
        "none", "", std::to_string(tally.trials), "", std::to_string(tally.inconclusive),
        std::to_string(tally.false_alarms)});
    if (tally.measured.empty()) continue;
    row[0] = fmt::format("{:.0f}%", 100 * tally.slowdown);
    row[1] = fmt::format("{:.2f}%", 100 * model::median(tally.measured));
    row[3] = fmt::format("{} ({:.0f}%)", tally.caught, 100.0 * tally.caught / tally.trials);
  }
  return table;
}

report::Table subject_table(const Selftest& selftest) {
  report::Table table{{{"Case"}, {"Tolerance", true}}};
  for (const auto& [name, line] : selftest.baseline.cases) {
    table.rows.push_back({name, model::percent_text(line.tolerance)});
  }
  return table;
}

std::string selftest_json(const Selftest& selftest) {
  io::Json cases = io::Json::array();
  for (const auto& [name, line] : selftest.baseline.cases)
    cases.push_back({{"name", name}, {"tolerance", line.tolerance}});
  io::Json slowdowns = io::Json::array();
  for (const Tally& tally : selftest.tallies) {
    slowdowns.push_back({{"slowdown", tally.slowdown},
                         {"trials", tally.trials},
                         {"caught", tally.caught},
                         {"inconclusive", tally.inconclusive},
                         {"false_alarms", tally.false_alarms}});
    if (!tally.measured.empty()) slowdowns.back()["measured"] = model::median(tally.measured);
  }
  return io::json_file({{"device", selftest.device.name},
                        {"date", selftest.baseline.recorded.date},
                        {"processes", selftest.processes},
                        {"cases", cases},
                        {"slowdowns", slowdowns}});
}

}  // namespace

void report_selftest(const Options& options, const Selftest& selftest) {
  const Tally& unchanged = selftest.tallies.front();
  const std::string headline = fmt::format(
      "selftest: {} of {} unchanged trials raised a false alarm on {} ({} processes)",
      unchanged.false_alarms, unchanged.trials, selftest.device.name, selftest.processes);
  const auto tallies = tally_table(selftest);
  const auto subjects = subject_table(selftest);
  print_report(fmt::format("{}\n\n{}\n{}", report::plain_text(headline), tallies.terminal(),
                           subjects.terminal()));
  write_output(options.markdown, fmt::format("{}\n\n{}\n{}", report::markdown_text(headline),
                                             tallies.markdown(), subjects.markdown()));
  write_output(options.json, selftest_json(selftest));
}

}  // namespace kernelgate::cli
