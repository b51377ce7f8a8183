// Finds a command that repeats a failure, which may depend on what ran before it in its process.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "model/verified.hpp"
#include "session/options.hpp"
#include "supervise/protocol.hpp"

namespace kernelgate::session {

// The words that start the command again with these options, less those that select cases.
using CommandWords = std::function<std::vector<std::string>(const Options&)>;

// One verification of a case.
struct Step {
  supervise::ListedCase listed;
  std::uint32_t seed = 0;
  bool smallest = false;
};

// How a failure came about.
struct Circumstances {
  std::vector<Step> steps;  // of its kernel in its process; the last one failed
  bool alone = false;       // it was the first case of that process
  bool hung = false;
  bool located = false;  // it touched an unmapped page beside a known buffer
};

struct Repeater {
  const Options& options;
  CommandWords words;
  // Takes the steps in a fresh process, and tells whether the last one fails.
  std::function<bool(const std::vector<Step>&)> fails;
  // Whether `KERNEL/*` selects the cases of that kernel that the options do.
  std::function<bool(const std::string& kernel)> selects_whole;

  // Gives the failure a command that is sure to repeat it, and runs nothing.
  void assume_the_worst(model::VerifiedCase& failure, const Circumstances& how) const;
  // Tries whether fewer cases repeat it.
  void narrow(model::VerifiedCase& failure, const Circumstances& how) const;
};

// A "Repeat:" line if a case of the run is wrong. It selects all, since they share a process.
std::string how_to_repeat(const model::Run& run, const Options& options,
                          std::vector<std::string> words);

}  // namespace kernelgate::session
