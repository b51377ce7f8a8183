// What one process measured: the contents of a run file.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace kernelgate::model {

// What limits a timing. A clock change moves only `compute`; no timing on the GPU speaks for
// `host`.
enum class Bound { compute, memory, host };

// `inconclusive` is a case that gave no answer in time, where the card may have been the cause.
enum class Status { ok, wrong, unsupported, inconclusive };

struct Device {
  std::string name;
  std::string arch;
  std::string uuid;                   // a file holds only its fingerprint
  std::optional<double> peak_gflops;  // FP32 on CUDA cores
  std::optional<double> peak_gbps;
  std::optional<double> l2_bytes;
};

// What else was measured of a list of samples. Each list is empty, or as long as that one.
struct Conditions {
  std::vector<double> stolen_us;  // by other programs; the sample is already without it
  std::vector<double> clock_mhz;  // of the SMs

  bool operator==(const Conditions&) const = default;
};

struct CaseResult {
  std::string name;
  Status status = Status::ok;
  std::string message;  // why it is not `ok`
  std::string source;   // the kernel's file, for annotations
  std::optional<double> flops;
  std::optional<double> bytes;
  std::optional<double> intensity;  // FLOP per byte that the kernel's author predicts
  Bound bound = Bound::compute;     // a file without it: memory where there are only bytes
  std::string reference;            // empty without one; `Run::software` holds its version
  std::vector<double> kernel_us;
  std::vector<double> reference_us;  // sample i was taken beside kernel_us[i]
  Conditions kernel_conditions;
  Conditions reference_conditions;
  std::vector<double> placement_samples;  // how many of the samples each placement has, in turn
  std::optional<double> dram_share;       // of its time, were its data moved at the DRAM's peak
  std::optional<double> idle_clock_mhz;   // between the samples
  std::optional<double> stolen;  // as `Machine::stolen`, where the samples still hold that time
  bool disturbed = false;        // another program held the GPU, through every retake
  bool sweep = false;            // measured only on request
  bool full_precision = false;   // its data is FP32 or FP64, and is checked to that accuracy
  std::string unchecked;         // why its values are; empty where they were checked
  // Where the one sample stands for many: their standard deviation, as a share of it.
  std::optional<double> deviation;

  std::optional<double> clock_mhz;  // while the kernel ran; counts where the samples have none

  // The figures beside the cold time. Each may be absent.
  std::vector<double> warm_us;  // each is a loop of launches on warm data, over their number
  Conditions warm_conditions;
  std::vector<double> warm_placement_samples;
  std::vector<double> gap_us;             // as `warm_us`, of an empty kernel
  std::optional<double> operations;       // the kernels, copies and memsets of one launch
  std::optional<double> gaps;             // how many of those one launch holds
  std::optional<double> host_us;          // the launcher's own time on the CPU
  std::optional<double> memory_bytes;     // the most that one launch allocates on the device
  std::optional<double> error_eps;        // the RMS error against `expect`, in machine epsilons
  std::optional<double> error_slack_eps;  // a growth of the error that means nothing
  std::optional<bool> repeatable;         // launches gave the same bits
  std::optional<bool> capturable;         // a launch replays rightly from a CUDA graph
  std::string not_capturable;             // why not: "it calls cudaMalloc"

  std::optional<double> reference_memory_bytes;  // only shown
  std::string tuning;                            // the settings that an autotuner chose

  // Summaries for the reader, which no verdict uses.
  std::vector<double> placement_us;  // the kernel's time in each placement
  std::optional<double> estimate_us;
  std::optional<double> reference_estimate_us;
  std::optional<double> warm_estimate_us;

  [[nodiscard]] bool failed() const {
    return status == Status::wrong || status == Status::inconclusive;
  }
  bool operator==(const CaseResult&) const = default;
};

// A fixed kernel of the worker's own, which no change to a suite can move.
struct Control {
  std::string name;
  Bound bound = Bound::compute;
  std::vector<double> us;
  Conditions conditions;
};

// Holds on any card: case `slower` takes at least `factor` times as long as case `faster`.
struct Rule {
  std::string faster;
  std::string slower;
  double factor = 1;
};

struct Machine {
  std::optional<double> stolen;  // share of the time that other programs held the GPU, 0 to 1
  std::optional<double> longest_gap_us;
  std::optional<double> clock_mhz;
  std::optional<double> memory_clock_mhz;
  std::optional<double> temperature_c;
  std::optional<double> power_w;
  std::vector<std::string> throttling;
  std::optional<int> other_processes;
};

// A control as a case that is its own reference.
inline CaseResult as_case(const Control& control, const Machine& machine) {
  return {.name = control.name,
          .bound = control.bound,
          .reference = "control",
          .kernel_us = control.us,
          .reference_us = control.us,
          .kernel_conditions = control.conditions,
          .reference_conditions = control.conditions,
          .clock_mhz = machine.clock_mhz};
}

struct Build {
  std::string id;  // differs whenever the suite's program does; empty where unknown
  std::string commit;
  bool debug = false;
};

struct Run {
  std::string method;
  std::string date;
  std::optional<std::uint32_t> seed;
  Device device;
  std::map<std::string, std::string> software;
  Build build;
  Machine machine;
  std::vector<Control> controls;
  std::vector<Rule> rules;
  std::vector<CaseResult> cases;
  std::vector<std::string> notes;
};

}  // namespace kernelgate::model
