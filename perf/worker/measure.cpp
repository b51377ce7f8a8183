#include "worker/measure.hpp"

#include "worker/instruments.hpp"
#include "worker/sampling.hpp"
#include "worker/verify.hpp"

namespace kernelgate::worker {
namespace {

constexpr std::size_t fewest_samples = 5;
constexpr std::size_t most_samples = 96;
constexpr std::size_t batch_samples = 12;
constexpr double batch_ms = 40;
constexpr double warm_up_ms = 10;
constexpr double retake_budgets = 3;
constexpr double watchdog_limit_us = 500'000;
// A busy neighbour takes half the time, a display a few percent.
constexpr double most_stolen = 0.1;

void append(Measurement& all, const Measurement& batch) {
  all.kernel_us.insert(all.kernel_us.end(), batch.kernel_us.begin(), batch.kernel_us.end());
  all.reference_us.insert(all.reference_us.end(), batch.reference_us.begin(),
                          batch.reference_us.end());
}

class Sampler {
 public:
  Sampler(Case::State& c, Stopwatch& stopwatch)
      : case_(c),
        stopwatch_(stopwatch),
        kernel_(c.launch),
        timing_(c.host_time ? Timing::host : Timing::held) {}

  // Unheld, since a first launch loads its code and that waits for the GPU.
  void load() {
    const auto too_long = [&](const Launch& work) {
      const double us = stopwatch_.try_time_us({work}, Timing::events).value();
      return stopwatch_.card().has_watchdog && !case_.host_time && us > watchdog_limit_us;
    };
    // Asked twice, as the first time includes the loading.
    if (too_long(kernel_) && too_long(case_.launch)) {
      throw Unsupported("takes over 0.5 s a launch, too close to the display's watchdog");
    }
    if (case_.reference) too_long(case_.reference);
  }

  // Returns the kernel's time.
  double warm_up() {
    Measurement warm;
    for (const Deadline end(warm_up_ms); warm.kernel_us.empty() || !end.passed();) take_pair(warm);
    return median(warm.kernel_us);
  }

  void lengthen_kernel(double extra_us) {
    const auto median_us = [&](int spins) {
      std::vector<double> us(9);
      for (double& sample : us) {
        sample = stopwatch_.time_us([=](cudaStream_t stream) {
          for (int i = 0; i < spins; ++i) spin_cycles(0, stream);
        });
      }
      return median(us);
    };
    const double launch_us = median_us(2) - median_us(1);
    const auto cycles =
        std::llround(std::max(extra_us - launch_us, 0.0) * stopwatch_.probe(1).clock_mhz);
    kernel_ = [kernel = kernel_, cycles](cudaStream_t stream) {
      run_launch(kernel, stream);
      spin_cycles(cycles, stream);
    };
  }

  // Keeps a batch only where the card was ours both before and after it.
  Measurement sample(double budget_ms) {
    Measurement quiet;
    Measurement shared{.disturbed = true};
    const Deadline budget(budget_ms);
    const Deadline patience(retake_budgets * budget_ms);
    bool alone_before = is_alone();
    while (!is_enough(quiet, budget)) {
      if (patience.passed() && shared.kernel_us.size() >= fewest_samples) return shared;
      Measurement batch;
      for (const Deadline end(batch_ms); batch.kernel_us.size() < batch_samples;) {
        take_pair(batch);
        if (end.passed()) break;
      }
      const bool alone_after = is_alone();
      append(alone_before && alone_after ? quiet : shared, batch);
      alone_before = alone_after;
    }
    quiet.clock_mhz = median(clocks_mhz_);
    return quiet;
  }

  // New inputs and poison are written behind the hold. A cached result is then stale, and work on
  // another stream starts too early or ends after the snapshot.
  void verify_one_more(std::uint64_t seed) {
    case_.choose_values(seed);
    check(cudaDeviceSynchronize());
    time_us({kernel_, [&](cudaStream_t stream) { case_.reset_all(stream); },
             [&](cudaStream_t stream) { case_.take_snapshots(stream); }});
    verify_snapshots(case_, stopwatch_.stream());
  }

 private:
  double time_us(const Sample& sample) {
    // A stalled host can make one hold run out. Two in a row mean that the launch waits.
    for (int attempt = 0; attempt < 2; ++attempt) {
      if (const auto us = stopwatch_.try_time_us(sample, timing_)) return *us;
    }
    timing_ = Timing::events;
    case_.notes.emplace_back(
        "A launch that waits for the GPU is timed with its launch delay, which is noisier. Remove "
        "the synchronisation, or call include_host_time().");
    return stopwatch_.try_time_us(sample, timing_).value();
  }

  void take_pair(Measurement& into) {
    const Launch restore = [&](cudaStream_t stream) { case_.reset_inouts(stream); };
    into.kernel_us.push_back(time_us({kernel_, restore}));
    if (case_.reference) into.reference_us.push_back(time_us({case_.reference, restore}));
  }

  // The short probe outlasts a time slice. One frame of a display can fill it, but not the long
  // one.
  bool is_alone() {
    Neighbours seen = stopwatch_.probe(3);
    if (seen.stolen > most_stolen) seen = stopwatch_.probe(30);
    clocks_mhz_.push_back(seen.clock_mhz);
    return seen.stolen <= most_stolen;
  }

  static bool is_enough(const Measurement& m, const Deadline& budget) {
    if (m.kernel_us.size() >= (budget.passed() ? fewest_samples : most_samples)) return true;
    return is_stable(m.kernel_us) && (m.reference_us.empty() || is_stable(m.reference_us));
  }

  Case::State& case_;
  Stopwatch& stopwatch_;
  Launch kernel_;
  Timing timing_;
  std::vector<double> clocks_mhz_;
};

}  // namespace

Measurement measure(Case::State& c, Stopwatch& stopwatch, const MeasureOptions& options) {
  c.reserve_snapshots();
  // The verified sample gets the seed itself, so that `verify` repeats it with the same inputs.
  c.choose_values(options.seed + 1);
  c.reset_all(stopwatch.stream());
  Sampler sampler(c, stopwatch);
  sampler.load();
  const double kernel_us = sampler.warm_up();
  if (options.slowdown > 0) sampler.lengthen_kernel(options.slowdown * kernel_us);
  Measurement measurement = sampler.sample(options.budget_ms);
  try {
    sampler.verify_one_more(options.seed);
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
