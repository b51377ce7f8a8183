// Keeps an eye on the machine while one process measures.
#pragma once

#include <functional>
#include <vector>

#include "supervise/nvml.hpp"
#include "supervise/worker.hpp"

namespace kernelgate::supervise {

// Hears the share of the time that a neighbour takes, as the wait for it begins.
using OnWait = std::function<void(double stolen)>;

// How much longer one command will wait for a quiet machine.
class Patience {
 public:
  explicit Patience(Seconds budget) : left_(budget) {}
  [[nodiscard]] Seconds left() const { return left_; }
  [[nodiscard]] bool exhausted() const { return left_ <= Seconds(0); }
  void spend_since(Clock::time_point start) { left_ -= Clock::now() - start; }
  void pause() const;

 private:
  Seconds left_;
};

class MachineMonitor {
 public:
  MachineMonitor(Worker& worker, const Nvml& nvml, Patience& patience, OnWait on_wait);

  // One round of the controls. Beside a busy neighbour it waits for as long as patience lasts.
  void take_round();
  // About every second, and in a fresh process, whose first round warms the card up.
  void take_round_if_due();
  // Whether the last round still met the neighbour.
  [[nodiscard]] bool busy() const;

  // Takes the last two rounds without waiting, and fills in the run's controls and machine.
  void finish(model::Run& run);

 private:
  void keep(ControlRound round);

  Worker& worker_;
  const Nvml& nvml_;
  Patience& patience_;
  OnWait on_wait_;
  std::vector<ControlRound> rounds_;
  std::vector<model::Machine> readings_;
  Clock::time_point next_round_;
};

}  // namespace kernelgate::supervise
