#include "model/first_release.hpp"

#include <algorithm>

#include "model/statistics.hpp"

namespace kernelgate::model {
namespace {

bool is_levelled(const CaseResult& measured) {
  return measured.placement_samples.empty() && !measured.placement_us.empty();
}

}  // namespace

double levelled_away(const CaseResult& measured) {
  std::vector<double> times = measured.placement_us;
  if (!is_levelled(measured) || times.size() < 2) return 0;
  std::ranges::sort(times);
  const double most = 1.05 * times[(times.size() - 1) / 2];
  times.pop_back();
  const double as_measured = mean(times);
  for (double& us : times) us = std::min(us, most);
  return as_measured / mean(times) - 1;
}

bool marked_for_a_display(const CaseResult& measured, const Machine& machine) {
  return is_levelled(measured) && machine.stolen.value_or(0) > 0.1;
}

double recorded_work(const CaseResult& measured, const Expectation& line) {
  if (line.work > 0) return line.work;
  const double declared = work_in(measured, line.unit);
  if (line.reference.empty() || line.unit == Unit::us) return declared;
  const double implied = 1e5 * line.figure * line.reference_us / line.percent_of_reference;
  // A smaller difference is more likely a figure that was edited by hand.
  return std::max(implied / declared, declared / implied) >= 1.5 ? implied : declared;
}

}  // namespace kernelgate::model
