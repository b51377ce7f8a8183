#include "worker/measure.hpp"

#include <algorithm>
#include <cmath>

#include "worker/capture.hpp"
#include "worker/host_timer.hpp"
#include "worker/instruments.hpp"
#include "worker/quantile.hpp"
#include "worker/timed_launch.hpp"
#include "worker/trace/tracer.hpp"
#include "worker/verify.hpp"
#include "worker/warm_loops.hpp"

namespace kernelgate::worker {
namespace {

// Doing this much again could take a case past its deadline.
constexpr std::chrono::seconds slow_setup{3};
constexpr double watchdog_limit_us = 500'000;

constexpr int rounds_on_new_inputs = 4;
constexpr int settling_launches = 16;
constexpr double most_settling_us = 20'000;

// Wide enough for a clock that wanders, and far below what skipping the work gains.
bool is_clearly_slower(double us, double usual_us) { return us > 1.25 * usual_us + 5; }

Timing timing_for(const LaunchFacts& facts) {
  // Events would miss the start of such work.
  if (facts.early != Stray::nowhere) return Timing::host;
  if (facts.waits) return Timing::events;
  // Other streams would run on between two parts.
  const bool in_parts = facts.operations > most_held_operations && !facts.uses_other_streams;
  return in_parts ? Timing::held_in_parts : Timing::held;
}

// A case on the GPU, as the sampler sees it.
class TimedCase {
 public:
  TimedCase(Case::State& c, Stopwatch& stopwatch, std::uint64_t seed)
      : case_(c),
        stopwatch_(stopwatch),
        seed_(seed),
        kernel_{"launch", [&c](cudaStream_t stream) { c.launch(stream); },
                c.launch_stream(stopwatch.stream())},
        reference_{"reference", [&c](cudaStream_t stream) { c.reference(stream); },
                   c.reference_stream(stopwatch.stream())} {}

  [[nodiscard]] const TimedLaunch& kernel() const { return kernel_; }
  [[nodiscard]] const std::vector<double>& held_host_us() const { return held_host_us_; }

  // Fills the buffers and launches once, unheld: a first launch loads its code, which waits for
  // the GPU.
  void prepare() {
    // The verified sample gets the seed itself, so that `verify` repeats it with the same inputs.
    case_.choose_values(seed_ + 1);
    case_.reset_all(stopwatch_.stream());
    launch_on_idle_gpu(kernel_);
    if (case_.reference) launch_on_idle_gpu(reference_);
  }

  // After `prepare`, so that what a library does at its first call does not count.
  void choose_timings() {
    kernel_.traced = check_conduct(case_, trace_on_idle_gpu(kernel_), kernel_.stream);
    if (stopwatch_.card().has_watchdog && !case_.host_time &&
        kernel_.traced.total_us > watchdog_limit_us) {
      throw OverLimit("takes over 0.5 s a launch, too close to the display's watchdog");
    }
    if (case_.reference) reference_.traced = trace_on_idle_gpu(reference_);
    settle(kernel_);
    settle(reference_);
    const Stray unjoined = reference_.traced.facts.unjoined;
    if (unjoined != Stray::nowhere && !case_.host_time) throw stray_work(unjoined, "reference");
    for (TimedLaunch* timed : {&kernel_, &reference_})
      timed->timing = case_.host_time ? Timing::host : timing_for(timed->traced.facts);
  }

  void note_timings() {
    for (const TimedLaunch* timed : {&kernel_, &reference_}) {
      const std::string such = std::string("A ") + timed->name;
      if (timed->timing == Timing::events) {
        case_.notes.push_back(
            such +
            " that waits for the GPU, as cudaDeviceSynchronize does, is timed with that wait, "
            "which adds some microseconds. Remove it for an exact figure.");
      } else if (timed->timing == Timing::host && !case_.host_time) {
        case_.notes.push_back(such +
                              " whose work on another stream does not wait for its own stream is "
                              "timed on the host's clock, which adds some microseconds.");
      }
    }
  }

  Subject subject() {
    Subject subject{.kernel = laps_of(kernel_)};
    if (case_.reference) subject.reference = laps_of(reference_);
    if (std::chrono::steady_clock::now() - case_.created < slow_setup) {
      subject.move_buffers = [this] {
        case_.declare();
        prepare();
      };
    }
    return subject;
  }

  void lengthen_kernel(double extra_us, double clock_mhz) {
    const auto median_us = [&](int spins) {
      std::vector<double> us(9);
      for (double& sample : us) {
        sample = stopwatch_
                     .time([=](cudaStream_t stream) {
                       for (int i = 0; i < spins; ++i) spin_cycles(0, stream);
                     })
                     .us;
      }
      return lower_quantile(us, 2);
    };
    const double launch_us = median_us(2) - median_us(1);
    const auto cycles = std::llround(std::max(extra_us - launch_us, 0.0) * clock_mhz);
    kernel_.work = [kernel = kernel_.work, cycles](cudaStream_t stream) {
      run_launch(kernel, stream);
      spin_cycles(cycles, stream);
    };
  }

  // One more sample, with new inputs and poison: a cached result is then stale. Returns its time.
  double verify_one_more(Inspector& inspector, std::uint64_t seed) {
    case_.enter({Stage::checking});  // `expect` may need a whole deadline
    case_.choose_values(seed);
    case_.reserve_snapshots();
    // Loads the kernel that takes them.
    case_.take_snapshots(kernel_.stream);
    check(cudaDeviceSynchronize());
    const Lap lap = time(kernel_, {.before = [&](cudaStream_t stream) { case_.reset_all(stream); },
                                   .after = [&](cudaStream_t s) { case_.take_snapshots(s); }});
    verify_snapshots(case_, inspector, kernel_.traced, kernel_.stream);
    return lap.us;
  }

