// `check`: measures or reads runs, judges them and reports.
#include <fmt/format.h>
#include <algorithm>
#include <memory>
#include <utility>

#include "cli/command_line.hpp"
#include "report/text.hpp"
#include "session/diagnosis.hpp"
#include "session/output.hpp"
#include "session/proposal.hpp"
#include "session/reports.hpp"
#include "session/resources.hpp"
#include "session/suite.hpp"

namespace kernelgate::cli {
namespace {

model::BaselineFile baseline_to_check(const Options& options, const std::filesystem::path& folder,
                                      const model::Device& device) {
  // A mistyped --baseline is a bad argument, not a card that nobody has recorded.
  if (!options.baseline.empty()) return model::read_baseline(options.baseline);
  return find_baseline(options, folder, device);
}

report::Context check_context(const Options& options, const model::BaselineFile& baseline) {
  return {.repeat = command_words(options, "check"),
          .accept = command_words(options, "record"),
          .selection = selection_words(options),
          .baseline = baseline.path.string(),
          .report_only = options.report_only,
          .knows_suite = options.runs.empty() && options.exec.empty()};
}

gate::LiveMachine live_machine(Session& session) {
  // Waiting and repeating disturbed work share one budget, in which the repeat's own waits count
  // once.
  const auto repeating = std::make_shared<std::optional<supervise::Clock::time_point>>();
  const auto measure = [&session, repeating](const Session::Names& only) {
    if (only)
      print_step(fmt::format("Measuring {} again in a fresh process",
                             report::counted(only->size(), "case")));
    const supervise::Patience before = session.patience();
    model::Run run = session.measure(only);
    if (const auto start = std::exchange(*repeating, std::nullopt)) {
      session.patience() = before;
      session.patience().spend_since(*start);
    }
    return run;
  };
  const auto wait = [&session, repeating] {
    if (session.patience().exhausted()) return false;
    print_progress(fmt::format("The machine was disturbed: trying again for up to {:.0f} s",
                               session.patience().left().count()));
    *repeating = supervise::Clock::now();
    session.patience().pause();
    return true;
  };
  return {measure, wait};
}

std::map<std::string, std::string> resource_remarks(const Options& options,
                                                    const std::filesystem::path& folder,
                                                    const gate::Judgement& judgement) {
  std::map<std::string, std::string> remarks;
  const auto moved = [](const gate::CaseVerdict& judged) { return is_change(judged.verdict); };
  if (std::ranges::none_of(judgement.cases, moved) || !options.exec.empty()) return remarks;
  if (!update_resources(options.suite)) return remarks;
  const auto changes = resource_changes(ptxas_folder(options.suite), folder, judgement.device.arch);
  for (const auto& judged : judgement.cases) {
    const auto change = changes.find(std::filesystem::path(judged.source).filename().string());
    if (moved(judged) && change != changes.end()) remarks[judged.name] = change->second;
  }
  return remarks;
}

io::Exit check_stored(const Options& options) {
  const auto runs = stored_runs(options);
  const auto baseline = baseline_to_check(options, baselines_folder(options), runs.front().device);
  protect_input(options, baseline.path);
  const model::Filter filter = stored_filter(options, runs, baseline.baseline);
  gate::Judgement judgement = gate::judge(runs, baseline.baseline, filter);
  propose_baseline(options, judgement, baseline, runs, filter, nullptr);
  publish(options, judgement, check_context(options, baseline));
  return judgement.exit_code();
}

io::Exit check_live(Options options) {
  constexpr int likely_processes = 3;  // the first, one to confirm a loss, and one to trace it
  supervise::Spares spares;
  expect_interpreters(options, spares, likely_processes);
  Session session(options);
  const auto folder = baselines_folder(options, session.listing());
  const auto baseline = baseline_to_check(options, folder, session.device());
  protect_input(options, baseline.path);
  const auto lock = lock_gpu(session.device());

  std::vector<model::Run> runs;
  session.include_recorded(baseline.baseline);
  session.include_rivals();
  const model::Filter filter = session.filter();
  gate::Judgement judgement = gate::check(live_machine(session), baseline.baseline, filter, runs);
  propose_baseline(options, judgement, baseline, runs, filter, &session);

  if (const auto how = how_to_diagnose(options, judgement, baseline))
    judgement.notes.push_back(*how);
  auto context = check_context(options, baseline);
  context.remarks = resource_remarks(options, folder, judgement);
  keep_runs(options, session.history());
  publish(options, judgement, context);
  return judgement.exit_code();
}

io::Exit check_command(const Options& options) {
  if (!options.resources.empty()) return check_resources_command(options);
  clear_reports(options);
  return options.runs.empty() ? check_live(options) : check_stored(options);
}

void declare_check(CommandLine& line) {
  line.begin("check", "Measure, judge against the baseline and report", check_command);
  line.evidence_flags();
  line.verdict_flags();
}

const Command check_registration{40, declare_check};

}  // namespace
}  // namespace kernelgate::cli
