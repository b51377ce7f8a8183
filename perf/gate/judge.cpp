#include "gate/judge.hpp"

#include <fmt/format.h>

#include <cmath>
#include <unordered_map>

#include "gate/advice.hpp"
#include "gate/trial.hpp"
#include "model/statistics.hpp"

namespace kernelgate::gate {
namespace {

using EvidenceByName = std::unordered_map<std::string_view, const Evidence*>;

// From the quiet runs or, only to show something, from all where none was quiet.
Figures measured_figures(const Trial& trial, const Evidence& evidence) {
  std::vector<double> us;
  std::vector<double> reference_us;
  for (const bool any : {false, true}) {
    for (const Sighting& sighting : evidence.sightings) {
      if (!any && !trial.is_quiet(sighting)) continue;
      us.push_back(sighting.us);
      if (sighting.reference_us > 0) reference_us.push_back(sighting.reference_us);
    }
    if (!us.empty()) break;
  }
  return figures_of(*evidence.first, trial.runs().front().device, median(us),
                    reference_us.empty() ? std::nullopt : std::optional(median(reference_us)));
}

struct Finding {
  Verdict verdict;
  std::string cause;
};

Finding weigh(const Votes& votes, const Expectation& expected, bool reference_changed) {
  const std::string moved =
      fmt::format("{:.1f}% {} than the baseline", 100 * std::abs(votes.change),
                  votes.change < 0 ? "slower" : "faster");
  if (votes.carry(votes.convicting)) {
    const bool hidden = votes.raw_change >= -expected.tolerance;
    return {Verdict::regression,
            fmt::format("{} (tolerance {}){}", moved, percent_text(expected.tolerance),
                        hidden ? ", which a faster machine hides" : "")};
  }
  if (votes.carry(votes.slower)) {
    return {Verdict::inconclusive,
            moved + (reference_changed ? ", and under another reference the machine went unchecked"
                                       : ", but too few yardsticks agree to clear the machine")};
  }
  if (2 * votes.slower == votes.quiet) {
    return {Verdict::inconclusive,
            fmt::format("slower in {} of {} quiet runs", votes.slower, votes.quiet)};
  }
  if (votes.carry(votes.faster) && !reference_changed) return {Verdict::improved, moved};
  return {Verdict::pass, ""};
}

Finding examine(const Trial& trial, const Evidence& evidence, CaseVerdict& result) {
  if (evidence.wrong) {
    const std::string& message = evidence.wrong->message;
    return {Verdict::wrong, message.empty() ? "it gave a wrong result, crashed or hung" : message};
  }
  if (evidence.sightings.empty()) {
    if (!result.expected) return {Verdict::unsupported, evidence.first->message};
    return {Verdict::missing,
            "the baseline holds it, but it could not run: " + evidence.first->message};
  }
  result.measured = measured_figures(trial, evidence);
  if (!trial.mismatch().empty()) return {Verdict::unrecorded, trial.mismatch()};
  if (!result.expected) return {Verdict::unrecorded, "the baseline does not hold it"};
  const Expectation expected = *result.expected;
  if (!can_express(*evidence.first, expected.unit)) {
    return {Verdict::unrecorded,
            fmt::format("the baseline holds {}, but the case is measured in {}",
                        name_of(expected.unit), name_of(unit_of(*evidence.first)))};
  }
  if (std::string cause = trial.disturbance(); !cause.empty())
    return {Verdict::inconclusive, cause};
  const Votes votes = trial.vote(evidence, expected);
  if (2 * votes.quiet <= evidence.sightings.size()) {
    return {Verdict::inconclusive, "the machine was disturbed while it ran"};
  }
  result.change = votes.change;
  result.raw_change = votes.raw_change;
  const Sighting& any = evidence.sightings.front();
  const bool had_and_has_one = !expected.reference.empty() && any.reference_us > 0;
  return weigh(votes, expected, had_and_has_one && !trial.keeps_reference(any, expected));
}

CaseVerdict judge_case(const Trial& trial, const Evidence& evidence) {
  const CaseResult& measured = *evidence.first;
  CaseVerdict result{.name = measured.name,
                     .source = measured.source,
                     .bound = measured.bound,
                     .reference = measured.reference};
  const auto line = trial.baseline().cases.find(measured.name);
  if (trial.mismatch().empty() && line != trial.baseline().cases.end()) {
    result.expected = line->second;
    result.expected->tolerance = trial.tolerance(line->second, measured);
  }
  Finding finding = examine(trial, evidence, result);
  result.verdict = finding.verdict;
  result.cause = std::move(finding.cause);
  return result;
}

// The factor in each quiet run that measured both cases, and how many runs measured both.
std::pair<std::vector<double>, std::size_t> factors_of(const Trial& trial, const Evidence& faster,
                                                       const Evidence& slower) {
  std::vector<double> factors;
  std::size_t together = 0;
  for (const Sighting& fast : faster.sightings) {
    for (const Sighting& slow : slower.sightings) {
      if (fast.run != slow.run) continue;
      ++together;
      if (trial.is_quiet(fast) && trial.is_quiet(slow)) factors.push_back(slow.us / fast.us);
    }
  }
  return {factors, together};
}

void apply_rules(const Trial& trial, const EvidenceByName& evidence, Judgement& judgement) {
  if (trial.runs().front().build.debug) return;
  std::unordered_map<std::string_view, CaseVerdict*> results;
  for (CaseVerdict& result : judgement.cases) results[result.name] = &result;
  std::set<std::tuple<std::string, std::string, double>> rules;
  for (const Run& run : trial.runs()) {
    for (const Rule& rule : run.rules) rules.emplace(rule.faster, rule.slower, rule.factor);
  }
  for (const auto& [faster, slower, factor] : rules) {
    if (!results.contains(faster) || !evidence.contains(faster) || !evidence.contains(slower))
      continue;
    const Evidence& fast = *evidence.at(faster);
    const Evidence& slow = *evidence.at(slower);
    const auto [factors, together] = factors_of(trial, fast, slow);
    if (together == 0 || fast.wrong || slow.wrong) continue;
    if (!judgement.disturbance.empty() || 2 * factors.size() <= together) {
      ++judgement.disturbed_rules;
      continue;
    }
    const double measured = median(factors);
    judgement.rules.push_back({{faster, slower, factor}, measured, measured >= factor});
    if (measured >= factor) continue;
    CaseVerdict& result = *results.at(faster);
    result.cause = fmt::format("{}it breaks a rule: {:.3g} times as fast as {}, but must be {:g}",
                               result.verdict == Verdict::regression ? result.cause + "; " : "",
                               measured, slower, factor);
    result.verdict = Verdict::regression;
    result.rule_partners.push_back(slower);
  }
}

std::optional<double> speed_change(std::optional<double> time) {
  return time ? std::optional(1 / *time - 1) : std::nullopt;
}

}  // namespace

Judgement judge(const std::vector<Run>& runs, const Baseline& baseline, const Filter& filter) {
  if (runs.empty()) throw io::Error("there is no run to judge");
  require_one_build(runs);
  const Trial trial(runs, baseline);
  Judgement judgement{.device = runs.front().device,
                      .method = runs.front().method,
                      .runs = runs.size(),
                      .quiet_runs = trial.quiet_runs(),
                      .disturbance = trial.disturbance(),
                      .compute_change = speed_change(trial.shift(Bound::compute)),
                      .memory_change = speed_change(trial.shift(Bound::memory))};
  const std::vector<Evidence> all = gather(runs);
  EvidenceByName by_name;
  for (const Evidence& evidence : all) {
    by_name[evidence.first->name] = &evidence;
    if (filter.matches(evidence.first->name))
      judgement.cases.push_back(judge_case(trial, evidence));
  }
  for (const auto& [name, expected] : baseline.cases) {
    if (!trial.mismatch().empty() || by_name.contains(name) || !filter.matches(name)) continue;
    judgement.cases.push_back({.name = name,
                               .verdict = Verdict::missing,
                               .cause = "the baseline holds it, but it was not measured",
                               .reference = expected.reference,
                               .expected = expected});
  }
  if (judgement.cases.empty()) refuse_nothing_matched(filter);
  apply_rules(trial, by_name, judgement);
  advise(trial, judgement);
  return judgement;
}

}  // namespace kernelgate::gate
