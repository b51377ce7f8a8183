// The error rates that the judge must keep. A change may improve a row, and never worsen it.
// `build/test_error_rates` prints the present counts in this form.
#pragma once

#include <map>
#include <string>

namespace kernelgate::gate {

struct Counts {
  int trials = 0;
  int false_alarms = 0;  // at most: a case that did not get slower is a `regression`
  int false_gains = 0;   // at most: unchanged code is `improved`
  int inconclusive = 0;  // at most: unchanged code gets no verdict
  int missed = 0;        // at most: a loss or a disturbed run exits 0
  int caught = 0;        // at least: a change or a disturbed run gets the verdict that is due
};

// clang-format off
inline const std::map<std::string, Counts> limits{
    // scenario, {trials, false alarms, false gains, inconclusive, missed, caught}
    {"desktop: one kernel x1.05", {240, 0, 0, 0, 0, 240}},
    {"desktop: unchanged", {24, 0, 0, 0, 0, 0}},
    {"desktop, no clock: one kernel x1.05", {240, 0, 0, 0, 0, 240}},
    {"desktop, no clock: unchanged", {24, 0, 0, 0, 0, 0}},
    {"desktop, no controls: one kernel x1.05", {240, 30, 0, 0, 0, 240}},
    {"desktop, no controls: unchanged", {24, 3, 3, 0, 0, 0}},
    {"desktop, no clock or controls: one kernel x1.05", {240, 30, 0, 0, 0, 240}},
    {"desktop, no clock or controls: unchanged", {24, 3, 3, 0, 0, 0}},
    {"desktop, from three runs: unchanged", {50, 0, 0, 0, 0, 0}},
    {"desktop: all references x0.97", {10, 0, 0, 0, 0, 0}},
    {"desktop: a busy run", {1, 0, 0, 0, 0, 1}},
    {"desktop: a kernel of 50 ms that ran 5% longer", {1, 0, 0, 0, 0, 1}},
    {"h100: half of the runs or more are busy", {40, 0, 0, 0, 0, 40}},
    {"h100: one busy run", {80, 0, 0, 0, 0, 80}},
    {"h100: one quiet run", {300, 0, 0, 0, 0, 0}},
    {"h100: three quiet runs", {100, 0, 0, 0, 0, 0}},
    {"h100: two quiet runs and a busy one", {20, 0, 0, 0, 0, 0}},
    {"h100: one kernel and its reference x1.3", {240, 0, 0, 0, 0, 240}},
    {"h100: one kernel x0.93", {240, 0, 0, 0, 0, 240}},
    {"h100: one kernel x1.03, or x1.05 at 512", {1200, 0, 0, 0, 0, 1200}},
    {"h100: one kernel x1.1 and its reference x6", {240, 0, 0, 0, 0, 240}},
    {"h100: one reference x0.8, x1.1 or x6", {720, 0, 0, 0, 0, 0}},
    {"h100: all kernels x1.10", {20, 0, 0, 0, 0, 20}},
    {"h100: all references 7 times as fast", {20, 0, 0, 0, 0, 20}},
    {"h100: all references x0.93", {20, 0, 0, 0, 0, 20}},
    {"h100: all references x1.05", {20, 0, 0, 0, 0, 0}},
    {"h100: everything x0.95", {20, 0, 0, 0, 0, 0}},
    {"h100: everything x1.05", {20, 0, 0, 0, 0, 0}},
    {"h100: everything x1.25", {20, 0, 0, 0, 0, 20}},
    {"h100, new cuBLAS: a busy run", {20, 0, 0, 0, 0, 0}},
    {"h100, new cuBLAS: one kernel x1.10", {20, 0, 0, 0, 0, 20}},
    {"h100, new cuBLAS: some references x0.8", {20, 0, 0, 0, 0, 0}},
    {"h100: compute-bound cases and references x0.95", {20, 0, 0, 0, 0, 0}},
    {"h100, small suite: everything x1.05", {30, 0, 0, 0, 0, 0}},
    {"h100, small suite: everything x1.25", {30, 0, 0, 0, 0, 30}},
    {"h100, small suite: one kernel and its reference x1.3", {30, 0, 0, 0, 0, 0}},
    {"h100, small suite: one kernel x1.05", {30, 0, 0, 0, 0, 30}},
    {"h100, small suite: one reference x1.1 or x6", {60, 0, 0, 0, 0, 0}},
    {"replay: disturbed", {1, 0, 0, 0, 0, 1}},
    {"replay: slowed", {1, 0, 0, 0, 0, 1}},
    {"replay: unchanged", {1, 0, 0, 0, 0, 0}},
    {"three H100s: one kernel x1.03", {24, 0, 0, 0, 13, 11}},
    {"three H100s: one kernel x1.05", {24, 0, 0, 0, 10, 14}},
    {"three H100s: one kernel x1.10", {24, 0, 0, 0, 2, 22}},
    {"three H100s: unchanged", {6, 0, 1, 0, 0, 0}},
    {"simulated, wandering clock: 5% slower", {400, 0, 0, 0, 0, 400}},
    {"simulated, wandering clock: unchanged", {1000, 0, 0, 0, 0, 0}},
    {"simulated, slower or faster clock: 5% slower", {400, 0, 0, 0, 0, 400}},
    {"simulated, slower or faster clock: unchanged", {1000, 0, 0, 0, 0, 0}},
    {"simulated, sagging clock: 5% slower", {400, 0, 0, 0, 0, 400}},
    {"simulated, sagging clock: unchanged", {1000, 0, 0, 0, 0, 0}},
    {"simulated, coarse timer: 5% slower", {400, 0, 0, 0, 0, 400}},
    {"simulated, coarse timer: unchanged", {1000, 0, 0, 0, 0, 0}},
    {"simulated, every flaw: 5% slower", {400, 0, 0, 0, 0, 400}},
    {"simulated, every flaw: unchanged", {1000, 0, 0, 0, 0, 0}},
    {"simulated, heavy display: 5% slower", {160, 0, 0, 0, 0, 160}},
    {"simulated, heavy display: unchanged", {400, 0, 0, 0, 0, 0}},
    {"simulated, memory-bound: 5% slower", {160, 0, 0, 0, 0, 160}},
    {"simulated, memory-bound: unchanged", {400, 0, 0, 0, 0, 0}},
    {"simulated, unmeasured display, recorded without it: 5% slower", {80, 0, 0, 0, 0, 54}},
    {"simulated, unmeasured display, recorded without it: unchanged", {200, 0, 0, 200, 0, 0}},
    {"simulated, unmeasured display, recorded beside it: 5% slower", {80, 0, 0, 0, 26, 54}},
    {"simulated, unmeasured display, recorded beside it: unchanged", {200, 0, 0, 0, 0, 0}},
    {"simulated, no clock: 5% slower", {160, 0, 0, 0, 0, 160}},
    {"simulated, no clock: unchanged", {400, 0, 0, 0, 0, 0}},
    {"simulated, no clock or controls: 5% slower", {160, 0, 0, 0, 8, 152}},
    {"simulated, no clock or controls: unchanged", {400, 1, 3, 0, 0, 0}},
    {"simulated, no controls: 5% slower", {160, 0, 0, 0, 5, 155}},
    {"simulated, no controls: unchanged", {400, 0, 0, 0, 0, 0}},
    {"simulated, sibling card: 5% slower", {160, 0, 0, 0, 36, 124}},
    {"simulated, sibling card: unchanged", {400, 0, 0, 0, 0, 0}},
    {"simulated, clock pulled down: by 15%, without a reference", {20, 0, 0, 0, 0, 20}},
    {"simulated, clock pulled down: by 9%, on another card", {20, 0, 0, 0, 0, 20}},
    {"simulated, clock pulled down: by 8%, with a reference", {40, 0, 0, 0, 0, 40}},
};
// clang-format on

}  // namespace kernelgate::gate
