// One suite on one card: each measurement is one fresh process, and gives one run.
#pragma once

#include <functional>
#include <vector>

#include "supervise/machine_monitor.hpp"

namespace kernelgate::supervise {

struct Request {
  ListedCase listed;
  Timing timing;
};

struct Progress {
  std::function<void(const model::CaseResult& result, std::size_t done, std::size_t total)> on_case;
  OnWait on_wait;
};

// The caller holds the GPU lock.
class Runner {
 public:
  // `blank` holds what every run shares: build, seed and rules.
  Runner(Worker& worker, model::Run blank, Patience& patience, Progress progress);

  // The run's cases are in the order of the requests.
  model::Run measure(const std::vector<Request>& requests);

  // Calls `benchmark` between rounds of the controls, and adds them and the card to its run.
  model::Run measure_foreign(const std::function<model::Run()>& benchmark);

  [[nodiscard]] const model::Device& device() const { return card_.device; }
  [[nodiscard]] const std::string& method() const { return card_.method; }

 private:
  model::Run confirming_hangs(const std::function<model::Run()>& benchmark);

  Worker& worker_;
  OpenedDevice card_;
  Nvml nvml_;
  model::Run blank_;
  Patience& patience_;
  Progress progress_;
};

}  // namespace kernelgate::supervise
