// A benchmark that is no suite of ours, as `--exec` runs it.
#pragma once

#include <map>
#include <string>

#include "io/error.hpp"
#include "model/run.hpp"
#include "supervise/process.hpp"

namespace kernelgate::supervise {

struct Benchmark {
  // A line for sh, or for cmd.exe on Windows. It writes JSON to the path that replaces `{}`, or
  // without `{}` to its standard output.
  std::string command;
  std::map<std::string, std::string> variables;  // added to its environment
  Seconds timeout{3600};
};

// The command did not end in time.
struct Hang : io::Error {
  using io::Error::Error;
};

// Runs the command once and imports its results. A failure throws `Error`, with the end of what the
// command printed.
model::Run run_benchmark(const Benchmark& benchmark);

}  // namespace kernelgate::supervise
