#include "worker/sampler.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "model/thresholds.hpp"
#include "worker/quantile.hpp"

namespace kernelgate::worker {
namespace {

// One SGEMM takes 196 or 202 us on an H100, depending on the pages that A gets.
constexpr std::size_t placements = 8;
// In each placement.
constexpr std::size_t fewest_pairs = 5;
constexpr std::size_t most_pairs = 11;
constexpr double placement_ms = 5;
constexpr double between_probes_ms = 40;
constexpr double warm_up_ms = 10;
constexpr double retake_budgets = 3;
// The short probe outlasts a time slice, and the long one a display's frame.
constexpr double short_probe_ms = 3;
constexpr double long_probe_ms = 30;
// On an H200 the witness saw gaps of 850 us where the probe saw 812.
constexpr double gap_margin = 1.25;
// The witness makes a launch up to a microsecond longer, and few frames fall into one this short.
constexpr double shortest_witnessed_us = 600;

// A loop's two events add 1.4 us on an H200.
constexpr double loop_us = 400;
constexpr std::size_t loops_in_a_placement = 3;
// Filling an L2 of 50 MB takes 20 us, so a longer launch gains under 1% from a warm one.
constexpr double longest_looped_us = 2000;

bool needs_witness(bool display, double us) { return display && us >= shortest_witnessed_us; }

double quantile_us(std::span<const Lap> laps, std::ptrdiff_t parts) {
  std::vector<double> us(laps.size());
  std::ranges::transform(laps, us.begin(), &Lap::us);
  return lower_quantile(us, parts);
}

// Without a witness: a short lap that a display interrupted stands out, both from the faster ones
// of its placement and from most of the case's.
void mark_interrupted(std::span<Lap> laps, const std::vector<std::size_t>& placement_samples) {
  if (laps.empty()) return;
  const double median_us = quantile_us(laps, 2);
  if (median_us >= shortest_witnessed_us + shortest_gap_us) return;
  for (const std::size_t count : placement_samples) {
    const double usual_us = std::max(quantile_us(laps.first(count), 4), median_us);
    for (Lap& lap : laps.first(count)) {
      const double gap_us = lap.us - usual_us >= shortest_gap_us ? lap.us - usual_us : 0;
      if (!lap.stolen) lap.stolen = {gap_us, gap_us};
    }
    laps = laps.subspan(count);
  }
}

void append(std::vector<Lap>& laps, const std::vector<Lap>& more) {
  laps.insert(laps.end(), more.begin(), more.end());
}

}  // namespace

std::vector<double> Samples::own_us() const {
  std::vector<double> own = us;
  for (std::size_t i = 0; i < stolen_us.size(); ++i) own[i] -= stolen_us[i];
  return own;
}

struct Sampler::Batch {
  std::vector<Lap> kernel;
  std::vector<Lap> reference;
  std::vector<Lap> loops;
  bool disturbed = false;

