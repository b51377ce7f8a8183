// Counts the right and wrong verdicts of one scenario, and holds them against limits.hpp.
#pragma once

#include "limits.hpp"
#include "unit/gate/support.hpp"

namespace kernelgate::gate {

class Tally {
 public:
  // No kernel changed, so every case should pass.
  void unchanged(const Judgement& judgement) {
    ++counts_.trials;
    if (judgement.has(Verdict::regression)) ++counts_.false_alarms;
    if (judgement.has(Verdict::improved)) ++counts_.false_gains;
    if (judgement.exit_code() != Exit::passed && !judgement.has(Verdict::regression))
      ++counts_.inconclusive;
  }

  // The cases that match should get the verdict `due`, and no other should be blamed.
  void changed(const Judgement& judgement, std::string_view glob,
               Verdict due = Verdict::regression) {
    bool caught = true;
    bool blamed = false;
    for (const CaseVerdict& result : judgement.cases) {
      const bool subject = glob_matches(glob, result.name);
      if (subject && result.verdict != due) caught = false;
      if (result.verdict == Verdict::regression && !(subject && due == Verdict::regression))
        blamed = true;
    }
    ++counts_.trials;
    if (caught) ++counts_.caught;
    if (blamed) ++counts_.false_alarms;
    if (due != Verdict::improved && judgement.exit_code() == Exit::passed) ++counts_.missed;
  }

  // The machine was disturbed, so every case should be inconclusive.
  void disturbed(const Judgement& judgement) { changed(judgement, "*", Verdict::inconclusive); }

  // Prints the counts as a row of limits.hpp.
  void check(const std::string& scenario) const {
    fmt::print("{{\"{}\", {{{}, {}, {}, {}, {}, {}}}}},\n", scenario, counts_.trials,
               counts_.false_alarms, counts_.false_gains, counts_.inconclusive, counts_.missed,
               counts_.caught);
    CAPTURE(scenario);
    const Counts limit = limits.contains(scenario) ? limits.at(scenario) : Counts{};
    CHECK(counts_.trials == limit.trials);
    CHECK(counts_.false_alarms <= limit.false_alarms);
    CHECK(counts_.false_gains <= limit.false_gains);
    CHECK(counts_.inconclusive <= limit.inconclusive);
    CHECK(counts_.missed <= limit.missed);
    CHECK(counts_.caught >= limit.caught);
  }

 private:
  Counts counts_;
};

// The tallies of one test, by scenario.
struct Tallies : std::map<std::string, Tally> {
  void check(const std::string& prefix) const {
    for (const auto& [scenario, tally] : *this)
      tally.check(fmt::format("{}: {}", prefix, scenario));
  }
};

inline Run without_clocks(Run run) {
  run.machine.clock_mhz.reset();
  for (Control& control : run.controls) control.conditions.clock_mhz.clear();
  for (CaseResult& measured : run.cases) {
    measured.clock_mhz.reset();
    measured.idle_clock_mhz.reset();
    measured.kernel_conditions.clock_mhz.clear();
    measured.reference_conditions.clock_mhz.clear();
  }
  return run;
}

inline Run without_controls(Run run) {
  run.controls.clear();
  return run;
}

inline Run without_either(Run run) { return without_clocks(without_controls(std::move(run))); }
inline Run as_measured(Run run) { return run; }

}  // namespace kernelgate::gate
