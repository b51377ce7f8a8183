// Runs cases in a worker that Nsight Compute wraps.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <shared_mutex>
#include <string>
#include <vector>

#include "counters/report.hpp"
#include "supervise/worker.hpp"

namespace kernelgate::counters {

// ncu replays each launch several times, and restores the card's memory between them.
inline constexpr supervise::Seconds ncu_timeout{300};

struct Collection {
  supervise::WorkerOptions worker;
  std::string arch;  // of the card
  std::uint32_t seed = 0;
  std::filesystem::path report_file;  // where ncu's own report is kept; empty for nowhere
  std::function<void(const std::string& line)> on_progress;
  // ncu takes a second to start and to end. Collections that share this may run at once, and
  // then take turns only while they profile.
  std::shared_mutex* card = nullptr;
  std::function<void(const std::string& line)> on_case = [](const std::string&) {};
};

// Ahead of a collection whose worker has spares.
void start_ncu(const Collection& collection);

// Fills in each case's result and counters. Without ncu, or permission to read the counters, the
// error's code is that of a skip.
void collect_counters(std::vector<ProfiledCase>& cases, const Collection& collection);

}  // namespace kernelgate::counters
