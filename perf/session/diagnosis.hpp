// What changed beside the speed, from the build `options.against` to `options.suite`. A failure to
// find out is only mentioned, since it must not hide the verdict.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "gate/judge.hpp"
#include "launches/traces.hpp"
#include "session/options.hpp"

namespace kernelgate::session {

// By case: "registers 96 -> 168".
using Remarks = std::map<std::string, std::string>;

// For each case that became slower or faster.
Remarks resources_that_moved(const Options& options, const gate::Judgement& judgement);

// Traces both builds. Returns, after an empty line, the kernels of the cases that moved most, and
// which cases run the same machine code. A moved case without a remark gets one on its launch.
std::string launches_that_moved(const Options& options, const gate::Judgement& judgement,
                                Remarks& remarks);

// The same for `try`, which has traced its build and stored the old one's traces. It lists a case
// of every kernel. Without an old build, `judgement` has no cases.
std::string launches_of_try(const Options& options, const gate::Judgement& judgement,
                            const launches::Traces& now);

// With `options.spares`, starts the processes that counters_that_moved will need.
void prepare_counters(const Options& options, const gate::Judgement& judgement);

// Profiles the cases that moved most in both builds, which takes some seconds. Adds what the
// counters mean to `remarks`, and returns their tables, each after an empty line.
std::string counters_that_moved(const Options& options, const gate::Judgement& judgement,
                                Remarks& remarks);

// For a regression from a baseline, which keeps no build to profile: the kernels of the case that
// moved most, and the command that diagnoses it. The caller holds the GPU lock.
std::optional<std::string> how_to_diagnose(Options options, const gate::Judgement& judgement,
                                           const model::BaselineFile& baseline);

// Brings a suite's ptxas output up to date, and returns whether it could.
bool update_resources(const std::filesystem::path& suite);

// Every kernel's registers, spills, shared memory and, unless they were `traced`, occupancy.
// `against` may be empty.
std::string resource_table(const Options& options, const std::string& arch, bool traced);

}  // namespace kernelgate::session