  void take_pair(const Subject& subject, bool witness_kernel, bool witness_reference) {
    kernel.push_back(subject.kernel(witness_kernel));
    if (subject.reference) reference.push_back(subject.reference(witness_reference));
  }
  void add(const Batch& more) {
    append(kernel, more.kernel);
    append(reference, more.reference);
    append(loops, more.loops);
  }
};

Probe Sampler::probe(double milliseconds) {
  const Probe seen = instruments_.probe(milliseconds);
  idle_clocks_mhz_.push_back(seen.clock_mhz);
  longest_gap_us_ = std::max(longest_gap_us_, seen.longest_gap_us);
  display_seen_ |= seen.stolen > 0;
  if (milliseconds > short_probe_ms && seen.stolen <= model::busy_share) {
    display_share_ = std::max(display_share_, seen.stolen);
  }
  return seen;
}

void Sampler::settle_clock(const TakeLap& load) const {
  double previous = 0;
  for (const double limit = instruments_.now_ms() + 2000; instruments_.now_ms() < limit;) {
    std::vector<double> window;
    const double end = instruments_.now_ms() + 60;
    while (window.empty() || instruments_.now_ms() < end) window.push_back(load(false).us);
    // Of the faster ones, which a display has not interrupted.
    const double now = lower_quantile(window, 4);
    if (std::abs(now - previous) <= 0.005 * now) return;
    previous = now;
  }
}

double Sampler::warm_up(const Subject& subject) {
  Batch pairs;
  const double end = instruments_.now_ms() + warm_up_ms;
  while (pairs.kernel.empty() || instruments_.now_ms() < end)
    pairs.take_pair(subject, display_seen_, display_seen_);
  kernel_us_ = lower_quantile(samples_of(pairs.kernel).own_us(), 2);
  reference_us_ = subject.reference ? lower_quantile(samples_of(pairs.reference).own_us(), 2) : 0;
  const bool loops = subject.loop && kernel_us_ <= longest_looped_us;
  const auto wanted = std::max<long long>(std::llround(loop_us / std::max(kernel_us_, 1.0)), 2);
  in_a_row_ = loops ? static_cast<int>(std::min<long long>(wanted, subject.loop->longest)) : 0;
  return kernel_us_;
}

Measurement Sampler::measure(const Subject& subject, double budget_ms) {
  const double start = instruments_.now_ms();
  const double patience_end = start + retake_budgets * budget_ms;
  idle_clocks_mhz_.clear();
  alone_ = is_alone();
  // A quiet card is timed with nothing else going on.
  const bool display = display_seen_;
  Measurement m;
  Batch all;
  do {
    const bool first = m.placement_samples.empty();
    if (!first && subject.move_buffers) subject.move_buffers();
    const Batch batch = sample_in_place(subject, display, patience_end);
    if (first) m.disturbed = batch.disturbed;
    if (!first && batch.disturbed) continue;
    all.add(batch);
    m.placement_samples.push_back(batch.kernel.size());
    if (!batch.loops.empty()) m.warm_placement_samples.push_back(batch.loops.size());
  } while (m.placement_samples.size() < placements && instruments_.now_ms() < start + budget_ms);

  if (display) {
    mark_interrupted(all.kernel, m.placement_samples);
    mark_interrupted(all.reference, m.placement_samples);
    mark_interrupted(all.loops, m.warm_placement_samples);
  }
  m.kernel = samples_of(all.kernel);
  m.reference = samples_of(all.reference);
  if (in_a_row_ > 0) m.warm = samples_of(all.loops);
  for (double& us : m.warm.us) us /= in_a_row_;
  for (double& us : m.warm.stolen_us) us /= in_a_row_;
  m.idle_clock_mhz = lower_quantile(idle_clocks_mhz_, 2);
  if (m.kernel.stolen_us.empty()) m.unwitnessed_share = display_share_;
  return m;
}

Samples Sampler::repeat(const TakeLap& work, int count) const {
  std::vector<Lap> laps(count);
  bool witnessed = display_seen_;
  for (Lap& lap : laps) {
    lap = work(witnessed);
    witnessed = needs_witness(witnessed, lap.us);
  }
  if (display_seen_) mark_interrupted(laps, {laps.size()});
  return samples_of(laps);
}

// Keeps a stretch of samples only where the card was ours both before and after it.
Sampler::Batch Sampler::sample_in_place(const Subject& subject, bool display,
                                        double patience_end_ms) {
  Batch quiet;
  Batch shared{.disturbed = true};
  // Short timings are the noisy ones, and cheap to repeat. An odd count has a true middle.
  const auto is_enough = [&, end = instruments_.now_ms() + placement_ms](std::size_t pairs) {
    return pairs % 2 == 1 && pairs >= (instruments_.now_ms() >= end ? fewest_pairs : most_pairs);
  };
  for (bool enough = false; !enough;) {
    if (instruments_.now_ms() >= patience_end_ms && shared.kernel.size() >= fewest_pairs)
      return shared;
    Batch stretch;
    const double probe_due = instruments_.now_ms() + between_probes_ms;
    do {
      stretch.take_pair(subject, needs_witness(display, kernel_us_),
                        needs_witness(display, reference_us_));
      enough = is_enough(quiet.kernel.size() + stretch.kernel.size());
    } while (!enough && instruments_.now_ms() < probe_due);
    // Last, so that the power which they draw lowers no cold sample's clock.
    if (enough) stretch.loops = take_loops(subject, display);
    const bool alone_before = std::exchange(alone_, is_alone());
    const bool undisturbed = alone_before && alone_;
    (undisturbed ? quiet : shared).add(stretch);
    enough = enough && undisturbed;
  }
  return quiet;
}

std::vector<Lap> Sampler::take_loops(const Subject& subject, bool display) {
  std::vector<Lap> loops;
  while (in_a_row_ > 0 && loops.size() < loops_in_a_placement) {
    const auto lap = subject.loop->time(in_a_row_, needs_witness(display, in_a_row_ * kernel_us_));
    if (lap) loops.push_back(*lap);
    if (!lap) in_a_row_ = 0;
  }
  return loops;
}

// One frame of a display can fill the short probe, and only the long one tells a display's share.
bool Sampler::is_alone() {
  const double stolen = probe(short_probe_ms).stolen;
  if (stolen <= (display_share_ > 0 ? model::busy_share : 0)) return true;
  return probe(long_probe_ms).stolen <= model::busy_share;
}

// A witness that queues behind the launch itself, as it may under WDDM, calls that time stolen too.
// So even the samples that lost least must fit what the probe saw, and so must most of the gaps.
bool Sampler::fits_the_probe(const std::vector<Lap>& laps) const {
  std::vector<double> shares;
  std::vector<double> gaps_us;
  for (const Lap& lap : laps) {
    if (!lap.stolen) return false;
    shares.push_back(lap.us > 0 ? lap.stolen->us / lap.us : 0);
    if (lap.stolen->us > 0) gaps_us.push_back(lap.stolen->longest_gap_us);
  }
  return !laps.empty() && lower_quantile(shares, 4) <= model::probe_understates * display_share_ &&
         (gaps_us.empty() || lower_quantile(gaps_us, 2) <= gap_margin * longest_gap_us_);
}

Samples Sampler::samples_of(const std::vector<Lap>& laps) const {
  const bool trusted = fits_the_probe(laps);
  const bool clocked = std::ranges::all_of(laps, [](const Lap& lap) { return lap.clock_mhz > 0; });

  Samples samples;
  for (const Lap& lap : laps) {
    samples.us.push_back(lap.us);
    const double stolen_us = lap.stolen.value_or(StolenTime{}).us;
    if (trusted) samples.stolen_us.push_back(stolen_us < lap.us ? stolen_us : 0);
    if (clocked) samples.clock_mhz.push_back(lap.clock_mhz);
  }
  return samples;
}

}  // namespace kernelgate::worker
