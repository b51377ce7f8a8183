#include "gate/diff.hpp"

#include <fmt/format.h>

#include <cctype>
#include <cmath>
#include <set>

#include "model/runs.hpp"

namespace kernelgate::gate {
namespace {

void add_effect(LineChange& line, bool happened, std::string_view effect, bool loosens) {
  if (!happened) return;
  line.effect.append(line.effect.empty() ? "" : ", ").append(effect);
  line.loosens |= loosens;
}

void describe_case(LineChange& line, const Expectation& was, const Expectation& is) {
  double change = 0;
  if (was.unit == is.unit) {
    change = (is.unit == Unit::us ? was.figure / is.figure : is.figure / was.figure) - 1;
    line.change = change;
  }
  add_effect(line, was.unit != is.unit, "another unit", true);
  add_effect(line, change < 0, "lower figure", true);
  add_effect(line, change > 0, "higher figure", false);
  if (was.reference != is.reference) {
    // A new one too: a time that is too fast would make the machine look slow.
    add_effect(line, true, is.reference.empty() ? "no reference" : "another reference", true);
  } else if (!is.reference.empty()) {
    // Verdicts go by the figure and the reference's time, so these count as well as the percentage.
    const bool lower_by_times = (1 + change) * is.reference_us < was.reference_us;
    const bool lower = lower_by_times || is.percent_of_reference < was.percent_of_reference;
    add_effect(line, lower && change >= 0, "lower % of " + is.reference, true);
    add_effect(line, !lower && change == 0 && is.reference_us != was.reference_us,
               "slower reference", false);
    add_effect(line, is.reference_noise > was.reference_noise, "wider reference noise", true);
  }
  // `record` writes these with any gain, which must not need a reason for that alone.
  const bool gained = change > was.tolerance;
  add_effect(line, is.card != was.card, "another card", !gained);
  const bool new_clock = (was.clock_mhz == 0 && is.clock_mhz > 0) ||
                         (was.beside_mhz == 0 && is.beside_mhz > 0) ||
                         (was.work == 0 && is.work > 0);
  add_effect(line, new_clock && !gained && change >= 0, "judged by its clock", true);
  // A kernel passes while it takes no more cycles than the figure and the clock give.
  add_effect(line, change >= 0 && was.clock_mhz > 0 && is.clock_mhz > was.clock_mhz * (1 + change),
             "more cycles", true);
  add_effect(
      line,
      was.beside_mhz > 0 && std::abs(is.beside_mhz / was.beside_mhz - 1) > std::max(change, 0.0),
      "another clock between its launches", true);
  add_effect(line, change == 0 && is.clock_mhz < was.clock_mhz, "fewer cycles", false);
  // The same figure for more work is a longer time, and a line without work can become a sweep.
  add_effect(line,
             was.work > 0 && (is.work == 0 || is.work > was.work * (1 + std::max(change, 0.0))),
             "other work", true);
  add_effect(line, is.sweep != was.sweep, is.sweep ? "now a sweep" : "no longer a sweep", is.sweep);
  add_effect(line, is.tolerance > was.tolerance, "wider tolerance", true);
  add_effect(line, is.tolerance < was.tolerance, "tighter tolerance", false);
}

// A control recorded as faster makes the machine look slower, which excuses slower kernels.
void describe_control(LineChange& line, const Expectation& was, const Expectation& is) {
  line.change = was.figure / is.figure - 1;
  add_effect(line, is.figure < was.figure, "faster control", true);
  add_effect(line, is.figure > was.figure, "slower control", false);
  add_effect(line, is.noise > was.noise, "wider noise", true);
  add_effect(line, is.clock_mhz != was.clock_mhz, "another clock", true);
}

using Lines = std::map<std::string, Expectation>;

Lines control_lines(const Baseline& baseline) {
  Lines lines;
  for (const auto& [name, control] : baseline.controls) {
    lines["control " + name] = {
        .figure = control.us, .clock_mhz = control.clock_mhz, .noise = control.noise};
  }
  return lines;
}

std::set<std::string> keys_of_both(const Lines& one, const Lines& other) {
  std::set<std::string> keys;
  for (const Lines* map : {&one, &other}) {
    for (const auto& entry : *map) keys.insert(entry.first);
  }
  return keys;
}

// Wrapping, spacing, punctuation and case make no reason a new one.
std::string words_of(const std::string& reason) {
  std::string words;
  for (const unsigned char c : reason) {
    if (c >= 0x80 || std::isalnum(c) != 0) words += static_cast<char>(std::tolower(c));
  }
  return words;
}

void add_changes(const Lines& before, const Lines& after, decltype(describe_case) describe,
                 std::vector<LineChange>& changes) {
  for (const std::string& name : keys_of_both(before, after)) {
    LineChange line{.name = name};
    if (before.contains(name)) line.before = before.at(name);
    if (after.contains(name)) line.after = after.at(name);
    if (line.before == line.after) continue;
    add_effect(line, !line.before, "new", false);
    add_effect(line, !line.after, "removed", true);
    if (line.before && line.after) describe(line, *line.before, *line.after);
    add_effect(line, line.effect.empty(), "no effect on verdicts", false);
    changes.push_back(std::move(line));
  }
}

}  // namespace

io::Exit Difference::exit_code() const {
  for (const LineChange& line : lines) {
    if (line.unexplained()) return io::Exit::regression;
  }
  return io::Exit::passed;
}

Difference diff(const Baseline& before, const Baseline& after) {
  if (!before.cases.empty() && !after.device_name.empty() &&
      before.device_name != after.device_name) {
    throw io::Error(fmt::format("the baselines are for different cards: {} and {}",
                                before.device_name, after.device_name));
  }
  Difference difference;
  add_changes(before.cases, after.cases, describe_case, difference.lines);
  const std::size_t case_changes = difference.lines.size();
  add_changes(control_lines(before), control_lines(after), describe_control, difference.lines);
  const bool gated = !before.cases.empty();
  for (std::size_t i = case_changes; i < difference.lines.size(); ++i) {
    // Like a new reference, it could make the machine look slow.
    difference.lines[i].loosens |= gated && !difference.lines[i].before;
  }
  // Without a `card`, every card is held to the recorded one's tolerances.
  if (gated && !after.recorded.card.empty() && before.recorded.card != after.recorded.card) {
    add_effect(difference.lines.emplace_back(LineChange{.name = "card"}), true,
               "another card: wider tolerances on all others", true);
  }
  for (LineChange& line : difference.lines) {
    const auto is_new = [&](const std::string& reason) {
      const std::string words = words_of(reason);
      return !words.empty() && words != words_of(before.reason) &&
             words != words_of(line.before ? line.before->reason : "");
    };
    if (is_new(after.reason)) line.reason = after.reason;
    if (line.after && is_new(line.after->reason)) line.reason = line.after->reason;
  }
  const auto note = [&](std::string_view what, const std::string& was, const std::string& is) {
    if (was == is || was.empty()) return;
    difference.notes.push_back(fmt::format("{}: {} -> {}", what, was, is.empty() ? "none" : is));
  };
  note("arch", before.arch, after.arch);
  note("method", before.recorded.method, after.recorded.method);
  for (const auto& [name, version] : before.recorded.software) {
    note(name, version, version_in(after.recorded.software, name));
  }
  return difference;
}

}  // namespace kernelgate::gate
