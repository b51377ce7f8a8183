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

// A case on the GPU, as the sampler sees it.
class TimedCase {
 public:
  TimedCase(Case::State& c, Stopwatch& stopwatch, std::uint64_t seed)
      : case_(c),
        stopwatch_(stopwatch),
        seed_(seed),
        kernel_([&c](cudaStream_t stream) { c.launch(stream); }),
        timing_(c.host_time ? Timing::host : Timing::held) {}

  // Fills the buffers and launches once, unheld: a first launch loads its code, which waits for
  // the GPU.
  void prepare() {
    // The verified sample gets the seed itself, so that `verify` repeats it with the same inputs.
    case_.choose_values(seed_ + 1);
    case_.reset_all(stopwatch_.stream());
    const auto too_long = [&](const Launch& work) {
      const double us = stopwatch_.try_time({work}, Timing::events).value().us;
      return stopwatch_.card().has_watchdog && !case_.host_time && us > watchdog_limit_us;
    };
    // Asked twice, as the first time includes the loading.
    if (too_long(kernel_) && too_long(case_.launch)) {
      throw Unsupported("takes over 0.5 s a launch, too close to the display's watchdog");
    }
    if (case_.reference) too_long(case_.reference);
  }

  Subject subject() {
    const auto laps_of = [this](const Launch& work) {
      return [this, &work](bool witnessed) {
        const Launch restore = [&](cudaStream_t stream) { case_.reset_inouts(stream); };
        return time({.work = work, .before = restore, .witnessed = witnessed});
      };
    };
    Subject subject{.kernel = laps_of(kernel_)};
    if (case_.reference) subject.reference = laps_of(case_.reference);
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
    kernel_ = [kernel = kernel_, cycles](cudaStream_t stream) {
      run_launch(kernel, stream);
      spin_cycles(cycles, stream);
    };
  }

  // New inputs and poison are written behind the hold. A cached result is then stale, and work on
  // another stream starts too early or ends after the snapshot.
  void verify_one_more() {
    case_.choose_values(seed_);
    check(cudaDeviceSynchronize());
    time({kernel_, [&](cudaStream_t stream) { case_.reset_all(stream); },
          [&](cudaStream_t stream) { case_.take_snapshots(stream); }});
    verify_snapshots(case_, stopwatch_.stream());
  }

 private:
  Lap time(const Sample& sample) {
    // A stalled host can make one hold run out. Two in a row mean that the launch waits.
    for (int attempt = 0; attempt < 2; ++attempt) {
      if (const auto lap = stopwatch_.try_time(sample, timing_)) return *lap;
    }
    timing_ = Timing::events;
    case_.notes.emplace_back(
        "A launch that waits for the GPU is timed with its launch delay, which is noisier. Remove "
        "the synchronisation, or call include_host_time().");
    return stopwatch_.try_time(sample, timing_).value();
  }

  Case::State& case_;
  Stopwatch& stopwatch_;
  std::uint64_t seed_;
  Launch kernel_;  // whichever the case has declared last
  Timing timing_;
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
  c.reserve_snapshots();
  try {
    timed.verify_one_more();
  } catch (const Unsupported&) {
    throw;
  } catch (const std::runtime_error& fault) {
    throw std::runtime_error(std::string("in the timed loop, ") + fault.what() +
                             ". If `verify` passes, the kernel keeps a result between calls or "
                             "runs on another stream");
  }
  return measurement;
}

}  // namespace kernelgate::worker
