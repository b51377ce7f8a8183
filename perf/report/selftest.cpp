#include "report/selftest.hpp"

#include <fmt/format.h>
#include <span>

#include "io/json_output.hpp"
#include "model/statistics.hpp"
#include "report/cells.hpp"

namespace kernelgate::report {
namespace {

Table tally_table(const Selftest& selftest) {
  Table table{{{"Slowdown"},
               {"Measured", true},
               {"Trials", true},
               {"Caught", true},
               {"Inconclusive", true},
               {"False alarms", true}}};
  for (const Tally& tally : selftest.tallies) {
    auto& row = table.rows.emplace_back(std::vector<std::string>{
        "none", "", std::to_string(tally.trials), "", std::to_string(tally.inconclusive),
        std::to_string(tally.false_alarms)});
    if (tally.slowdown > 0) row[0] = fmt::format("{:.0f}%", 100 * tally.slowdown);
    if (tally.measured.empty()) continue;
    row[1] = fmt::format("{:.2f}%", 100 * model::median(tally.measured));
    row[3] = fmt::format("{} ({:.0f}%)", tally.caught, 100.0 * tally.caught / tally.trials);
  }
  return table;
}

Table subject_table(const Selftest& selftest) {
  Table table{{{"Case"}, {"Time", true}, {"Tolerance", true}}};
  const std::span slowed = std::span(selftest.tallies).subspan(1);
  for (const Tally& tally : slowed)
    table.columns.push_back({fmt::format("{:.0f}% caught", 100 * tally.slowdown), true});
  for (const auto& [name, line] : selftest.baseline.cases) {
    const double us = line.unit == model::Unit::us ? line.figure : line.work / 1e3 / line.figure;
    table.rows.push_back({name, time_text(us), model::percent_text(line.tolerance)});
    for (const Tally& tally : slowed) {
      const auto caught = tally.caught_by_case.find(name);
      table.rows.back().push_back(
          caught == tally.caught_by_case.end() ? "not tried" : std::to_string(caught->second));
    }
  }
  return table;
}

std::string selftest_headline(const Selftest& selftest) {
  const Tally& unchanged = selftest.tallies.front();
  return fmt::format(
      "selftest: {} of {} unchanged trials raised a false alarm on {} ({} processes){}",
      unchanged.false_alarms, unchanged.trials, selftest.device.name, selftest.processes,
      selftest.stolen > 0
          ? fmt::format(", beside a display that took {:.1f}% of the time", 100 * selftest.stolen)
          : "");
}

}  // namespace

Document document(const Selftest& selftest) {
  return {Headline{selftest_headline(selftest)}, tally_table(selftest), subject_table(selftest)};
}

std::string json(const Selftest& selftest) {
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
                        {"stolen", selftest.stolen},
                        {"cases", cases},
                        {"slowdowns", slowdowns}});
}

}  // namespace kernelgate::report
