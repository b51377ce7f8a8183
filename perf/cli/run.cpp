// `run`: measures, or reads a stored run, and shows the table without a verdict.
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/session.hpp"
#include "cli/suite.hpp"
#include "gate/run_file.hpp"
#include "report/report.hpp"
#include "report/text.hpp"

namespace kernelgate::cli {
namespace {

gate::Run run_to_show(const Options& options) {
  if (!options.runs.empty()) return gate::read_run(options.runs.front());
  Session session(options);
  const auto lock = lock_gpu(session.device());
  return session.measure();
}

}  // namespace

gate::Exit run_command(const Options& options) {
  gate::Run run = run_to_show(options);
  const gate::Filter filter{options.filters};
  std::erase_if(run.cases, [&](const gate::Case& result) { return !filter.matches(result.name); });
  if (run.cases.empty()) throw gate::Error("no case of the run matches the filter");

  print_report(report::terminal(run));
  for (const auto& result : run.cases) {
    if (result.status != gate::Status::wrong || !options.runs.empty()) continue;
    const auto repeat = report::command_for_case(command_words(options, "run"), result.name);
    print_report("Repeat: " + report::plain_text(repeat) + '\n');
  }
  write_output(options.out, gate::format_run(run));
  write_output(options.csv, report::csv(run));
  write_output(options.markdown, report::markdown(run));
  return has_wrong_case(run) ? gate::Exit::wrong : gate::Exit::passed;
}

}  // namespace kernelgate::cli
