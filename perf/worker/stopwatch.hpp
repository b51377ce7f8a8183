// Takes one timing, and looks for other programs on the card.
#pragma once

#include <optional>
#include <vector>

#include "worker/card.hpp"
#include "worker/clock_meter.hpp"
#include "worker/handles.hpp"
#include "worker/sampler.hpp"
#include "worker/witness.hpp"

namespace kernelgate::worker {

// The driver queues about 1,000 launches, and then makes the host wait. It is fewer where they have
// large arguments.
inline constexpr int most_held_operations = 256;
inline constexpr int longest_hold_ms = 100;

enum class Timing {
  held,           // events, queued behind a kernel that the host then releases: no launch delay
  held_in_parts,  // the same, with another hold after every `most_held_operations`
  events,         // events alone
  host,           // the host's clock, from an idle GPU to an idle GPU
};

struct Sample {
  Launch work;
  cudaStream_t stream;
  Launch before;  // untimed, ahead of the L2 flush
  Launch after;   // untimed, right behind the stop event
  bool witnessed = false;
  // Zero for one launch from a cold L2. Else this many are timed, behind one that warms it.
  int in_a_row = 0;
  Launch unheld;  // as `before`, but it may wait for the GPU
};

class Stopwatch {
 public:
  Stopwatch(const Card& card, cudaStream_t stream);

  [[nodiscard]] const Card& card() const { return card_; }
  [[nodiscard]] cudaStream_t stream() const { return stream_; }

  // Work can wait for the GPU in a way that no trace shows, as by polling. It then outlasts the
  // hold, and `timing` becomes `events`.
  Lap time(const Sample& sample, Timing& timing);
  // For the harness's own kernels.
  Lap time(const Launch& work, bool witnessed = false);

  [[nodiscard]] Instruments instruments();
  // Reads four times the L2, `passes` times over.
  void stream_through_memory(int passes, cudaStream_t stream);

 private:
  struct Part {
    Event start = make_event();
    Event stop = make_event();
  };
  class Hold;

  Lap time_on_host(const Sample& sample);
  std::optional<Lap> time_by_events(const Sample& sample, Timing timing);
  std::size_t queue_in_parts(const Sample& sample, Hold& hold);
  Probe probe(double milliseconds);

  Card card_;
  cudaStream_t stream_;
  std::vector<Part> parts_ = std::vector<Part>(1);
  ClockMeter clock_;
  Witness witness_;
  Bytes flags_;
  Bytes reading_;
  Bytes zeros_;
};

}  // namespace kernelgate::worker
