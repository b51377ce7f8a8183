#include "worker/measure.hpp"

#include <algorithm>
#include <cmath>

#include "worker/instruments.hpp"
#include "worker/verify.hpp"

namespace kernelgate::worker {
namespace {

// Doing this much again could take a case past its deadline.
constexpr std::chrono::seconds slow_setup{3};
constexpr double watchdog_limit_us = 500'000;

constexpr int rounds_on_new_inputs = 4;

// Wide enough for a clock that wanders, and far below what skipping the work gains.
bool is_clearly_slower(double us, double usual_us) { return us > 1.25 * usual_us + 5; }

// The kernel or the reference.
struct TimedLaunch {
  Launch work;  // whichever the case has declared last
  cudaStream_t stream;
  Timing timing;
  // Events alone are true only for work that keeps to its stream. The host's clock always is.
  Timing if_it_waits;
  const char* name;
};

// A case on the GPU, as the sampler sees it.
class TimedCase {
 public:
  TimedCase(Case::State& c, Stopwatch& stopwatch, std::uint64_t seed)
      : case_(c),
        stopwatch_(stopwatch),
        seed_(seed),
        kernel_{[&c](cudaStream_t stream) { c.launch(stream); },
                c.launch_stream(stopwatch.stream()), c.host_time ? Timing::host : Timing::held,
                std::ranges::any_of(c.buffers, &Buffer::is_result) ? Timing::events : Timing::host,
                "launch"},
        reference_{[&c](cudaStream_t stream) { c.reference(stream); },
                   c.reference_stream(stopwatch.stream()), kernel_.timing, Timing::host,
                   "reference"} {}

  // Fills the buffers and launches once, unheld: a first launch loads its code, which waits for
  // the GPU.
  void prepare() {
    // The verified sample gets the seed itself, so that `verify` repeats it with the same inputs.
    case_.choose_values(seed_ + 1);
    case_.reset_all(stopwatch_.stream());
    check(cudaStreamSynchronize(stopwatch_.stream()));
    const auto too_long = [&](const TimedLaunch& timed) {
      const double us = stopwatch_.try_time({timed.work, timed.stream}, Timing::events).value().us;
      return stopwatch_.card().has_watchdog && !case_.host_time && us > watchdog_limit_us;
    };
    // Asked twice, as the first time includes the loading.
    const bool first_is_too_long = too_long(kernel_);
    if (first_is_too_long && too_long(kernel_)) {
      throw OverLimit("takes over 0.5 s a launch, too close to the display's watchdog");
    }
    if (case_.reference) too_long(reference_);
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
      std::ranges::sort(us);
      return us[us.size() / 2];
    };
    const double launch_us = median_us(2) - median_us(1);
    const auto cycles = std::llround(std::max(extra_us - launch_us, 0.0) * clock_mhz);
    kernel_.work = [kernel = kernel_.work, cycles](cudaStream_t stream) {
      run_launch(kernel, stream);
      spin_cycles(cycles, stream);
    };
  }

  // One more sample, with new inputs and poison: a cached result is then stale. Returns its time.
  double verify_one_more() {
    case_.reserve_snapshots();
    // Loads the kernel that takes them.
    case_.take_snapshots(kernel_.stream);
    case_.choose_values(seed_);
    check(cudaDeviceSynchronize());
    const Lap lap = time(kernel_, {.before = [&](cudaStream_t stream) { case_.reset_all(stream); },
                                   .after = [&](cudaStream_t s) { case_.take_snapshots(s); }});
    verify_snapshots(case_, stopwatch_.stream());
    return lap.us;
  }

  // Times new inputs, and then the same ones again, so that a speed which only depends on the
  // values passes. One round in which the two are alike is enough.
  void check_computes_each_time(Sampler& sampler) {
    const auto us_after_writing_inputs = [&] {
      for (Buffer& buffer : case_.buffers) {
        if (buffer.spec().role == Role::input) buffer.reset_matrix(kernel_.stream);
      }
      return sampler.repeat(laps_of(kernel_), 1).own_us().front();
    };
    double new_us = 0;
    double repeated_us = 0;
    for (int round = 0; round < rounds_on_new_inputs; ++round) {
      case_.choose_values(seed_ + 2 + round);
      // A fill on the host leaves the card idle, and its clock falls.
      sampler.probe(20);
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
  TakeLap laps_of(TimedLaunch& timed) {
    return [this, &timed](bool witnessed) {
      const Launch restore = [&](cudaStream_t stream) { case_.reset_inouts(stream); };
      return time(timed, {.before = restore, .witnessed = witnessed});
    };
  }

  Lap time(TimedLaunch& timed, Sample sample) {
    sample.work = timed.work;
    sample.stream = timed.stream;
    if (const auto lap = stopwatch_.try_time(sample, timed.timing)) return *lap;
    timed.timing = timed.if_it_waits;
    case_.notes.push_back(
        std::string("A ") + timed.name +
        " that waits for the GPU, as cudaDeviceSynchronize does, is timed with "
        "that wait, which adds some microseconds. Remove it for an exact figure.");
    return stopwatch_.try_time(sample, timed.timing).value();
  }

  Case::State& case_;
  Stopwatch& stopwatch_;
  std::uint64_t seed_;
  TimedLaunch kernel_;
  TimedLaunch reference_;
};

}  // namespace

Measurement measure(Case::State& c, Stopwatch& stopwatch, Sampler& sampler,
                    const MeasureOptions& options) {
  TimedCase timed(c, stopwatch, options.seed);
  timed.prepare();
  const Subject subject = timed.subject();
  const double kernel_us = sampler.warm_up(subject);
  if (options.slowdown > 0)
    timed.lengthen_kernel(options.slowdown * kernel_us, sampler.probe(1).clock_mhz);
  Measurement measurement = sampler.measure(subject, options.budget_ms);
  const double fastest_us = std::ranges::min(measurement.kernel.own_us());
  const double verified_us = timed.verify_one_more();
  if (is_clearly_slower(verified_us, fastest_us)) timed.check_computes_each_time(sampler);
  return measurement;
}

}  // namespace kernelgate::worker
