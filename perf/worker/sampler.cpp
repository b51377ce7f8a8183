#include "worker/sampler.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "model/thresholds.hpp"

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

double lower_quantile(std::vector<double> values, std::ptrdiff_t parts) {
  const auto position = values.begin() + (std::ssize(values) - 1) / parts;
  std::nth_element(values.begin(), position, values.end());
  return *position;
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
  bool disturbed = false;

  void take_pair(const Subject& subject, bool witnessed) {
    kernel.push_back(subject.kernel(witnessed));
    if (subject.reference) reference.push_back(subject.reference(witnessed));
  }
  void append(const Batch& more) {
    kernel.insert(kernel.end(), more.kernel.begin(), more.kernel.end());
    reference.insert(reference.end(), more.reference.begin(), more.reference.end());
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

double Sampler::warm_up(const Subject& subject) const {
  Batch warm;
  const double end = instruments_.now_ms() + warm_up_ms;
  while (warm.kernel.empty() || instruments_.now_ms() < end) warm.take_pair(subject, display_seen_);
  return lower_quantile(samples_of(warm.kernel).own_us(), 2);
}

Measurement Sampler::measure(const Subject& subject, double budget_ms) {
  const double start = instruments_.now_ms();
  const double patience_end = start + retake_budgets * budget_ms;
  idle_clocks_mhz_.clear();
  alone_ = is_alone();
  // A quiet card is timed with nothing else going on.
  const bool witnessed = display_seen_;
  Batch all = sample_in_place(subject, witnessed, patience_end);
  std::vector<std::size_t> counts{all.kernel.size()};
  while (counts.size() < placements && instruments_.now_ms() < start + budget_ms) {
    if (subject.move_buffers) subject.move_buffers();
    const Batch batch = sample_in_place(subject, witnessed, patience_end);
    if (batch.disturbed) continue;
    all.append(batch);
    counts.push_back(batch.kernel.size());
  }
  Measurement measurement{samples_of(all.kernel), samples_of(all.reference), counts,
                          lower_quantile(idle_clocks_mhz_, 2), all.disturbed};
  if (measurement.kernel.stolen_us.empty()) measurement.unwitnessed_share = display_share_;
  return measurement;
}

Samples Sampler::repeat(const TakeLap& work, int count) const {
  std::vector<Lap> laps(count);
  for (Lap& lap : laps) lap = work(display_seen_);
  return samples_of(laps);
}

// Keeps a stretch of samples only where the card was ours both before and after it.
Sampler::Batch Sampler::sample_in_place(const Subject& subject, bool witnessed,
                                        double patience_end_ms) {
  Batch quiet;
  Batch shared{.disturbed = true};
  // Short timings are the noisy ones, and cheap to repeat. An odd count has a true middle.
  const auto is_enough = [&, end = instruments_.now_ms() + placement_ms](std::size_t pairs) {
    return pairs % 2 == 1 && pairs >= (instruments_.now_ms() >= end ? fewest_pairs : most_pairs);
  };
  while (!is_enough(quiet.kernel.size())) {
    if (instruments_.now_ms() >= patience_end_ms && shared.kernel.size() >= fewest_pairs)
      return shared;
    Batch stretch;
    const double probe_due = instruments_.now_ms() + between_probes_ms;
    do {
      stretch.take_pair(subject, witnessed);
    } while (instruments_.now_ms() < probe_due &&
             !is_enough(quiet.kernel.size() + stretch.kernel.size()));
    const bool alone_before = std::exchange(alone_, is_alone());
    (alone_before && alone_ ? quiet : shared).append(stretch);
  }
  return quiet;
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
