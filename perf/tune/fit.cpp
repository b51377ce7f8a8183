#include "fit.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "gate/machine.hpp"
#include "io/error.hpp"
#include "trials.hpp"

namespace kernelgate::tune {
namespace {

using kernels::Terms;
constexpr int terms = kernels::term::count;

struct Timed {
  const Trial* trial;
  Terms counts;
  double ns;
  double reference_ns;
};

using TimesByShape = std::map<std::string, std::vector<Timed>>;

TimesByShape measured_times(const model::Run& run, const kernels::HardwareInfo& card) {
  if (run.build.debug) throw io::Error("this is a debug build. Tune in a Release build.");
  if (run.device.name != card.name) {
    throw io::Error("the run is from " + run.device.name + ", but this card is " + card.name);
  }
  if (const std::string neighbour = gate::neighbour_in(run); !neighbour.empty()) {
    throw io::Error(neighbour + ". Close it, and tune again.");
  }
  TimesByShape times;
  for (const Trial& trial : trials()) {
    const std::string name = trial.case_name();
    const auto result = std::ranges::find(run.cases, name, &model::CaseResult::name);
    if (result == run.cases.end()) throw io::Error(name + " was not measured");
    if (result->status == model::Status::unsupported) continue;
    if (result->status != model::Status::ok) {
      throw io::Error(name + " is " + std::string(name_of(result->status)) + ": " +
                      result->message);
    }
    const gate::Observation seen = gate::observe(*result, run.machine);
    if (seen.disturbed || seen.reference.us == 0) {
      throw io::Error(name + " was not timed beside cuBLAS on a quiet card. Tune again.");
    }
    if (seen.kernel.may_hold_display() || seen.reference.may_hold_display()) continue;
    times[trial.shape_name()].push_back(
        {&trial, counts_of(*trial.candidate, trial.slices, trial.shape, card),
         1000 * seen.kernel.us, 1000 * seen.reference.us});
  }
  return times;
}

// The clock may wander from one plan to the next, and cuBLAS, timed beside each, shows by how much.
void cancel_clock_drift(std::vector<Timed>& of_one_shape) {
  const double usual = model::median_over(of_one_shape, &Timed::reference_ns);
  for (Timed& timed : of_one_shape) timed.ns *= usual / timed.reference_ns;
}

// The best trial on CUDA cores came within a fifth of what a launch, a multiply-add or a value must
// cost. That holds up a price which a candidate's own trials say nothing about.
Terms least_prices(const TimesByShape& times) {
  Terms least{};
  for (const int i :
       {kernels::term::call, kernels::term::multiply_add, kernels::term::value_moved}) {
    double best_rate = 0;
    for (const auto& [shape, of_one_shape] : times) {
      for (const Timed& timed : of_one_shape) {
        if (!uses_tensor_cores(timed.trial->candidate->method))
          best_rate = std::max(best_rate, timed.counts[i] / timed.ns);
      }
    }
    least[i] = 0.8 / best_rate;
  }
  return least;
}

// Least squares of the relative errors, by coordinate descent, with the overlap held as it is.
Terms improved(const Terms& start, const Terms& least, const std::vector<Timed>& times) {
  std::array<Terms, terms> products{};
  Terms sums{};
  for (const Timed& timed : times) {
    const Terms counts = kernels::exposed_counts(timed.counts, start);
    for (int i = 0; i < terms; ++i) {
      const double share = counts[i] / timed.ns;
      sums[i] += share;
      for (int j = 0; j < terms; ++j) products[i][j] += share * counts[j] / timed.ns;
    }
  }
  Terms prices = start;
  for (int step = 0; step < 100 * terms; ++step) {
    const int i = step % terms;
    if (sums[i] == 0) continue;
    const double missing =
        sums[i] - std::inner_product(prices.begin(), prices.end(), products[i].begin(), 0.0);
    // A price that the overlap hides could otherwise leap.
    const double most = least[i] > 0 ? 1.5 * start[i] : HUGE_VAL;
    prices[i] = std::clamp(prices[i] + missing / products[i][i], least[i], most);
  }
  return prices;
}

Terms fit_prices(const Terms& least, const std::vector<Timed>& times) {
  Terms prices = least;
  for (int round = 0; round < 50; ++round) prices = improved(prices, least, times);
  return prices;
}

bool chooses_well(const kernels::Tuning& tuning, const std::vector<Timed>& of_one_shape) {
  const auto predicted = [&](const Timed& timed) {
    const auto prices =
        std::ranges::find(tuning.prices, timed.trial->candidate->name, &kernels::Prices::candidate);
    return kernels::cost(timed.counts, prices->each);
  };
  return std::ranges::min(of_one_shape, {}, predicted).ns <=
         1.05 * std::ranges::min(of_one_shape, {}, &Timed::ns).ns;
}

// The default tile stays unless another is clearly faster, so that noise does not change the rung.
// A display may also have left no time that can be trusted.
std::string_view fastest_tile(const std::vector<Timed>& of_one_shape) {
  const std::string_view usual = kernels::Tuning{}.large_tile;
  std::string_view fastest = usual;
  double least_ns = HUGE_VAL;
  for (const Timed& timed : of_one_shape) {
    const kernels::Candidate& candidate = *timed.trial->candidate;
    if (candidate.method != kernels::Method::cuda_cores || timed.trial->slices > 1) continue;
    const double ns = (candidate.name == usual ? 0.98 : 1) * timed.ns;
    if (ns >= least_ns) continue;
    least_ns = ns;
    fastest = candidate.name;
  }
  return fastest;
}

}  // namespace

Fitted fit(const model::Run& run, const kernels::HardwareInfo& card) {
  TimesByShape times = measured_times(run, card);
  std::map<const kernels::Candidate*, std::vector<Timed>> by_candidate;
  for (auto& [shape, of_one_shape] : times) {
    cancel_clock_drift(of_one_shape);
    for (const Timed& timed : of_one_shape) by_candidate[timed.trial->candidate].push_back(timed);
  }
  if (card.capability < 80) throw io::Error("there is nothing to tune: the tiles need sm_80");
  const auto largest = times.find(trials().back().shape_name());
  Fitted fitted{
      {card.name, fastest_tile(largest == times.end() ? std::vector<Timed>{} : largest->second)}};
  const Terms least = least_prices(times);
  for (const auto& [candidate, own] : by_candidate) {
    fitted.tuning.prices.push_back(
        {candidate->name, fit_prices(uses_tensor_cores(candidate->method) ? Terms{} : least, own)});
  }
  for (const auto& [shape, of_one_shape] : times) {
    ++fitted.shapes;
    fitted.good_shapes += chooses_well(fitted.tuning, of_one_shape) ? 1 : 0;
  }
  return fitted;
}

}  // namespace kernelgate::tune
