#include "session/comparison.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "gate/policy.hpp"
#include "session/output.hpp"
#include "session/reports.hpp"
#include "session/session.hpp"
#include "session/suite.hpp"

namespace kernelgate::session {
namespace {

// At the usual tolerance, 30%: ten times the widest close call.
constexpr double unmistakable_tolerances = 10 * gate::policy::close_call;

std::set<std::string> names_in(const std::vector<supervise::ListedCase>& cases) {
  std::set<std::string> names;
  for (const auto& listed : cases) names.insert(listed.name);
  return names;
}

bool is_unmistakable(const gate::CaseVerdict& judged) {
  // A doubtful loss of one figure must not decide a case whose speed has plainly gained.
  const auto agrees = [&](const auto& figure) {
    return !figure.second.open ||
           figure.second.verdict == judged.figures.at(model::Figure::cold).verdict;
  };
  return is_change(judged.verdict) && std::ranges::all_of(judged.figures, agrees) &&
         judged.change && judged.expected && !judged.breaks_rule &&
         std::abs(*judged.change) >= unmistakable_tolerances * judged.expected->tolerance;
}

}  // namespace

gate::Judgement compare_builds(const Options& options, Confirm confirm,
                               const std::optional<EarlyRun>& early) {
  Options old_options = options;
  old_options.suite = options.against;
  old_options.filters.clear();  // the old build may lack what a filter names
  old_options.sweeps = true;
  Session fresh(options);
  Session old(old_options);
  fresh.include_rivals();
  Session::Names only;  // all, until some are settled
  auto names = names_in(fresh.cases());
  auto shared = names_in(old.cases());
  std::erase_if(shared, [&](const std::string& name) { return !names.contains(name); });
  if (shared.empty()) {
    throw io::Error("the two suites have no selected case in common", io::Exit::unrecorded);
  }
  const auto lock = lock_gpu(fresh.device());

  std::vector<model::Run> fresh_runs;
  std::vector<model::Run> old_runs;
  if (auto run = early ? early->standing_for(shared) : std::nullopt) {
    print_step("The old build, process 1, ran while the new one compiled");
    old_runs.push_back(std::move(*run));
  }
  const bool began_with_old = !old_runs.empty();
  const auto take_turn = [&](Session& session, std::vector<model::Run>& runs, const char* which) {
    print_step(fmt::format("The {} build, process {}", which, runs.size() + 1));
    runs.push_back(session.measure(&session == &fresh ? only : names));
  };
  const auto take_turns = [&] {
    // New, old, old, new, or the reverse: a card that warms up favours neither.
    const bool old_first = (fresh_runs.size() % 2 == 0) == began_with_old;
    if (old_first && old_runs.size() == fresh_runs.size()) take_turn(old, old_runs, "old");
    take_turn(fresh, fresh_runs, "new");
    if (!old_first) take_turn(old, old_runs, "old");
  };
  for (int turn = 0; turn < options.processes.value_or(default_turns); ++turn) {
    take_turns();
    if (has_wrong_case(fresh_runs.back())) break;
  }
  for (;;) {
    gate::Judgement judgement =
        gate::compare(fresh_runs, old_runs, fresh.filter(), options.tolerance);
    names = judgement.open_cases();
    for (const auto& judged : judgement.cases) {
      if (confirm == Confirm::small_changes && is_unmistakable(judged)) names.erase(judged.name);
    }
    // Only a disturbed machine is worth more than the usual number of turns.
    const bool spent = judgement.quiet_runs >= gate::policy::most_processes ||
                       (fresh.patience().exhausted() && judgement.has(gate::Verdict::inconclusive));
    if (names.empty() || spent || has_wrong_case(old_runs.back())) {
      keep_runs(options, fresh_runs);
      keep_runs(options, old_runs, "old-run");
      return names.empty() ? judgement
                           : gate::unconfirmed(judgement, "repeated measurements disagree");
    }
    const auto start = supervise::Clock::now();
    only = names;
    take_turns();
    fresh.patience().spend_since(start);
  }
}

}  // namespace kernelgate::session
