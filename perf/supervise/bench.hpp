// One suite on one card: each measurement is one fresh process, and gives one run.
#pragma once

#include <functional>
#include <vector>

#include "supervise/watch.hpp"

namespace kernelgate::supervise {

struct Request {
  ListedCase listed;
  Timing timing;
};

struct Progress {
  std::function<void(const gate::Case& result, std::size_t done, std::size_t total)> on_case;
  OnWait on_wait;
};

// The caller holds the GPU lock.
class Bench {
 public:
  // `blank` holds what every run shares: build, seed and rules.
  Bench(Worker& worker, gate::Run blank, Patience& patience, Progress progress);

  // The run's cases are in the order of the requests.
  gate::Run measure(const std::vector<Request>& requests);

  // Calls `benchmark` between rounds of the controls, and adds them and the card to its run.
  gate::Run measure_foreign(const std::function<gate::Run()>& benchmark);

  [[nodiscard]] const gate::Device& device() const { return card_.device; }

 private:
  Worker& worker_;
  Card card_;
  Nvml nvml_;
  gate::Run blank_;
  Patience& patience_;
  Progress progress_;
};

}  // namespace kernelgate::supervise