  // Times new inputs, and then the same ones again, so that a speed which only depends on the
  // values passes. One round in which the two are alike is enough.
  void check_computes_each_time(Sampler& sampler) {
    const auto us_after_writing_inputs = [&] {
      // A fill on the host leaves the card idle, and its clock falls. After this wait the host is
      // slow in turn, so both launches get it.
      sampler.probe(20);
      for (Buffer& buffer : case_.buffers) {
        if (buffer.spec().role == Role::input) buffer.reset_matrix(kernel_.stream);
      }
      return sampler.repeat(laps_of(kernel_), 1).own_us().front();
    };
    double new_us = 0;
    double repeated_us = 0;
    for (int round = 0; round < rounds_on_new_inputs; ++round) {
      case_.choose_values(seed_ + 2 + round);
      new_us = us_after_writing_inputs();
      repeated_us = us_after_writing_inputs();
      if (!is_clearly_slower(new_us, repeated_us)) return;
    }
    throw WrongResult("skips work",
                      "takes " + std::to_string(std::llround(new_us)) + " us on new inputs, but " +
                          std::to_string(std::llround(repeated_us)) +
                          " us when they are repeated: it skips work that it has done before");
  }

 private:
  void launch_on_idle_gpu(const TimedLaunch& timed) {
    restore(timed);
    launch_alone(case_, timed.work, timed.stream);
  }

  LoneLaunch trace_on_idle_gpu(const TimedLaunch& timed) {
    restore(timed);
    return trace_alone(case_, timed.work, timed.stream);
  }

  // A launcher that tunes itself waits only at first, and an earlier case may have seen to that.
  void settle(TimedLaunch& timed) {
    const HostTimer timer;
    for (int i = 0; i < settling_launches && timer.us() < most_settling_us; ++i) {
      if (timed.traced.facts.waits && !case_.host_time) timed.traced = trace_on_idle_gpu(timed);
    }
  }

  void restore(const TimedLaunch& timed) {
    case_.reset_inouts(timed.stream, /*for_reference=*/&timed == &reference_);
  }

  TakeLap laps_of(TimedLaunch& timed) {
    return [this, &timed](bool witnessed) {
      return time(timed, {.before = [&](cudaStream_t) { restore(timed); }, .witnessed = witnessed});
    };
  }

  Lap time(TimedLaunch& timed, Sample sample) {
    sample.work = [&](cudaStream_t stream) {
      const HostTimer timer;
      timed.work(stream);
      if (&timed == &kernel_ && timed.timing == Timing::held) held_host_us_.push_back(timer.us());
    };
    sample.stream = timed.stream;
    if (case_.library.prepare) std::swap(sample.before, sample.unheld);
    return stopwatch_.time(sample, timed.timing);
  }

  Case::State& case_;
  Stopwatch& stopwatch_;
  std::uint64_t seed_;
  TimedLaunch kernel_;
  TimedLaunch reference_;
  std::vector<double> held_host_us_;  // the launcher's own time in each sample behind a hold
};

}  // namespace

CaseFigures measure(Case::State& c, Stopwatch& stopwatch, Sampler& sampler,
                    const MeasureOptions& options,
                    const std::function<void(const CaseFigures&)>& before_capture) {
  TimedCase timed(c, stopwatch, options.seed);
  const TimedLaunch& kernel = timed.kernel();
  timed.prepare();
  timed.choose_timings();
  WarmLoops warm(c, stopwatch, kernel);
  Subject subject = timed.subject();
  if (options.loops) subject.loop = warm.loop();
  const double kernel_us = sampler.warm_up(subject);
  if (options.slowdown > 0)
    timed.lengthen_kernel(options.slowdown * kernel_us, sampler.probe(1).clock_mhz);
  CaseFigures figures{.times = sampler.measure(subject, options.budget_ms),
                      .gap_us = warm.gap_us(),
                      .gaps = warm.gaps(),
                      .operations = kernel.traced.facts.operations,
                      .traced = why_no_trace().empty()};
  timed.note_timings();
  figures.overflows_queue = kernel.timing == Timing::events && !kernel.traced.facts.waits &&
                            figures.operations > most_held_operations;
  figures.not_capturable = kernel.traced.facts.not_capturable;
  if (figures.not_capturable.empty() && kernel.timing == Timing::events)
    figures.not_capturable = "it waits for the GPU";

  Inspector inspector(c, kernel.stream);
  const double verified_us = timed.verify_one_more(inspector, options.seed);
  const bool may_skip_work =
      is_clearly_slower(verified_us, std::ranges::min(figures.times.kernel.own_us()));
  if (may_skip_work) timed.check_computes_each_time(sampler);
  if (may_skip_work || options.seed != usual_seed) timed.verify_one_more(inspector, usual_seed);
  c.enter({Stage::checking});
  figures.survey = survey(c, inspector, kernel.stream);
  // The samples have no tracer in them, which adds a fifth.
  if (!timed.held_host_us().empty())
    figures.survey.host_us =
        std::min(figures.survey.host_us, lower_quantile(timed.held_host_us(), 4));

  if (!figures.traced || !figures.not_capturable.empty()) return figures;
  figures.not_capturable = "it crashes or hangs in a graph";
  before_capture(figures);
  figures.not_capturable = try_capture(c, inspector, usual_seed, kernel.stream);
  figures.needs_restart = !figures.not_capturable.empty();
  return figures;
}

}  // namespace kernelgate::worker
