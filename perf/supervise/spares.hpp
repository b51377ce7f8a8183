// The processes that a command's next workers will take.
#pragma once

#include <deque>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "supervise/process.hpp"

namespace kernelgate::supervise {

// A worker's process that has been sent `open`.
struct Spare {
  std::filesystem::path suite;
  std::vector<std::string> wrapper;
  std::unique_ptr<Process> process;
  bool owes_a_reply = true;
};

// A spare has loaded the driver and is idle, so it needs no lock and cannot disturb the card.
//
// A built suite starts one spare at a time, beside its warm-up. An interpreter imports for seconds,
// which would reach into a measurement. So those that a command expects start side by side, and a
// worker's `open` waits for them.
class Spares {
 public:
  explicit Spares(unsigned cores = std::thread::hardware_concurrency()) : cores_(cores) {}
  ~Spares();
  Spares(const Spares&) = delete;
  Spares& operator=(const Spares&) = delete;

  // The next worker of its suite and wrapper takes it first.
  void add(Spare spare);
  std::optional<Spare> take(const std::filesystem::path& suite,
                            const std::vector<std::string>& wrapper);
  [[nodiscard]] bool wants(const std::filesystem::path& suite,
                           const std::vector<std::string>& wrapper);
  void end_those_of(const std::filesystem::path& suite);

  // A Python suite for each process that the command is likely to need, in that order.
  void expect(const std::vector<std::filesystem::path>& suites);
  // A worker is starting its own process. If that was expected, the next ones take the other cores.
  void start_beside(const std::filesystem::path& suite,
                    const std::function<Spare(const std::filesystem::path&)>& start);
  [[nodiscard]] bool importing();
  // Those that fail are dropped in silence, and what they print is too.
  void await_imports();
  // Ends all and wants no more, for a suite whose processes cannot live side by side.
  void give_up();

 private:
  unsigned cores_;
  std::recursive_mutex mutex_;  // two builds are profiled at once
  std::deque<std::filesystem::path> expected_;
  std::deque<Spare> importing_;
  std::deque<Spare> idle_;
  bool given_up_ = false;
};

}  // namespace kernelgate::supervise
