// Takes one timing, and looks for other programs on the card.
#pragma once

#include <optional>

#include "worker/card.hpp"
#include "worker/clock_meter.hpp"
#include "worker/handles.hpp"
#include "worker/sampler.hpp"
#include "worker/witness.hpp"

namespace kernelgate::worker {

enum class Timing {
  held,    // events, queued behind a kernel that the host then releases: no launch delay
  events,  // events alone
  host,    // the host's clock, from an idle GPU to an idle GPU
};

struct Sample {
  Launch work;
  cudaStream_t stream;
  Launch before;  // untimed, ahead of the L2 flush
  Launch after;   // untimed, right behind the stop event
  bool witnessed = false;
};

class Stopwatch {
 public:
  Stopwatch(const Card& card, cudaStream_t stream);

  [[nodiscard]] const Card& card() const { return card_; }
  [[nodiscard]] cudaStream_t stream() const { return stream_; }

  // Starts from a cold L2. Empty where the work waits for the GPU, and so cannot be held.
  std::optional<Lap> try_time(const Sample& sample, Timing timing);
  // For work that is known not to wait.
  Lap time(const Launch& work, bool witnessed = false);

  [[nodiscard]] Instruments instruments();
  // Reads four times the L2, `passes` times over.
  void stream_through_memory(int passes, cudaStream_t stream);

 private:
  std::optional<Lap> take_lap(const Sample& sample, Timing timing, int most_hold_ms);
  void flush_l2(cudaStream_t stream);
  Probe probe(double milliseconds);

  Card card_;
  cudaStream_t stream_;
  Event start_ = make_event();
  Event stop_ = make_event();
  ClockMeter clock_;
  Witness witness_;
  Bytes flags_;
  Bytes reading_;
  Bytes zeros_;
};

}  // namespace kernelgate::worker
