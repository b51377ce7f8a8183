#include "worker/warm_loops.hpp"

#include <algorithm>
#include <functional>

#include "worker/instruments.hpp"

namespace kernelgate::worker {
namespace {

constexpr int longest_loop = 64;
// On an H100 the gap between two kernels differs by 0.2 us from one process to the next, which is
// 0.5% of a kernel this long.
constexpr double shortest_steady_us = 40;

}  // namespace

std::optional<Loop> WarmLoops::loop() {
  const int longest = longest_safe_loop();
  if (longest <= 0) return std::nullopt;
  return Loop{.time = std::bind_front(&WarmLoops::time_loop, this), .longest = longest};
}

// How many launches in a row can wait behind one hold, after the one that warms the L2.
int WarmLoops::longest_safe_loop() const {
  // Such a result is likely a cursor or a count, which a second launch would take past its end.
  const bool counts = std::ranges::any_of(case_.buffers, [](const Buffer& buffer) {
    return buffer.spec().role == Role::inout && is_integer(buffer.spec().element);
  });
  if (counts || case_.library.prepare || kernel_.timing != Timing::held) return 0;
  const double fit_queue =
      2.0 * most_held_operations / std::max(kernel_.traced.facts.operations, 1);
  const double fit_hold = 1e3 * longest_hold_ms / 4 / kernel_.traced.host_us;
  return static_cast<int>(std::min({fit_queue - 1, fit_hold - 1, double{longest_loop}}));
}

std::optional<Lap> WarmLoops::time_loop(int in_a_row, bool witnessed) try {
  Timing timing = kernel_.timing;
  if (timing != Timing::held) return std::nullopt;
  // Such a buffer drifts out of its range, which a right kernel need not survive.
  const bool drifts = std::ranges::any_of(case_.buffers, &Buffer::is_updated_in_place);
  if (drifts) case_.enter({Stage::loop});
  const auto restore = [this](cudaStream_t stream) { case_.reset_inouts(stream); };
  const Lap lap = stopwatch_.time({.work = kernel_.work,
                                   .stream = kernel_.stream,
                                   .before = restore,
                                   .witnessed = witnessed,
                                   .in_a_row = in_a_row},
                                  timing);
  if (drifts) case_.enter({Stage::checking});
  if (gaps() * shortest_steady_us > lap.us / in_a_row) time_gap();
  return timing == Timing::held ? std::optional(lap) : std::nullopt;
} catch (const std::exception&) {
  // It may refuse its own result as an input.
  rethrow_if_crashed();
  case_.enter({Stage::checking});
  return std::nullopt;
}

void WarmLoops::time_gap() {
  Timing timing = Timing::held;
  const Sample empty{.work = [](cudaStream_t stream) { spin_cycles(0, stream); },
                     .stream = kernel_.stream,
                     .in_a_row = longest_loop};
  gap_us_.push_back(stopwatch_.time(empty, timing).us / longest_loop);
}

}  // namespace kernelgate::worker
