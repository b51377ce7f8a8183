#include "gate/tuning.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace kernelgate::gate {

std::string differing_settings(const Estimates& estimates, const std::string& name) {
  const CaseRuns* case_runs = estimates.find(name);
  if (case_runs == nullptr) return "";
  std::map<std::string, std::vector<double>> times;
  for (const Observation& seen : case_runs->observations) {
    if (!seen.measured->tuning.empty()) times[seen.measured->tuning].push_back(seen.kernel.us);
  }
  if (times.size() < 2) return "";
  std::vector<std::string> settings;
  settings.reserve(times.size());
  for (const auto& [setting, us] : times) {
    settings.push_back(fmt::format("`{}` took {} in {} run{}", setting, time_text(median(us)),
                                   us.size(), us.size() == 1 ? "" : "s"));
  }
  return fmt::to_string(fmt::join(settings, "; "));
}

// The settings come last, since a report cuts a long line short.
std::string tuning_warning(const std::string& name, const std::string& settings,
                           const std::string& effect) {
  return fmt::format(
      "the autotuner chose different settings for {} in different processes{}{}. Pin one config, "
      "or use Triton's `cache_results=True`. {}",
      name, effect.empty() ? "" : ", which is why ", effect, settings);
}

}  // namespace kernelgate::gate
