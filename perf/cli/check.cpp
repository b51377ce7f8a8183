// `check`: measures or reads runs, judges them and reports.
#include <fmt/format.h>

#include "cli/command_line.hpp"
#include "cli/output.hpp"
#include "cli/proposal.hpp"
#include "cli/reports.hpp"
#include "cli/resources.hpp"
#include "cli/suite.hpp"
#include "model/run_file.hpp"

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
          .baseline = baseline.path.string(),
          .report_only = options.report_only};
}

// Calls `attempt` until the machine allows a verdict or patience runs out.
gate::Judgement retry_while_disturbed(supervise::Patience& patience,
                                      const std::function<gate::Judgement()>& attempt) {
  gate::Judgement judgement = attempt();
  while (judgement.worth_retrying() && !patience.exhausted()) {
    print_progress(fmt::format("The machine was disturbed: trying again for up to {:.0f} s",
                               patience.left().count()));
    const auto start = supervise::Clock::now();
    const auto budget = patience.left();
    patience.pause();
    judgement = attempt();
    // The attempt's own waits are part of its duration, so they must not count twice.
    patience = supervise::Patience(budget);
    patience.spend_since(start);
  }
  return judgement;
}

gate::Judgement confirm_suspects(Session& session, const gate::Judgement& first,
                                 const model::Baseline& baseline) {
  const auto suspects = first.suspects();
  if (suspects.empty()) return first;
  return retry_while_disturbed(session.patience(), [&] {
    print_progress("Measuring the suspects again in a fresh process");
    const std::set<std::string> names(suspects.begin(), suspects.end());
    return gate::confirm(first, session.measure(names), baseline);
  });
}

std::map<std::string, std::string> resource_remarks(const Options& options,
                                                    const std::filesystem::path& folder,
                                                    const gate::Judgement& judgement) {
  std::map<std::string, std::string> remarks;
  if (judgement.suspects().empty() || !options.exec.empty()) return remarks;
  const auto changes = resource_changes(ptxas_folder(options.suite), folder, judgement.device.arch);
  for (const auto& judged : judgement.cases) {
    const auto change = changes.find(std::filesystem::path(judged.source).filename().string());
    if (judged.verdict == gate::Verdict::regression && change != changes.end()) {
      remarks[judged.name] = change->second;
    }
  }
  return remarks;
}

io::Exit check_stored(const Options& options) {
  const auto runs = model::read_runs(options.runs);
  const auto baseline = baseline_to_check(options, baselines_folder(options), runs.front().device);
  const model::Filter filter{options.filters};
  gate::Judgement judgement = gate::judge(runs, baseline.baseline, filter);
  propose_baseline(options, judgement, baseline, runs, filter, nullptr);
  publish(options, judgement, check_context(options, baseline));
  return judgement.exit_code();
}

io::Exit check_live(const Options& options) {
  Session session(options);
  const auto folder = baselines_folder(options, session.listing());
  const auto baseline = baseline_to_check(options, folder, session.device());
  const auto lock = lock_gpu(session.device());

  std::vector<model::Run> runs;
  gate::Judgement judgement = retry_while_disturbed(session.patience(), [&] {
    runs = {session.measure()};
    return gate::judge(runs, baseline.baseline, session.filter());
  });
  judgement = confirm_suspects(session, judgement, baseline.baseline);
  if (gate::has_close_call(judgement)) {
    judgement = confirm_suspects(session, judgement, baseline.baseline);
  }
  propose_baseline(options, judgement, baseline, runs, session.filter(), &session);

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
