// Decides what to time and when. It needs no GPU, so the tests drive it with a simulated card.
#pragma once

#include <functional>
#include <optional>
#include <vector>

namespace kernelgate::worker {

// An event completes in about 10 us, and a switch to another program and back takes 380 on an H200.
inline constexpr double shortest_gap_us = 60;

// What other programs took out of a launch.
struct StolenTime {
  double us = 0;
  double longest_gap_us = 0;
};

// One timed launch.
struct Lap {
  double us = 0;         // from event to event
  double clock_mhz = 0;  // of the SMs meanwhile; zero where it is unknown
  std::optional<StolenTime> stolen;
};

// What one thread saw while it read the GPU's timer in a loop.
struct Probe {
  double stolen = 0;  // the share of the time that other programs had the card
  double longest_gap_us = 0;
  double clock_mhz = 0;
};

using TakeLap = std::function<Lap(bool witnessed)>;

struct Instruments {
  std::function<double()> now_ms;
  std::function<Probe(double milliseconds)> probe;
};

struct Loop {
  // Times `in_a_row` launches on warm data, or gives nothing if they cannot be.
  std::function<std::optional<Lap>(int in_a_row, bool witnessed)> time;
  int longest = 0;
};

struct Subject {
  TakeLap kernel;
  TakeLap reference;                   // may be empty
  std::function<void()> move_buffers;  // empty where they must stay
  std::optional<Loop> loop;
};

// As measured. The last two lists are empty, or have an entry for each sample.
struct Samples {
  std::vector<double> us;  // from event to event, so with the stolen time
  std::vector<double> stolen_us;
  std::vector<double> clock_mhz;

  // Without the stolen time, for what the worker must decide by itself.
  [[nodiscard]] std::vector<double> own_us() const;
};

struct Measurement {
  Samples kernel;
  Samples reference;
  std::vector<std::size_t> placement_samples;  // how many each placement got
  Samples warm;                                // each is a loop over the number of its launches
  std::vector<std::size_t> warm_placement_samples;
  double idle_clock_mhz = 0;  // between the samples
  bool disturbed = false;
  double unwitnessed_share = 0;  // that a display takes, where the samples still hold it
};

// One for each process: it remembers whether a display shares the card.
class Sampler {
 public:
  explicit Sampler(Instruments instruments) : instruments_(std::move(instruments)) {}

  Probe probe(double milliseconds);
  // Repeats `load` until its time stops changing, for two seconds at most.
  void settle_clock(const TakeLap& load) const;
  // Comes before `measure`, and returns the kernel's time.
  double warm_up(const Subject& subject);
  Measurement measure(const Subject& subject, double budget_ms);
  [[nodiscard]] Samples repeat(const TakeLap& work, int count) const;

 private:
  struct Batch;

  Batch sample_in_place(const Subject& subject, bool display, double patience_end_ms);
  std::vector<Lap> take_loops(const Subject& subject, bool display);
  bool is_alone();
  [[nodiscard]] Samples samples_of(const std::vector<Lap>& laps) const;
  [[nodiscard]] bool fits_the_probe(const std::vector<Lap>& laps) const;

  Instruments instruments_;
  bool display_seen_ = false;
  bool alone_ = false;        // at the last probe
  double display_share_ = 0;  // the most that a long probe has seen
  double longest_gap_us_ = 0;
  std::vector<double> idle_clocks_mhz_;  // of each probe, since the last case began
  double kernel_us_ = 0;                 // of the case that was last warmed up
  double reference_us_ = 0;
  int in_a_row_ = 0;  // in its warm loop, or zero without one
};

}  // namespace kernelgate::worker
