// The supervisor's end of the worker protocol.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "supervise/process.hpp"
#include "supervise/protocol.hpp"
#include "supervise/spares.hpp"

namespace kernelgate::supervise {

struct WorkerOptions {
  std::filesystem::path suite;
  std::string python;                // for a suite that is a .py file; empty for the usual one
  std::vector<std::string> wrapper;  // put before the suite, such as {"ncu", "--csv"}
  std::vector<std::array<int, 3>> shapes;  // at which each GEMM is timed, in place of its own
  int device = 0;
  bool bare = false;
  std::size_t most_bytes = 0;  // of data in a case; 0 for no limit
  Seconds timeout{30};         // for one case
  bool confirms_hangs = true;
  bool hashes_code = false;  // for `trace`; not in a process that times
  Spares* spares = nullptr;
  // Gets every line of either output stream that is neither empty nor a reply, in order.
  std::function<void(const std::string& line)> on_output;
};

struct Timing {
  std::optional<double> budget_ms;
  double slowdown = 0;
};

// One process serves all requests. It starts with the first, and again after a case has killed it.
// Whatever is not one case's fault throws gate::Error.
class Worker {
 public:
  explicit Worker(WorkerOptions options);
  ~Worker();
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  // Traits are most of a large suite's listing, and only a case that does not pass needs them.
  Listing list(bool with_traits = false);

  // Creates no context, so take the GPU lock after this. Without a GPU the error's code is
  // Exit::no_gpu, or Exit::bad_input under KERNELGATE_REQUIRE_GPU=1.
  const OpenedDevice& open();

  Reply verify(const std::string& name, std::uint32_t seed, const Checks& checks = {});
  // Runs only the case's Setup, for its `data_bytes`.
  Reply size(const std::string& name, std::uint32_t seed);
  Reply time(const std::string& name, std::uint32_t seed, const Timing& timing = {});
  Reply profile(const std::string& name, std::uint32_t seed);
  // May change the times that its process takes afterwards. A hang is not confirmed.
  Reply trace(const std::string& name, std::uint32_t seed);
  ControlRound controls();

  // Ends the process and returns its exit status, once `on_output` has had what a wrapper prints
  // last. A later request starts a fresh process.
  int close();
  // Starts the process of a later worker with the same suite and wrapper, if there are `spares`.
  void start_spare();
  // As `close`, but with `spares` the process lives on for the suite's next worker. That one must
  // come before any other, since a card in exclusive mode takes one context at a time. An
  // interpreter ends, since what its frameworks have cached would change the next one's times.
  void hand_on();
  [[nodiscard]] bool running() const;

 private:
  class Connection;
  std::unique_ptr<Connection> connection_;
};

}  // namespace kernelgate::supervise
