#include "worker/stopwatch.hpp"

#include <algorithm>
#include <chrono>

#include "worker/case.hpp"
#include "worker/instruments.hpp"
#include "worker/persisting_l2.hpp"

namespace kernelgate::worker {
namespace {

// In sizes of the L2. The two lie apart, so that a flush warms nothing that a control reads.
constexpr std::size_t flush_size = 2;
constexpr std::size_t control_size = 4;

// Releases the stream also when queueing throws.
class Hold {
 public:
  Hold(HoldFlags* flags, int most_ms, cudaStream_t stream) : flags_(flags) {
    flags->released = 0;
    hold_stream(flags, most_ms, stream);
  }
  Hold(const Hold&) = delete;
  Hold& operator=(const Hold&) = delete;
  ~Hold() { flags_->released = 1; }

 private:
  HoldFlags* flags_;
};

}  // namespace

Stopwatch::Stopwatch(const Card& card, cudaStream_t stream)
    : card_(card),
      stream_(stream),
      clock_(card.multiprocessors),
      witness_(card.ordinal),
      flags_(allocate(sizeof(HoldFlags), Memory::pinned)),
      reading_(allocate(sizeof(ProbeReading), Memory::pinned)),
      zeros_(allocate((flush_size + control_size) * card.l2_bytes)) {
  check(cudaMemsetAsync(zeros_.get(), 0, (flush_size + control_size) * card.l2_bytes, stream));
  // Loading a kernel waits for the GPU, so none may be first used behind a hold.
  flush_l2(stream);
  clock_.start(stream);
  spin_cycles(0, stream);
  multiply_and_add(1, card.multiprocessors, stream);
  check(cudaStreamSynchronize(stream));
}

// Reads, because writes would leave dirty lines for the timed kernel to evict.
void Stopwatch::flush_l2(cudaStream_t stream) {
  read_memory(zeros_.get(), flush_size * card_.l2_bytes, 1, card_.multiprocessors, stream);
}

void Stopwatch::stream_through_memory(int passes, cudaStream_t stream) {
  read_memory(zeros_.get() + flush_size * card_.l2_bytes, control_size * card_.l2_bytes, passes,
              card_.multiprocessors, stream);
}

std::optional<Lap> Stopwatch::try_time(const Sample& sample, Timing timing) {
  // A stalled host or a long queue of launches can outlast one hold. A wait outlasts them all.
  for (const int most_hold_ms : {10, 30, 100}) {
    if (const auto lap = take_lap(sample, timing, most_hold_ms)) return lap;
  }
  return std::nullopt;
}

std::optional<Lap> Stopwatch::take_lap(const Sample& sample, Timing timing, int most_hold_ms) {
  cudaStream_t stream = sample.stream;
  // Only a hold keeps its cost out of the figure.
  if (timing == Timing::held || asks_to_persist(stream)) release_persisting_lines(stream);
  auto* flags = reinterpret_cast<HoldFlags*>(flags_.get());
  flags->timed_out = 0;
  const bool witnessed = sample.witnessed && timing != Timing::host;
  std::jthread watch;
  if (witnessed)
    watch = witness_.watch(timing == Timing::held ? std::nullopt : std::optional(stream));
  std::optional<Hold> hold;
  if (timing == Timing::held) hold.emplace(flags, most_hold_ms, stream);
  if (sample.before) sample.before(stream);
  flush_l2(stream);

  std::chrono::duration<double, std::micro> on_host{};
  if (timing == Timing::host) {
    check(cudaStreamSynchronize(stream));
    const auto start = std::chrono::steady_clock::now();
    run_launch(sample.work, stream);
    check(cudaDeviceSynchronize());
    on_host = std::chrono::steady_clock::now() - start;
  } else {
    clock_.start(stream);
    check(cudaEventRecord(start_.get(), stream));
    run_launch(sample.work, stream);
    check(cudaEventRecord(stop_.get(), stream));
  }
  if (sample.after) sample.after(stream);
  if (timing != Timing::host) clock_.stop(stream);
  hold.reset();
  check(cudaStreamSynchronize(stream));
  watch = {};

  if (timing == Timing::host) return Lap{on_host.count()};
  if (flags->timed_out != 0) return std::nullopt;
  Lap lap{elapsed_us(start_.get(), stop_.get()), clock_.read_mhz()};
  if (witnessed) lap.stolen = witness_.stolen_between(start_.get(), stop_.get());
  return lap;
}

Lap Stopwatch::time(const Launch& work, bool witnessed) {
  const Sample sample{.work = work, .stream = stream_, .witnessed = witnessed};
  // Every hold runs out under a profiler or CUDA_LAUNCH_BLOCKING.
  const std::optional<Lap> held = try_time(sample, Timing::held);
  return held ? *held : try_time(sample, Timing::events).value();
}

Instruments Stopwatch::instruments() {
  const auto now_ms = [] {
    const auto now = std::chrono::steady_clock::now().time_since_epoch();
    return std::chrono::duration<double, std::milli>(now).count();
  };
  return {now_ms, [this](double milliseconds) { return probe(milliseconds); }};
}

Probe Stopwatch::probe(double milliseconds) {
  auto* reading = reinterpret_cast<ProbeReading*>(reading_.get());
  probe_for_neighbours(static_cast<std::uint64_t>(milliseconds * 1e6), reading, stream_);
  check(cudaStreamSynchronize(stream_));
  const auto elapsed = static_cast<double>(reading->elapsed_ns);
  const auto stolen = static_cast<double>(reading->stolen_ns);
  return {stolen / elapsed, 1e-3 * static_cast<double>(reading->longest_gap_ns),
          1e3 * static_cast<double>(reading->own_cycles) / std::max(elapsed - stolen, 1.0)};
}

}  // namespace kernelgate::worker
