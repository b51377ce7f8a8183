#include "gate/judge.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "gate/notes.hpp"
#include "gate/policy.hpp"

namespace kernelgate::gate {
namespace {

// What one run says of one case. Changes are in speed.
struct Vote {
  Verdict verdict;
  double change;  // the end of the kernel's own range that is nearer to no change
  double likely;
  double raw;
  std::string missing;  // the evidence that an `inconclusive` lacks
};

Vote vote_of(const Estimate& time, const MachineRange& machine, double expected_us,
             double tolerance) {
  const double raw = expected_us / time.us;
  const double own_us = time.us - time.resuming_us;
  const double most = expected_us * machine.high / own_us - 1;
  // A gain must also show where nothing but the clock is allowed for.
  const double least = raw * std::min(machine.low, machine.clock) - 1;
  Vote vote{Verdict::pass, std::clamp(0.0, least, most), raw * machine.clock * machine.rest - 1,
            raw - 1, machine.missing};
  if (std::abs(vote.change) <= tolerance) return vote;

  if (std::abs(vote.change) <= time.error_us / time.us) {
    vote.missing = "its samples scatter by more than that";
  } else if (vote.change < 0 &&
             expected_us * machine.high / (own_us - time.unseen_us) - 1 >= -tolerance) {
    vote.missing = "a display could have taken that time, and how much it took was not measured";
  }
  if (vote.change < 0)
    vote.verdict = vote.missing.empty() ? Verdict::regression : Verdict::inconclusive;
  if (vote.change > 0 && vote.missing.empty()) vote.verdict = Verdict::improved;
  return vote;
}

bool leads(std::size_t votes, std::size_t all, std::size_t lead) { return 2 * votes >= all + lead; }

void count_votes(const std::vector<Vote>& votes, double own_tolerance, double tolerance,
                 CaseVerdict& result) {
  const auto count = [&](Verdict verdict) -> std::size_t {
    return std::ranges::count(votes, verdict, &Vote::verdict);
  };
  const double change = median_over(votes, &Vote::change);
  const double raw = median_over(votes, &Vote::raw);
  const std::size_t slower = count(Verdict::regression) + count(Verdict::inconclusive);
  const std::string moved = change_against(change) + " the baseline";
  if (is_majority(count(Verdict::regression), votes.size())) {
    result.verdict = Verdict::regression;
    result.cause = fmt::format("{} (tolerance {}){}", moved, percent_text(tolerance),
                               raw >= -tolerance ? ", which a faster machine hides" : "");
  } else if (!is_majority(votes.size() - slower, votes.size())) {
    result.verdict = Verdict::inconclusive;
    result.cause =
        is_majority(slower, votes.size())
            ? moved + ", but " +
                  std::ranges::find(votes, Verdict::inconclusive, &Vote::verdict)->missing
            : fmt::format("slower in {} of {} quiet runs", slower, votes.size());
  } else if (is_majority(count(Verdict::improved), votes.size())) {
    result.verdict = Verdict::improved;
    result.cause = moved;
  } else if (const double likely = median_over(votes, &Vote::likely);
             std::max(likely, raw) < -own_tolerance) {
    result.cause = change_against(likely) + " the baseline, which the machine could explain";
  } else if (slower > 0) {
    result.cause = fmt::format("slower in only {} of {} quiet runs", slower, votes.size());
  }
  result.change = change;
  result.raw_change = raw;
  result.close = std::abs(change) <= policy::close_call * tolerance;
  const bool plain = !result.close && result.verdict != Verdict::inconclusive;
  result.open = result.verdict != Verdict::pass &&
                !leads(count(result.verdict), votes.size(),
                       plain ? policy::confirming_lead : policy::close_call_lead);
}

// What cards of one model differ by, where no reference follows and one card's runs cannot show it.
double between_cards(Bound bound, double us) {
  if (bound == Bound::memory) return policy::other_card_memory;
  // In the steps of a written tolerance, so that a report shows the limit that was applied.
  return std::min(policy::other_card_short,
                  std::floor(1000 * policy::other_card_short_us / us) / 1000);
}

// The work that the case declares now, over that behind its line.
double work_factor(const CaseResult& measured, const Expectation& line) {
  if (line.work > 0) return work_in(measured, line.unit) / line.work;
  if (line.reference.empty()) return 1;
  // Any small difference is more likely a figure that was edited by hand.
  const double factor = convert(measured, line.unit, line.figure) * line.percent_of_reference /
                        (100 * line.reference_us);
  return line.unit != Unit::us && std::max(factor, 1 / factor) >= policy::other_work ? factor : 1;
}

void weigh(const Evidence& evidence, const std::vector<Observation>& quiet, const Expectation& line,
           CaseVerdict& result) {
  const CaseResult& measured = *quiet.front().measured;
  const double work = work_factor(measured, line);
  const double expected_us = convert(measured, line.unit, line.figure) / work;
  const double tolerance =
      std::max(line.tolerance,
               evidence.on_other_card(line) ? between_cards(measured.bound, expected_us) : 0);
  result.expected = line;
  result.expected->tolerance = tolerance;

  std::vector<Vote> votes;
  std::size_t outlying = 0;
  for (const Observation& seen : quiet) {
    Vote& vote = votes.emplace_back(
        vote_of(seen.kernel, evidence.range(seen, line), expected_us, tolerance));
    // Another version of the reference often comes with another compiler or driver.
    const bool renewed =
        !line.reference.empty() && !measured.reference.empty() &&
        !same_reference(evidence.estimates.runs[seen.run], measured, evidence.baseline, line);
    if (renewed && vote.verdict == Verdict::improved) vote.verdict = Verdict::pass;
    outlying += evidence.states[seen.run].outlying_references.count(measured.name);
  }
  count_votes(votes, line.tolerance, tolerance, result);
  if (std::abs(work - 1) <= policy::rounding_error) return;
  // Only a reference that takes as long as before shows that the problem is the same.
  const std::string declared =
      fmt::format("it declares {:.3g} times the work that was recorded", work);
  if (result.verdict == Verdict::regression && !line.reference.empty() &&
      !is_majority(outlying, quiet.size())) {
    result.cause += "; " + declared;
    return;
  }
  result.verdict = Verdict::unrecorded;
  result.cause = declared;
  result.open = false;
}

void apply_rule(const Evidence& evidence, const Rule& rule, const CaseHistory& faster,
                const CaseHistory& slower, CaseVerdict& result, Judgement& judgement) {
  std::vector<double> factors;
  std::size_t together = 0;
  for (const Observation& fast : faster.observations) {
    const auto slow = std::ranges::find(slower.observations, fast.run, &Observation::run);
    if (slow == slower.observations.end()) continue;
    ++together;
    if (evidence.is_quiet(fast) && evidence.is_quiet(*slow))
      factors.push_back(slow->kernel.us / (fast.kernel.us - fast.kernel.unseen_us));
  }
  if (together == 0 || faster.wrong || slower.wrong) return;
  if (!is_majority(factors.size(), together)) return judgement.disturbed_rules.push_back(rule);
  const double measured = median(factors);
  const bool holds = measured >= rule.factor;
  const auto broken = std::ranges::count_if(factors, [&](double f) { return f < rule.factor; });
  judgement.rules.push_back(
      {rule, measured, holds, !holds && !leads(broken, factors.size(), policy::confirming_lead)});
  if (holds) return;
  result.cause = fmt::format("{}it breaks a rule: {:.3g} times as fast as {}, but must be {:g}",
                             result.verdict == Verdict::regression ? result.cause + "; " : "",
                             measured, rule.slower, rule.factor);
  result.verdict = Verdict::regression;
  result.rule_partners.push_back(rule.slower);
}

}  // namespace

CaseVerdict judge_case(const Evidence& evidence, const CaseHistory& history) {
  const CaseResult& measured = *history.first;
  CaseVerdict result{.name = measured.name,
                     .source = measured.source,
                     .bound = measured.bound,
                     .reference = measured.reference};
  const auto decided = [&](Verdict verdict, std::string cause) {
    result.verdict = verdict;
    result.cause = std::move(cause);
    result.open = verdict == Verdict::inconclusive;
    return result;
  };
  const auto found = evidence.baseline.cases.find(measured.name);
  const bool recorded = evidence.mismatch.empty() && found != evidence.baseline.cases.end();
  if (recorded) result.expected = found->second;
  if (history.wrong) {
    const std::string& message = history.wrong->message;
    return decided(Verdict::wrong,
                   message.empty() ? "it gave a wrong result, crashed or hung" : message);
  }
  if (history.observations.empty()) {
    if (!recorded) return decided(Verdict::unsupported, measured.message);
    return decided(Verdict::missing,
                   "the baseline holds it, but it could not run: " + measured.message);
  }

  std::vector<Observation> quiet = history.observations;
  std::erase_if(quiet, [&](const Observation& seen) { return !evidence.is_quiet(seen); });
  const std::vector<Observation>& shown = quiet.empty() ? history.observations : quiet;
  result.measured =
      figures_of(measured, evidence.estimates.runs.front().device,
                 median_over(shown, [](const Observation& seen) { return seen.kernel.us; }),
                 median_over(shown, [](const Observation& seen) { return seen.reference.us; }));
  result.stolen_us =
      median_over(shown, [](const Observation& seen) { return seen.kernel.stolen_us; });
  if (!evidence.mismatch.empty()) return decided(Verdict::unrecorded, evidence.mismatch);
  if (!recorded) return decided(Verdict::unrecorded, "the baseline does not hold it");
  const Expectation& line = found->second;
  if (work_in(measured, line.unit) == 0) {
    return decided(Verdict::unrecorded,
                   fmt::format("the baseline holds {}, but the case is measured in {}",
                               name_of(line.unit), name_of(unit_of(measured))));
  }
  if (!is_majority(quiet.size(), history.observations.size())) {
    const std::string cause = evidence.disturbance();
    return decided(Verdict::inconclusive,
                   cause.empty() ? "the machine was disturbed while it ran" : cause);
  }
  weigh(evidence, quiet, line, result);
  return result;
}

Judgement judge(const std::vector<Run>& runs, const Baseline& baseline, const Filter& filter) {
  if (runs.empty()) throw io::Error("there is no run to judge");
  require_one_build(runs);
  const Estimates estimates(runs);
  const Evidence evidence(estimates, baseline);
  const auto speed_change = [&](Bound bound) {
    const std::optional<double> factor = evidence.shift(bound);
    return factor ? std::optional(1 / *factor - 1) : std::nullopt;
  };
  Judgement judgement{.device = runs.front().device,
                      .method = runs.front().method,
                      .runs = runs.size(),
                      .quiet_runs = evidence.quiet_runs(),
                      .disturbance = evidence.disturbance(),
                      .compute_change = speed_change(Bound::compute),
                      .memory_change = speed_change(Bound::memory)};
  std::unordered_map<std::string_view, const CaseHistory*> histories;
  std::unordered_map<std::string_view, std::size_t> positions;
  for (const CaseHistory& history : estimates.cases) {
    const std::string& name = history.first->name;
    histories[name] = &history;
    if (!filter.matches(name)) continue;
    positions[name] = judgement.cases.size();
    judgement.cases.push_back(judge_case(evidence, history));
  }
  for (const auto& [name, line] : baseline.cases) {
    if (!evidence.mismatch.empty() || histories.contains(name) || !filter.matches(name)) continue;
    judgement.cases.push_back({.name = name,
                               .verdict = Verdict::missing,
                               .cause = "the baseline holds it, but it was not measured",
                               .reference = line.reference,
                               .expected = line});
  }
  if (judgement.cases.empty()) refuse_nothing_matched(filter);

  std::set<std::tuple<std::string, std::string, double>> rules;
  for (const Run& run : runs) {
    for (const Rule& rule : run.rules) rules.emplace(rule.faster, rule.slower, rule.factor);
  }
  for (const auto& [faster, slower, factor] : rules) {
    if (runs.front().build.debug || !positions.contains(faster) || !histories.contains(slower))
      continue;
    apply_rule(evidence, {faster, slower, factor}, *histories.at(faster), *histories.at(slower),
               judgement.cases[positions.at(faster)], judgement);
  }
  if (std::ranges::all_of(judgement.cases,
                          [](const auto& c) { return c.verdict == Verdict::unsupported; })) {
    // A gate that could run nothing has passed nothing.
    for (CaseVerdict& result : judgement.cases) {
      result.verdict = Verdict::unrecorded;
      result.cause = "no selected case can run on this card: " + result.cause;
    }
  }
  add_notes(evidence, judgement);
  return judgement;
}

void refuse_nothing_matched(const Filter& filter) {
  if (filter.globs.empty()) throw io::Error("nothing matched: no case was measured");
  throw io::Error(fmt::format("nothing matched: no measured case matches `{}`",
                              fmt::join(filter.globs, "` or `")));
}

}  // namespace kernelgate::gate
