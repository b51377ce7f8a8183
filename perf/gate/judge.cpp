#include "gate/judge.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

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
  const double change = std::clamp(0.0, raw * machine.low - 1, most);
  Vote vote{Verdict::pass, change, raw * machine.likely - 1, raw - 1, machine.missing};
  if (std::abs(vote.change) <= tolerance) return vote;

  const bool scatters = std::abs(vote.change) <= time.error_us / time.us;
  if (scatters) {
    vote.missing = "its samples scatter by more than that";
  } else if (vote.change < 0 &&
             expected_us * machine.high / (own_us - time.unseen_us) - 1 >= -tolerance) {
    vote.missing = "a display could have taken that time, and how much it took was not measured";
  }
  if (vote.change < 0)
    vote.verdict = vote.missing.empty() ? Verdict::regression : Verdict::inconclusive;
  // Taken for the machine's, a large gain would go unrecorded, and so would its loss.
  const bool past_any_machine = !scatters && vote.change > tolerance + policy::unexplained_shift;
  if (vote.change > 0 && (vote.missing.empty() || past_any_machine))
    vote.verdict = Verdict::improved;
  return vote;
}

bool leads(std::size_t votes, std::size_t all, std::size_t lead) { return 2 * votes >= all + lead; }

// What cards of one model differ by, where no reference follows and one card's runs cannot show it.
double between_cards(Bound bound, double us) {
  if (bound == Bound::memory) return policy::other_card_memory;
  // In the steps of a written tolerance, so that a report shows the limit that was applied.
  const double share = std::floor(1000 * policy::other_card_short_us / us) / 1000;
  return std::min(share, policy::other_card_short);
}

void count_votes(const std::vector<Vote>& votes, const Expectation& line, double tolerance,
                 CaseVerdict& result) {
  const auto count = [&](Verdict v) { return std::ranges::count(votes, v, &Vote::verdict); };
  const std::size_t all = votes.size();
  const std::size_t slower = count(Verdict::regression) + count(Verdict::inconclusive);
  const double change = result.change.emplace(median_over(votes, &Vote::change));
  const double raw = result.raw_change.emplace(median_over(votes, &Vote::raw));
  const double likely = median_over(votes, &Vote::likely);
  const std::string moved = change_against(change) + " the baseline";
  if (slower > 0) result.cause = fmt::format("slower in {} of {} quiet runs", slower, all);
  if (is_majority(count(Verdict::regression), all)) {
    result.verdict = Verdict::regression;
    result.cause = fmt::format("{} (tolerance {})", moved, percent_text(tolerance));
    if (raw >= -tolerance) result.cause += ", which a faster machine hides";
  } else if (!is_majority(all - slower, all)) {
    result.verdict = Verdict::inconclusive;
    const auto undecided = std::ranges::find(votes, Verdict::inconclusive, &Vote::verdict);
    if (is_majority(slower, all)) result.cause = moved + ", but " + undecided->missing;
  } else if (is_majority(count(Verdict::improved), all)) {
    result.verdict = Verdict::improved;
    result.cause = moved;
  } else if (std::max(likely, raw) < -line.tolerance) {
    result.cause = change_against(likely) + " the baseline, which the machine could explain";
  }
  result.close = std::abs(change) <= policy::close_call * tolerance;
  const bool plain = !result.close && result.verdict != Verdict::inconclusive;
  const std::size_t lead = plain ? policy::confirming_lead : policy::close_call_lead;
  result.open = result.verdict != Verdict::pass && !leads(count(result.verdict), all, lead);
}

void leave_undecided(const Rule& rule, std::string_view why, CaseVerdict& result) {
  if (!result.measured || result.verdict > Verdict::pass) return;
  result.verdict = Verdict::inconclusive;
  result.cause = fmt::format("it must beat {}, which went unchecked since {}", rule.slower, why);
}

// Why the line does not describe what was measured; empty where it does. `work` is the declared
// over the recorded.
std::string stale_line(const Expectation& line, double work, double expected_us) {
  if (work != 1) {
    return fmt::format("it declares {:.3g} times the work behind the figures of its line", work);
  }
  const double percent = 100 * line.reference_us / expected_us;
  if (std::abs(line.percent_of_reference - percent) <= policy::rounding_error * percent) return "";
  return fmt::format(
      "the figures of its line disagree: percent_of_{} is {}, but {} and reference_us give {}",
      line.reference, four_digits(line.percent_of_reference), name_of(line.unit),
      four_digits(percent));
}

