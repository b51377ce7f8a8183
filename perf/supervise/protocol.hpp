// A worker's replies, as docs/architecture.md describes them.
#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/verified.hpp"

namespace kernelgate::supervise {

enum class Kind { test, time, sweep };

struct ListedCase {
  std::string name;
  std::string kernel;
  Kind kind = Kind::test;
  std::string source;
  std::optional<double> size;
  std::vector<std::size_t> traits;  // indices into those of the listing
};

struct CounterRule {
  std::string case_name;
  std::string counter;
  std::optional<double> at_most;
  std::optional<double> at_least;
};

// A GEMM at one of the shapes that were asked for.
struct ShapedCase {
  std::string name;
  std::string refusal;  // why it is not among the cases; empty where it is
};

struct Listing {
  bool debug = false;
  std::filesystem::path baselines;
  std::vector<ListedCase> cases;
  std::vector<model::Rule> rules;
  std::vector<CounterRule> counter_rules;
  std::vector<model::Trait> traits;
  std::vector<ShapedCase> shaped;
};

struct OpenedDevice {
  std::string method;
  model::Device device;
  std::map<std::string, std::string> software;
  bool has_context = false;  // already, as when a Python file uses the GPU while it is imported
};

// The options of `verify`.
struct Checks {
  bool locate = false;       // unmap one side of one buffer at a time
  bool aligned = false;      // keep 256-byte alignment where a buffer ends at an unmapped page
  bool no_extremes = false;  // leave out large values and zeros
  bool smallest = false;     // of its kernel's cases, so it gets new values however large it is
};

// What a case was doing. The worker says so beforehand, since it may not live to reply.
enum class Stage { none, checking, fence, outside, alignment, extremes, loop };

// One kernel that a launch ran.
struct TracedKernel {
  std::string name;
  std::array<long long, 3> grid{};
  std::array<long long, 3> block{};
  long long registers = 0;
  long long shared_bytes = 0;
  std::optional<double> us;
  std::optional<double> occupancy;  // the share of an SM's warps that can be resident
  std::string code;                 // a hash of its machine code; empty where that is unknown
};
using TracedKernels = std::vector<TracedKernel>;

// The answer to a request about one case. A crash or a hang is one too, with status
// `wrong`, or `inconclusive` for a hang that is not confirmed.
struct Reply {
  model::CaseResult result;
  std::string reference_version;
  std::vector<std::string> notes;
  bool fatal = false;  // it took the process with it
  std::string cause;   // equal for results that come about in one way
  std::optional<double> data_bytes;
  bool hung = false;
  Stage died_in = Stage::none;
  std::string fault;                     // what a death in that stage means; may be empty
  std::size_t earlier = 0;               // how many cases its process had been asked about before
  std::optional<TracedKernels> kernels;  // of a `trace`, where CUPTI is available
};

// Returns the reply's case, and adds to `run` what it says beyond that.
model::CaseResult absorb(model::Run& run, Reply reply);

struct ControlRound {
  std::vector<model::Control> controls;
  double stolen = 0;
  double longest_gap_us = 0;
  std::optional<double> clock_mhz;
};

}  // namespace kernelgate::supervise
