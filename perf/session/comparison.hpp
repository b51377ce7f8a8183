#pragma once

#include "gate/judge.hpp"
#include "session/early_run.hpp"
#include "session/options.hpp"

namespace kernelgate::session {

inline constexpr int default_turns = 3;

// Which changes a further pair of processes must show too.
enum class Confirm { all_changes, small_changes };

// Measures `options.suite` and `options.against` in turns, under the GPU lock, and judges the first
// against the second. Cases that are still open get more turns. Keeps the runs in --reports.
gate::Judgement compare_builds(const Options& options, Confirm confirm = Confirm::all_changes,
                               const std::optional<EarlyRun>& early = {});

}  // namespace kernelgate::session
