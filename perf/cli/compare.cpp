// `compare`: two builds take turns on one card, and one is judged against the other.
#include "cli/command_line.hpp"
#include "project/revision_build.hpp"
#include "session/comparison.hpp"
#include "session/diagnosis.hpp"
#include "session/output.hpp"
#include "session/reports.hpp"
#include "session/suite.hpp"
#include "supervise/python_suite.hpp"

namespace kernelgate::cli {
namespace {

io::Exit compare_command(const Options& given) {
  clear_reports(given);
  Options options = given;
  std::optional<project::RevisionBuild> revision;
  if (!std::filesystem::is_regular_file(given.against)) {
    revision.emplace(given.suite, given.against.string(), print_progress);
    // Without a GPU, end before the build. A Python file has none, and is slow to ask.
    if (!supervise::is_python(given.suite)) supervise::Worker(worker_options(given)).open();
    options.against = revision->build();
  }
  supervise::Spares spares;
  expect_interpreters(options, spares, options.processes.value_or(default_turns) + 1);  // 1 traces
  const gate::Judgement judgement = compare_builds(options);
  Remarks remarks;
  const bool moved =
      judgement.has(gate::Verdict::regression) || judgement.has(gate::Verdict::improved);
  // A program that was named stays as it is: its sources may have moved on.
  if (moved && update_resources(options.suite) &&
      (!revision || update_resources(options.against))) {
    remarks = resources_that_moved(options, judgement);
  }
  const std::string kernels = launches_that_moved(options, judgement, remarks);
  const std::string counters = counters_that_moved(options, judgement, remarks);
  publish(options, judgement,
          {.repeat = command_words(given, "compare"),
           .accept = {},
           .selection = selection_words(given),
           .baseline = given.against.string(),
           .remarks = remarks,
           .report_only = options.report_only});
  print_report(kernels + counters);
  return judgement.exit_code();
}

void declare_compare(CommandLine& line) {
  line.begin("compare", "Judge one build against another, without a baseline", compare_command);
  line.measuring_flags();
  line.shape_flag();
  line.value("--against", line.options().against, "OLD",
             "A git revision, such as main, or the older build's suite")
      ->required();
  line.bisect_flag();
  line.processes_flag("--runs,--processes", "How many processes measure each build; default: 3");
  line.tolerance_flag("The least tolerance of a case; default: 2%");
  line.verdict_flags();
}

const Command compare_registration{70, declare_compare};

}  // namespace

}  // namespace kernelgate::cli
