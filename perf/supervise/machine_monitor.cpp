#include "supervise/machine_monitor.hpp"

#include <algorithm>
#include <thread>

#include "model/thresholds.hpp"

namespace kernelgate::supervise {
namespace {

using model::busy_share;

constexpr Seconds between_rounds{1};
constexpr Seconds longest_pause{1};

// The upper median, so that one blip does not speak for a whole run.
template <class Item, class Figure>
std::optional<double> typical(const std::vector<Item>& items, Figure Item::*figure) {
  std::vector<double> values;
  for (const Item& item : items) {
    if (const std::optional<double> value = item.*figure) values.push_back(*value);
  }
  if (values.empty()) return std::nullopt;
  std::ranges::sort(values);
  return values[values.size() / 2];
}

std::vector<model::Control> joined_controls(const std::vector<ControlRound>& rounds) {
  std::vector<model::Control> joined;
  for (const auto& round : rounds) {
    for (const auto& control : round.controls) {
      const auto known = std::ranges::find(joined, control.name, &model::Control::name);
      if (known == joined.end()) {
        joined.push_back(control);
      } else {
        const auto append = [&](std::vector<double>& all, const std::vector<double>& more) {
          all.insert(all.end(), more.begin(), more.end());
        };
        model::Conditions& conditions = known->conditions;
        // Nothing is known to be stolen from a round before the display was first seen.
        if (!control.conditions.stolen_us.empty()) conditions.stolen_us.resize(known->us.size());
        append(known->us, control.us);
        append(conditions.stolen_us, control.conditions.stolen_us);
        append(conditions.clock_mhz, control.conditions.clock_mhz);
        if (!conditions.stolen_us.empty()) conditions.stolen_us.resize(known->us.size());
        if (conditions.clock_mhz.size() != known->us.size()) conditions.clock_mhz.clear();
      }
    }
  }
  return joined;
}

model::Machine machine_over(const std::vector<ControlRound>& rounds,
                            const std::vector<model::Machine>& readings) {
  model::Machine machine;
  machine.stolen = typical(rounds, &ControlRound::stolen);
  machine.longest_gap_us =
      std::ranges::max(rounds, {}, &ControlRound::longest_gap_us).longest_gap_us;
  machine.clock_mhz = typical(rounds, &ControlRound::clock_mhz);
  if (!machine.clock_mhz) machine.clock_mhz = typical(readings, &model::Machine::clock_mhz);
  machine.memory_clock_mhz = typical(readings, &model::Machine::memory_clock_mhz);
  machine.power_w = typical(readings, &model::Machine::power_w);
  for (const auto& reading : readings) {
    machine.temperature_c = std::max(machine.temperature_c, reading.temperature_c);
    machine.other_processes = std::max(machine.other_processes, reading.other_processes);
    for (const auto& reason : reading.throttling) {
      if (std::ranges::count(machine.throttling, reason) == 0) machine.throttling.push_back(reason);
    }
  }
  return machine;
}

}  // namespace

void Patience::pause() const { std::this_thread::sleep_for(std::min(left_, longest_pause)); }

MachineMonitor::MachineMonitor(Worker& worker, const Nvml& nvml, Patience& patience, OnWait on_wait)
    : worker_(worker), nvml_(nvml), patience_(patience), on_wait_(std::move(on_wait)) {}

void MachineMonitor::take_round() {
  ControlRound round = worker_.controls();
  if (round.stolen > busy_share) round = worker_.controls();  // a blip is over by now
  if (round.stolen > busy_share && !patience_.exhausted()) {
    on_wait_(round.stolen);
  }
  while (round.stolen > busy_share && !patience_.exhausted()) {
    const auto start = Clock::now();
    patience_.pause();
    round = worker_.controls();
    if (round.stolen <= busy_share) {
      // The clock may have dropped in the pause, and only a process's first round warms it up.
      worker_.close();
      round = worker_.controls();
    }
    patience_.spend_since(start);
  }
  keep(std::move(round));
}

void MachineMonitor::keep(ControlRound round) {
  rounds_.push_back(std::move(round));
  readings_.push_back(nvml_.read());
  next_round_ = after(between_rounds);
}

void MachineMonitor::take_round_if_due() {
  if (!worker_.running() || Clock::now() >= next_round_) take_round();
}

bool MachineMonitor::busy() const { return rounds_.back().stolen > busy_share; }

void MachineMonitor::finish(model::Run& run) {
  keep(worker_.controls());
  keep(worker_.controls());
  run.controls = joined_controls(rounds_);
  run.machine = machine_over(rounds_, readings_);
}

}  // namespace kernelgate::supervise