void apply_rule(const Evidence& evidence, const Rule& rule, const CaseHistory& faster,
                const CaseHistory& slower, CaseVerdict& result, Judgement& judgement) {
  std::vector<double> factors;
  std::size_t together = 0;
  for (const Observation& fast : faster.observations) {
    const auto slow = std::ranges::find(slower.observations, fast.run, &Observation::run);
    if (slow == slower.observations.end()) continue;
    ++together;
    // Where a display's time alone could decide the rule, the run says nothing.
    const double factor = slow->kernel.us / fast.kernel.us;
    const double most = slow->kernel.us / (fast.kernel.us - fast.kernel.unseen_us);
    const bool clear = factor >= rule.factor || most < rule.factor;
    if (clear && evidence.is_quiet(fast) && evidence.is_quiet(*slow)) factors.push_back(factor);
  }
  if (together == 0 || faster.wrong) return;
  if (!is_majority(factors.size(), together)) {
    judgement.disturbed_rules.push_back(rule);
    return leave_undecided(rule, "the machine was disturbed", result);
  }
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
  result.breaks_rule = true;
}

}  // namespace

CaseVerdict judge_case(const Evidence& evidence, const CaseHistory& history) {
  const CaseResult& measured = *history.first;
  CaseVerdict result{measured.name,   Verdict::pass,  "",
                     measured.source, measured.bound, measured.reference};
  const auto decided = [&](Verdict verdict, std::string cause) {
    result.verdict = verdict;
    result.cause = std::move(cause);
    result.open = verdict == Verdict::inconclusive;
    return result;
  };
  const Expectation line = evidence.line_of(history);
  const bool recorded = line.figure > 0;
  if (recorded) result.expected = line;
  result.unchecked = measured.unchecked;
  if (history.wrong) {
    const std::string& message = history.wrong->message;
    return decided(Verdict::wrong,
                   message.empty() ? "it gave a wrong result, crashed or hung" : message);
  }
  if (history.stalled) {
    // Measuring again would hide a kernel that hangs only now and then.
    std::tie(result.verdict, result.cause) =
        std::pair(Verdict::inconclusive, history.stalled->message);
    return result;
  }
  if (history.observations.empty()) {
    result.could_not_run = true;
    if (!recorded) return decided(Verdict::unsupported, measured.message);
    return decided(Verdict::missing,
                   "the baseline holds it, but it could not run: " + measured.message);
  }

  std::vector<Observation> quiet = history.observations;
  std::erase_if(quiet, [&](const Observation& seen) { return !evidence.is_quiet(seen); });
  const std::vector<Observation>& shown = quiet.empty() ? history.observations : quiet;
  const double us = median_over(shown, [](auto& seen) { return seen.kernel.us; });
  const double reference_us = median_over(shown, [](auto& seen) { return seen.reference.us; });
  result.measured = figures_of(measured, evidence.estimates.runs.front().device, us, reference_us);
  result.stolen_us = median_over(shown, [](auto& seen) { return seen.kernel.stolen_us; });
  if (!evidence.mismatch.empty()) return decided(Verdict::unrecorded, evidence.mismatch);
  if (!recorded) return decided(Verdict::unrecorded, "the baseline does not hold it");
  if (work_in(measured, line.unit) == 0) {
    return decided(Verdict::unrecorded,
                   fmt::format("the baseline holds {}, but the case is measured in {}",
                               name_of(line.unit), name_of(unit_of(measured))));
  }
  if (!is_majority(quiet.size(), history.observations.size())) {
    const std::string& cause = evidence.disturbance;
    return decided(Verdict::inconclusive,
                   cause.empty() ? "the machine was disturbed while it ran" : cause);
  }

  double work = line.work > 0 ? work_in(measured, line.unit) / line.work : 1;
  if (std::abs(work - 1) <= policy::rounding_error) work = 1;
  result.expected_us = convert(measured, line.unit, line.figure) / work;
  const double room =
      evidence.on_other_card(line) ? between_cards(measured.bound, result.expected_us) : 0;
  const double tolerance = result.expected.emplace(line).tolerance = std::max(line.tolerance, room);
  std::vector<Vote> votes;
  votes.reserve(quiet.size());
  for (const Observation& seen : quiet) {
    votes.push_back(
        vote_of(seen.kernel, evidence.range(seen, line), result.expected_us, tolerance));
  }
  count_votes(votes, line, tolerance, result);
  const std::string stale = stale_line(line, work, result.expected_us);
  if (stale.empty()) return result;
  result.expected->percent_of_reference =
      round_to_four_digits(100 * line.reference_us / result.expected_us);
  // Only a reference that takes as long as before shows that the problem is the same.
  const bool same = work == 1 || (!line.reference.empty() && evidence.outliers_in(history) == 0);
  if (!same || result.verdict != Verdict::regression) return decided(Verdict::unrecorded, stale);
  result.cause += "; " + stale;
  return result;
}

