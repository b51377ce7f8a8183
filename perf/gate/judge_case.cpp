// One case's verdict: each quiet run votes, and the majority decides.
#include <fmt/format.h>

#include <cmath>

#include "gate/judge.hpp"
#include "gate/policy.hpp"

namespace kernelgate::gate {
namespace {

// What one run says of one case. Changes are in speed.
struct Vote {
  Verdict verdict;
  double change;  // the end of the kernel's own range that is nearer to no change
  double likely;
  double raw;
  std::string doubt;  // why a loss is `inconclusive`
};

Vote vote_of(const Estimate& time, const MachineRange& machine, double expected_us,
             double tolerance) {
  const auto change_at = [&](double factor, double us) { return expected_us * factor / us - 1; };
  const double least_us = time.us - time.resuming_us;
  const double change =
      std::clamp(0.0, change_at(machine.low, time.us), change_at(machine.high, least_us));
  const auto vote = [&](Verdict verdict, std::string doubt = "") {
    return Vote{verdict, change, change_at(machine.likely, time.us), change_at(1, time.us),
                std::move(doubt)};
  };
  const bool scatters = std::abs(change) <= time.error_us / time.us;
  if (change > tolerance && !scatters) return vote(Verdict::improved);
  if (change >= -tolerance) return vote(Verdict::pass);
  if (scatters) return vote(Verdict::inconclusive, "its samples scatter by more than that");
  if (change_at(machine.high, least_us - time.unseen_us) >= -tolerance) {
    return vote(Verdict::inconclusive,
                "a display could have taken that time, and how much it took was not measured");
  }
  return vote(machine.doubt.empty() ? Verdict::regression : Verdict::inconclusive, machine.doubt);
}

// What cards of one model differ by, where no reference follows and one card's runs cannot show it.
double between_cards(Bound bound, double us) {
  if (bound == Bound::memory) return policy::other_card_memory_share;
  // In the steps of a written tolerance, so that a report shows the limit that was applied.
  return std::min(std::floor(1000 * policy::other_card_us / us) / 1000, policy::other_card_share);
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
    if (is_majority(slower, all)) result.cause = moved + ", but " + undecided->doubt;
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

void decide(CaseVerdict& result, Verdict verdict, std::string cause, bool open = false) {
  result.verdict = verdict;
  result.cause = std::move(cause);
  result.open = open;
}

void judge_untimed(const CaseRuns& case_runs, CaseVerdict& result) {
  if (case_runs.wrong) {
    const std::string& message = case_runs.wrong->message;
    return decide(result, Verdict::wrong,
                  message.empty() ? "it gave a wrong result, crashed or hung" : message);
  }
  // It is not left open: measuring again would hide a kernel that hangs only now and then.
  if (case_runs.stalled) return decide(result, Verdict::inconclusive, case_runs.stalled->message);
  result.could_not_run = true;
  const std::string& message = case_runs.first->message;
  if (!result.expected) return decide(result, Verdict::unsupported, message);
  decide(result, Verdict::missing, "the baseline holds it, but it could not run: " + message);
}

void show_medians(const std::vector<Observation>& runs, const Device& device, CaseVerdict& result) {
  const double us = median_over(runs, [](auto& seen) { return seen.kernel.us; });
  const double reference_us = median_over(runs, [](auto& seen) { return seen.reference.us; });
  result.measured = figures_of(*runs.front().measured, device, us, reference_us);
  result.stolen_us = median_over(runs, [](auto& seen) { return seen.kernel.stolen_us; });
}

// Empty where the case can be held against its line.
std::string why_unrecorded(const Calibration& calibration, const CaseResult& measured,
                           const Expectation& line) {
  if (!calibration.mismatch.empty()) return calibration.mismatch;
  if (line.figure <= 0) return "the baseline does not hold it";
  if (work_in(measured, line.unit) > 0) return {};
  return fmt::format("the baseline holds {}, but the case is measured in {}", name_of(line.unit),
                     name_of(unit_of(measured)));
}

// The work that the case declares, over the recorded one.
double work_factor(const CaseResult& measured, const Expectation& line) {
  const double factor = line.work > 0 ? work_in(measured, line.unit) / line.work : 1;
  return std::abs(factor - 1) <= policy::rounding_error ? 1 : factor;
}

// Why the line does not describe what was measured; empty where it does.
std::string why_stale(const Expectation& line, double work, double expected_us) {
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

void judge_times(const Calibration& calibration, const CaseRuns& case_runs,
                 const std::vector<Observation>& quiet, CaseVerdict& result) {
  const CaseResult& measured = *case_runs.first;
  const Expectation line = calibration.line_of(case_runs);
  const double work = work_factor(measured, line);
  result.expected_us = convert(measured, line.unit, line.figure) / work;
  Expectation& shown = result.expected.emplace(line);
  if (calibration.on_other_card(line))
    shown.tolerance = std::max(line.tolerance, between_cards(measured.bound, result.expected_us));

  std::vector<Vote> votes;
  votes.reserve(quiet.size());
  for (const Observation& seen : quiet) {
    const MachineRange machine = calibration.range(seen, line);
    votes.push_back(vote_of(seen.kernel, machine, result.expected_us, shown.tolerance));
  }
  count_votes(votes, line, shown.tolerance, result);
  result.reference_moved =
      !calibration.is_paired(quiet.front(), line) || calibration.moved_for_good(case_runs);

  const std::string stale = why_stale(line, work, result.expected_us);
  if (stale.empty()) return;
  shown.percent_of_reference = round_to_four_digits(100 * line.reference_us / result.expected_us);
  // Only a reference that takes as long as before shows that the problem is the same.
  const bool same =
      work == 1 || (!line.reference.empty() && calibration.outliers_in(case_runs) == 0);
  if (!same || result.verdict != Verdict::regression)
    return decide(result, Verdict::unrecorded, stale);
  result.cause += "; " + stale;
}

}  // namespace

CaseVerdict judge_case(const Calibration& calibration, const CaseRuns& case_runs) {
  const CaseResult& measured = *case_runs.first;
  CaseVerdict result{.name = measured.name,
                     .source = measured.source,
                     .bound = measured.bound,
                     .reference = measured.reference,
                     .unchecked = measured.unchecked};
  const Expectation line = calibration.line_of(case_runs);
  if (line.figure > 0) result.expected = line;
  if (case_runs.wrong || case_runs.stalled || case_runs.observations.empty()) {
    judge_untimed(case_runs, result);
    return result;
  }

  std::vector<Observation> quiet = case_runs.observations;
  std::erase_if(quiet, [&](const Observation& seen) { return !calibration.is_quiet(seen); });
  const Device& device = calibration.estimates.runs.front().device;
  show_medians(quiet.empty() ? case_runs.observations : quiet, device, result);
  if (const std::string why = why_unrecorded(calibration, measured, line); !why.empty()) {
    decide(result, Verdict::unrecorded, why);
  } else if (!is_majority(quiet.size(), case_runs.observations.size())) {
    const std::string& cause = calibration.disturbance;
    decide(result, Verdict::inconclusive,
           cause.empty() ? "the machine was disturbed while it ran" : cause, /*open=*/true);
  } else {
    judge_times(calibration, case_runs, quiet, result);
  }
  return result;
}

}  // namespace kernelgate::gate
