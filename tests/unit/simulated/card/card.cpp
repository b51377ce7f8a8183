#include "card.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "gate/estimate.hpp"
#include "model/statistics.hpp"

namespace kernelgate::simulated {
namespace {

constexpr double nominal_mhz = 2700;
// Of a launch, which the SM clock does not move.
constexpr double overhead_us = 2;
constexpr double usual_gap_us = 1.5;
constexpr int longest_loop = 64;

void append(std::vector<double>& all, const std::vector<double>& more) {
  all.insert(all.end(), more.begin(), more.end());
}

}  // namespace

double warm_us(const Work& work) { return work.us - overhead_us; }

const std::vector<Kernel>& kernels() {
  static const std::vector<Kernel> all{
      {"tiny", {5, 0.02, 0.2}, {7, 0.02, 0.2}},
      {"small", {12, 0.05, 0.3}, {11, 0.05, 0.3}},
      {"tiled/256", {41, 0.03}, {11, 0.05, 0.3}},
      {"pipelined/512", {60, 0.05}, {55, 0.05}},
      {"tiled/512", {300, 0.02}, {55, 0.05}},
      {"saxpy", {700, 1, 0.3}, {720, 1, 0.3}},
      {"unpaired", {900, 0.02}, {}},
      {"tensor/2048", {1700, 0.05, 1, 0.85}, {2200, 0.02}},
      {"copy", {7000, 1, 0.3}, {}},
      {"tiled/2048", {19'000, 0.01}, {2200, 0.02}},
      {"naive/1536", {50'000, 0, 0.6}, {950, 0.03}},
  };
  return all;
}

Card::Card(std::uint32_t seed) : dice_(seed) {
  for (double& phase : phases_) phase = 2 * std::numbers::pi * uniform();
}

// The standard's distributions differ between libraries, and a seed must mean the same everywhere.
double Card::uniform() { return static_cast<double>(dice_()) / 4294967296.0; }
double Card::normal() { return 2 * (uniform() + uniform() + uniform() - 1.5); }

void Card::idle() {
  now_us_ += 1e6 * (60 + 3600 * uniform());
  next_frame_us_ = now_us_ + 1e4 * uniform();
  load_ = 0;
}

double Card::clock_mhz() const {
  constexpr std::array periods_s{4.0, 31.0, 170.0};
  double wander = 0.5;
  for (std::size_t i = 0; i < periods_s.size(); ++i) {
    wander += 0.22 * std::sin(phases_[i] + 2e-6 * std::numbers::pi * now_us_ / periods_s[i]);
  }
  const double mhz = std::lerp(habits.lowest_mhz, habits.highest_mhz, std::clamp(wander, 0.0, 1.0));
  return 15 * std::round(mhz * habits.speed * (1 - habits.sag * load_) / 15);
}

double Card::advance(double us, double load) {
  const double start = now_us_;
  double stolen = 0;
  now_us_ += us;
  while (habits.display_hz > 0 && next_frame_us_ < now_us_) {
    const double frame_us = habits.frame_us * (0.8 + 0.4 * uniform());
    stolen += frame_us;
    now_us_ += frame_us;
    next_frame_us_ = std::max(next_frame_us_, start) + 1e6 / habits.display_hz;
  }
  load_ = std::lerp(load_, load, 1 - std::exp(-us / 1e5));
  return stolen;
}

worker::Lap Card::lap(const Work& work, double offset_us, bool witnessed) {
  advance(220 + 20 * uniform(), 0.3);  // the hold and the L2 flush
  const double start = now_us_;
  double cycles = 0;
  double own = 0;
  double stolen = 0;
  // In pieces, since the clock moves during a long launch.
  const int pieces = 1 + static_cast<int>(work.us / 1e4);
  const double piece_us = (work.us - overhead_us) * (1 + 0.002 * normal()) / pieces;
  for (int piece = 0; piece < pieces; ++piece) {
    const double card_mhz = clock_mhz();
    const double us = piece_us * std::lerp(nominal_mhz / card_mhz, 1, work.dram_share);
    const double taken = advance(us, work.load);
    cycles += card_mhz * (us * work.clock_share + taken);
    own += us;
    stolen += taken;
  }
  // Getting going again costs a little that no witness sees.
  now_us_ += 0.05 * stolen + overhead_us + offset_us + 0.15 * normal();
  const auto ticks = [&](double us) { return std::floor(us / habits.step_us); };
  const double us = std::round(1e3 * habits.step_us * (ticks(now_us_) - ticks(start))) / 1e3;
  worker::Lap lap{us, cycles / (own + stolen) * (1 + 0.001 * normal())};
  const double frames = stolen > 0 ? std::max(std::round(stolen / habits.frame_us), 1.0) : 0;
  const double seen = std::min(stolen + frames * (habits.witness_late_us + 5 * normal()), us - 1);
  if (witnessed) lap.stolen = {seen, seen / std::max(frames, 1.0)};
  if (witnessed && habits.witness_waits) lap.stolen = {us - 1, us - 1};
  return lap;
}

void Card::add_loop(const Kernel& kernel, worker::Subject& subject, std::vector<double>& gap_us) {
  const double us = warm_us(kernel.work) * (kernel.name == slowed_when_warm ? 1.05 : 1);
  const double each_us = us * (1 + 0.002 * normal()) - usual_gap_us + gap_us_;
  const auto time_loop = [this, &kernel, &gap_us, each_us](int in_a_row, bool witnessed) {
    Work loop = kernel.work;
    loop.us = overhead_us + in_a_row * each_us;
    const worker::Lap timed = lap(loop, 0, witnessed);
    if (each_us < 40)
      gap_us.push_back(lap({overhead_us + longest_loop * gap_us_}, 0, false).us / longest_loop);
    return std::optional(timed);
  };
  subject.loop = worker::Loop{.time = time_loop, .longest = longest_loop};
}

worker::Probe Card::probe(double milliseconds) {
  // The probe ends by the clock on the wall.
  const double start = now_us_;
  worker::Probe seen{.clock_mhz = clock_mhz()};
  while (now_us_ < start + 1e3 * milliseconds) {
    const double gap = advance(1000, 0);
    seen.stolen += gap;
    seen.longest_gap_us = std::max(seen.longest_gap_us, gap);
  }
  seen.stolen /= now_us_ - start;
  return seen;
}

model::CaseResult Card::time_case(const Kernel& kernel, worker::Sampler& sampler) {
  Work work = kernel.work;
  work.us *= kernel.name == slowed ? 1.05 : 1;
  // Each process has a little offset of its own, and each placement too.
  const double offset_us = 0.08 * normal() + 0.002 * work.us * normal();
  double placed_us = 0;
  worker::Subject subject{
      .kernel = [&](bool witnessed) { return lap(work, offset_us + placed_us, witnessed); },
      .move_buffers =
          [&] {
            advance(2000 + work.us + kernel.reference.us, work.load / 2);
            placed_us = 0.003 * work.us * normal();
          }};
  const double reference_offset_us = 0.08 * normal() + 0.002 * kernel.reference.us * normal();
  if (kernel.reference.us > 0) {
    subject.reference = [&](bool witnessed) {
      return lap(kernel.reference, reference_offset_us, witnessed);
    };
  }
  std::vector<double> gap_us;
  if (loops) add_loop(kernel, subject, gap_us);
  subject.move_buffers();
  static_cast<void>(sampler.warm_up(subject));
  const worker::Measurement m = sampler.measure(subject, 300);
  const bool memory = kernel.work.dram_share >= 0.5;
  model::CaseResult result{
      .name = kernel.name,
      .bound = memory ? model::Bound::memory : model::Bound::compute,
      .reference = subject.reference ? "blas" : "",
      .kernel_us = m.kernel.us,
      .reference_us = m.reference.us,
      .kernel_conditions = {m.kernel.stolen_us, m.kernel.clock_mhz},
      .reference_conditions = {m.reference.stolen_us, m.reference.clock_mhz},
      .placement_samples = {m.placement_samples.begin(), m.placement_samples.end()},
      .dram_share = 0.85 * kernel.work.dram_share,
      .idle_clock_mhz = m.idle_clock_mhz,
      .stolen = m.unwitnessed_share,
      .disturbed = m.disturbed};
  (memory ? result.bytes : result.flops) = 1e6 * std::max(kernel.reference.us, 1.0);
  result.warm_us = m.warm.us;
  result.warm_conditions = {m.warm.stolen_us, m.warm.clock_mhz};
  result.warm_placement_samples = {m.warm_placement_samples.begin(),
                                   m.warm_placement_samples.end()};
  result.gap_us = gap_us;
  result.gaps = 1;
  gate::subtract_stolen_time(result);
  return result;
}

void Card::time_controls(worker::Sampler& sampler, model::Run& run,
                         std::vector<worker::Probe>& probes) {
  constexpr std::array<Work, 4> works{
      {{107, 0, 0.6}, {2085, 0, 0.6}, {395, 1, 0.3}, {6300, 1, 0.3}}};
  probes.push_back(sampler.probe(20));
  for (std::size_t i = 0; i < works.size(); ++i) {
    const worker::Samples samples = sampler.repeat(
        [&](bool witnessed) { return lap(works[i], 0, witnessed); }, i % 2 == 0 ? 5 : 3);
    model::Control round{.us = samples.us, .conditions = {samples.stolen_us, samples.clock_mhz}};
    gate::subtract_stolen_time(round, probes.back().clock_mhz);
    model::Control& control = run.controls[i];
    append(control.us, round.us);
    append(control.conditions.stolen_us, round.conditions.stolen_us);
    append(control.conditions.clock_mhz, round.conditions.clock_mhz);
    if (!control.conditions.stolen_us.empty())
      control.conditions.stolen_us.resize(control.us.size());
  }
}

model::Run Card::measure(const std::optional<std::set<std::string>>& only) {
  using model::Bound;
  model::Run run{.method = "simulated-1",
                 .device = {.name = "Simulated card"},
                 .controls = {{"compute/short", Bound::compute},
                              {"compute/long", Bound::compute},
                              {"memory/short", Bound::memory},
                              {"memory/long", Bound::memory}}};
  advance(4e5, 0);  // the process starts
  if (loops) gap_us_ = usual_gap_us + (uniform() < 0.5 ? -0.1 : 0.1);
  worker::Sampler sampler({[&] { return now_us_ / 1e3; }, [&](double ms) { return probe(ms); }});
  sampler.settle_clock([&](bool) { return lap({2600, 0.6, 0.5}, 0, false); });
  std::vector<worker::Probe> probes;
  double next_round_us = 0;
  for (const Kernel& kernel : kernels()) {
    if (only && !only->contains(kernel.name)) continue;
    if (now_us_ >= next_round_us) {
      time_controls(sampler, run, probes);
      next_round_us = now_us_ + 1e6;
    }
    run.cases.push_back(time_case(kernel, sampler));
  }
  for (int last = 0; last < 2; ++last) time_controls(sampler, run, probes);
  run.machine = {model::median_over(probes, &worker::Probe::stolen),
                 std::ranges::max(probes, {}, &worker::Probe::longest_gap_us).longest_gap_us,
                 model::median_over(probes, &worker::Probe::clock_mhz)};
  return run;
}

}  // namespace kernelgate::simulated