Judgement judge(const std::vector<Run>& runs, const Baseline& baseline, const Filter& filter) {
  if (runs.empty()) throw io::Error("there is no run to judge");
  require_one_build(runs);
  const Estimates estimates(runs);
  const Evidence evidence(estimates, baseline);
  const auto speed_change = [&](Bound bound) {
    std::vector<double> changes;
    for (const MachineState& state : evidence.states) {
      const std::optional<double> factor = state.factor(bound);
      if (state.disturbance.empty() && factor) changes.push_back(1 / *factor - 1);
    }
    return changes.empty() ? std::nullopt : std::optional(median(changes));
  };
  Judgement judgement{{},
                      runs.front().device,
                      runs.front().method,
                      runs.size(),
                      evidence.quiet_runs,
                      evidence.disturbance,
                      speed_change(Bound::compute),
                      speed_change(Bound::memory)};
  judgement.comparable = evidence.mismatch.empty();
  judgement.has_baseline = !baseline.cases.empty();
  std::map<std::string_view, std::pair<const CaseHistory*, std::size_t>> found;
  for (const CaseHistory& history : estimates.cases) {
    if (history.control) continue;
    found[history.first->name] = {&history, judgement.cases.size()};
    if (filter.matches(history.first->name))
      judgement.cases.push_back(judge_case(evidence, history));
  }
  for (const auto& [name, line] : baseline.cases) {
    if (!evidence.mismatch.empty() || found.contains(name) || !filter.matches(name)) continue;
    const char* cause = "the baseline holds it, but it was not measured";
    judgement.cases.push_back({name, Verdict::missing, cause, "", {}, line.reference, {}, line});
  }
  if (judgement.cases.empty()) refuse_nothing_matched(filter);

  std::set<std::tuple<std::string, std::string, double>> rules;
  for (const Run& run : runs) {
    for (const Rule& rule : run.rules) rules.emplace(rule.faster, rule.slower, rule.factor);
  }
  for (const auto& [faster, slower, factor] : rules) {
    if (runs.front().build.debug || !filter.matches(faster)) continue;
    if (!found.contains(faster)) continue;
    const Rule rule{faster, slower, factor};
    const auto& [history, position] = found.at(faster);
    CaseVerdict& result = judgement.cases[position];
    if (!found.contains(slower)) {
      leave_undecided(rule, "that case was not measured", result);
    } else if (const CaseHistory& rival = *found.at(slower).first;
               rival.wrong || rival.stalled ||
               (rival.observations.empty() && baseline.cases.contains(slower))) {
      if (!filter.matches(slower))
        leave_undecided(rule, "that case failed or could not run", result);
    } else {
      apply_rule(evidence, rule, *history, rival, result, judgement);
    }
  }
  // A gate that could run nothing has passed nothing.
  if (judgement.verdict() == Verdict::unsupported) {
    for (CaseVerdict& result : judgement.cases) {
      result.verdict = Verdict::unrecorded;
      result.cause = "no selected case can run on this card: " + result.cause;
    }
  }
  add_remarks(evidence, judgement);
  return judgement;
}

void refuse_nothing_matched(const Filter& filter) {
  if (filter.globs.empty()) throw io::Error("nothing matched: no case was measured");
  throw io::Error(fmt::format("nothing matched: no measured case matches `{}`",
                              fmt::join(filter.globs, "` or `")));
}

}  // namespace kernelgate::gate
