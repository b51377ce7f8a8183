#include "worker/stopwatch.hpp"

#include <algorithm>
#include <chrono>

#include "worker/case.hpp"
#include "worker/host_timer.hpp"
#include "worker/instruments.hpp"
#include "worker/l2_flush.hpp"
#include "worker/persisting_l2.hpp"
#include "worker/trace/tracer.hpp"

namespace kernelgate::worker {
namespace {

// They lie behind those of the flush, so that a flush warms nothing that a control reads.
std::size_t control_bytes(const Card& card) { return 4 * card.l2_bytes; }

}  // namespace

// Releases the stream also when queueing throws.
class Stopwatch::Hold {
 public:
  Hold(HoldFlags* flags, cudaStream_t stream) : flags_(flags), stream_(stream) { renew(); }
  Hold(const Hold&) = delete;
  Hold& operator=(const Hold&) = delete;
  ~Hold() { flags_->released = number_; }

  // Lets what is queued so far run, and holds what follows.
  void renew() {
    flags_->released = number_;
    hold_stream(flags_, ++number_, longest_hold_ms, stream_);
  }

 private:
  HoldFlags* flags_;
  cudaStream_t stream_;
  int number_ = 0;
};

Stopwatch::Stopwatch(const Card& card, cudaStream_t stream)
    : card_(card),
      stream_(stream),
      clock_(card.multiprocessors),
      witness_(card.ordinal),
      flags_(allocate(sizeof(HoldFlags), Memory::pinned)),
      reading_(allocate(sizeof(ProbeReading), Memory::pinned)),
      zeros_(allocate(l2_flush_bytes(card) + control_bytes(card))) {
  check(cudaMemsetAsync(zeros_.get(), 0, l2_flush_bytes(card) + control_bytes(card), stream));
  // Loading a kernel waits for the GPU, so none may be first used behind a hold.
  flush_l2(zeros_.get(), card_, stream);
  clock_.start(stream);
  spin_cycles(0, stream);
  multiply_and_add(1, card.multiprocessors, stream);
  check(cudaStreamSynchronize(stream));
}

void Stopwatch::stream_through_memory(int passes, cudaStream_t stream) {
  read_memory(zeros_.get() + l2_flush_bytes(card_), control_bytes(card_), passes,
              card_.multiprocessors, stream);
}

Lap Stopwatch::time(const Sample& sample, Timing& timing) {
  if (timing == Timing::host) return time_on_host(sample);
  // A host that stalls outlasts one hold too.
  for (int attempt = 0; attempt < 2; ++attempt) {
    if (const auto lap = time_by_events(sample, timing)) return *lap;
  }
  timing = Timing::events;
  return time_by_events(sample, timing).value();
}

Lap Stopwatch::time(const Launch& work, bool witnessed) {
  Timing timing = Timing::held;
  return time({.work = work, .stream = stream_, .witnessed = witnessed}, timing);
}

Lap Stopwatch::time_on_host(const Sample& sample) {
  cudaStream_t stream = sample.stream;
  if (sample.unheld) sample.unheld(stream);
  if (asks_to_persist(stream)) release_persisting_lines(stream);
  if (sample.before) sample.before(stream);
  flush_l2(zeros_.get(), card_, stream);
  check(cudaStreamSynchronize(stream));
  const HostTimer timer;
  run_launch(sample.work, stream);
  check(cudaDeviceSynchronize());
  const Lap lap{timer.us()};
  if (sample.after) sample.after(stream);
  check(cudaStreamSynchronize(stream));
  return lap;
}

// Empty where a hold ran out.
std::optional<Lap> Stopwatch::time_by_events(const Sample& sample, Timing timing) {
  cudaStream_t stream = sample.stream;
  if (sample.unheld) sample.unheld(stream);
  const bool held = timing != Timing::events;
  // Only a hold keeps its cost out of the figure.
  if (held || asks_to_persist(stream)) release_persisting_lines(stream);
  auto* flags = reinterpret_cast<HoldFlags*>(flags_.get());
  flags->timed_out = 0;
  std::jthread watch;
  if (sample.witnessed) watch = witness_.watch(held ? std::nullopt : std::optional(stream));
  std::optional<Hold> hold;
  if (held) hold.emplace(flags, stream);
  if (sample.before) sample.before(stream);
  if (sample.in_a_row == 0) flush_l2(zeros_.get(), card_, stream);
  clock_.start(stream);
  if (sample.in_a_row > 0) run_launch(sample.work, stream);

  check(cudaEventRecord(parts_.front().start.get(), stream));
  std::size_t parts = 1;
  if (hold && timing == Timing::held_in_parts) {
    parts = queue_in_parts(sample, *hold);
  } else {
    for (int i = 0; i < std::max(sample.in_a_row, 1); ++i) run_launch(sample.work, stream);
  }
  check(cudaEventRecord(parts_[parts - 1].stop.get(), stream));

  if (sample.after) sample.after(stream);
  clock_.stop(stream);
  hold.reset();
  check(cudaStreamSynchronize(stream));
  watch = {};
  if (flags->timed_out != 0) return std::nullopt;

  Lap lap{.clock_mhz = clock_.read_mhz()};
  if (sample.witnessed) lap.stolen.emplace();
  for (const auto& [start, stop] : std::span(parts_).first(parts)) {
    lap.us += elapsed_us(start.get(), stop.get());
    if (lap.stolen) witness_.add_stolen_between(start.get(), stop.get(), *lap.stolen);
  }
  return lap;
}

// Steps in between the launcher's own calls. Returns the number of parts, of which the first has
// been started, and the last is still to be stopped.
std::size_t Stopwatch::queue_in_parts(const Sample& sample, Hold& hold) {
  std::size_t parts = 1;
  int operations = 0;
  std::exception_ptr failure;
  const auto count = [&](const Call& call) {
    if (!call.is_operation() || ++operations % most_held_operations != 0) return;
    try {
      check(cudaEventRecord(parts_[parts - 1].stop.get(), sample.stream));
      cudaStreamQuery(sample.stream);  // under Windows, this submits what is queued
      hold.renew();
      if (parts == parts_.size()) parts_.emplace_back();
      check(cudaEventRecord(parts_[parts++].start.get(), sample.stream));
    } catch (const std::exception&) {
      failure = std::current_exception();
    }
  };
  trace_calls([&] { run_launch(sample.work, sample.stream); }, count);
  if (failure) std::rethrow_exception(failure);
  return parts;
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
