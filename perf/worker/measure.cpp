#include "worker/measure.hpp"

#include <iterator>
#include <utility>

#include "worker/instruments.hpp"
#include "worker/sampling.hpp"
#include "worker/verify.hpp"

namespace kernelgate::worker {
namespace {

// One SGEMM takes 196 or 202 us on an H100, depending on the pages that A gets.
constexpr std::size_t placements = 8;
// In each placement.
constexpr std::size_t fewest_pairs = 5;
constexpr std::size_t most_pairs = 11;
constexpr double placement_ms = 5;
constexpr double between_probes_ms = 40;
// Doing this much again could take a case past its deadline.
constexpr std::chrono::seconds slow_setup{3};
constexpr double warm_up_ms = 10;
constexpr double retake_budgets = 3;
constexpr double watchdog_limit_us = 500'000;
// A busy neighbour takes half the time, a display a few percent.
constexpr double most_stolen = 0.1;

// Samples from one placement.
struct Batch {
  std::vector<double> kernel_us;
  std::vector<double> reference_us;
  std::vector<double> clock_mhz;
  bool disturbed = false;

  void append(const Batch& more) {
    for (const auto list : {&Batch::kernel_us, &Batch::reference_us, &Batch::clock_mhz}) {
      std::ranges::copy(more.*list, std::back_inserter(this->*list));
    }
  }
};

Measurement joined(const std::vector<Batch>& batches) {
  std::vector<std::vector<double>> kernel_us;
  std::vector<std::vector<double>> reference_us;
  std::vector<double> clock_mhz;
  for (const Batch& batch : batches) {
    kernel_us.push_back(batch.kernel_us);
    if (!batch.reference_us.empty()) reference_us.push_back(batch.reference_us);
    clock_mhz.insert(clock_mhz.end(), batch.clock_mhz.begin(), batch.clock_mhz.end());
  }
  return {levelled(kernel_us), levelled(reference_us), medians_of(kernel_us),
          batches.front().disturbed, clock_mhz.empty() ? 0 : median(clock_mhz)};
}

class Sampler {
 public:
  Sampler(Case::State& c, Stopwatch& stopwatch, std::uint64_t seed)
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

  // Returns the kernel's time.
  double warm_up() {
    Batch warm;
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

  Measurement sample(double budget_ms) {
    const bool movable = std::chrono::steady_clock::now() - case_.created < slow_setup;
    const Deadline budget(budget_ms);
    const Deadline patience(retake_budgets * budget_ms);
    alone_ = is_alone();
    std::vector<Batch> batches{sample_in_place(patience)};
    while (batches.size() < placements && !budget.passed()) {
      if (movable) {
        case_.declare();
        prepare();
      }
      Batch batch = sample_in_place(patience);
      if (!batch.disturbed) batches.push_back(std::move(batch));
    }
    return joined(batches);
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

  void take_pair(Batch& into) {
    const Launch restore = [&](cudaStream_t stream) { case_.reset_inouts(stream); };
    const Lap kernel = time({kernel_, restore});
    into.kernel_us.push_back(kernel.us);
    if (kernel.clock_mhz > 0) into.clock_mhz.push_back(kernel.clock_mhz);
    if (case_.reference) into.reference_us.push_back(time({case_.reference, restore}).us);
  }

  // Keeps a stretch of samples only where the card was ours both before and after it.
  Batch sample_in_place(const Deadline& patience) {
    Batch quiet;
    Batch shared{.disturbed = true};
    // Short timings are the noisy ones, and cheap to repeat. An odd count has a true middle.
    const auto is_enough = [end = Deadline(placement_ms)](std::size_t pairs) {
      return pairs % 2 == 1 && pairs >= (end.passed() ? fewest_pairs : most_pairs);
    };
    while (!is_enough(quiet.kernel_us.size())) {
      if (patience.passed() && shared.kernel_us.size() >= fewest_pairs) return shared;
      Batch stretch;
      const Deadline probe_due(between_probes_ms);
      do {
        take_pair(stretch);
      } while (!probe_due.passed() &&
               !is_enough(quiet.kernel_us.size() + stretch.kernel_us.size()));
      const bool alone_before = std::exchange(alone_, is_alone());
      (alone_before && alone_ ? quiet : shared).append(stretch);
    }
    return quiet;
  }

  // The short probe outlasts a time slice. One frame of a display can fill it, but not the long
  // one.
  bool is_alone() {
    Neighbours seen = stopwatch_.probe(3);
    if (seen.stolen > most_stolen) seen = stopwatch_.probe(30);
    return seen.stolen <= most_stolen;
  }

  Case::State& case_;
  Stopwatch& stopwatch_;
  std::uint64_t seed_;
  Launch kernel_;  // whichever the case has declared last
  Timing timing_;
  bool alone_ = false;  // at the last probe
};

}  // namespace

Measurement measure(Case::State& c, Stopwatch& stopwatch, const MeasureOptions& options) {
  Sampler sampler(c, stopwatch, options.seed);
  sampler.prepare();
  const double kernel_us = sampler.warm_up();
  if (options.slowdown > 0) sampler.lengthen_kernel(options.slowdown * kernel_us);
  Measurement measurement = sampler.sample(options.budget_ms);
  c.reserve_snapshots();
  try {
    sampler.verify_one_more();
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
