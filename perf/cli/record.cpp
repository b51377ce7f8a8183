// `record`: measures in several processes or reads runs, and updates the baseline.
#include "gate/record.hpp"

#include <fmt/format.h>

#include "cli/command_line.hpp"
#include "io/files.hpp"
#include "report/review.hpp"
#include "report/text.hpp"
#include "session/output.hpp"
#include "session/reports.hpp"
#include "session/resources.hpp"
#include "session/session.hpp"
#include "session/suite.hpp"

namespace kernelgate::cli {
namespace {

struct RecordFlags {
  std::string reason;
  bool renew = false;
  bool prune = false;
};

io::Exit store_recording(const Options& options, const RecordFlags& own,
                         const std::vector<model::Run>& runs, const std::filesystem::path& folder,
                         const Session* session) {
  // The file is read only now, so that what was saved while the runs were measured stays. An update
  // takes milliseconds, so one lock serves every folder.
  const supervise::GpuLock lock("baselines", [] {});
  const auto old = find_baseline(options, folder, runs.front().device);
  const auto recording =
      gate::record(runs, old.baseline,
                   {.filter = session != nullptr ? session->filter()
                                                 : stored_filter(options, runs, old.baseline),
                    .reason = own.reason,
                    .tolerance = options.tolerance,
                    .live = session != nullptr,
                    .renew = own.renew,
                    .prune = own.prune,
                    .suite = session != nullptr ? session->all_names() : std::nullopt});
  const std::string text = model::format_baseline(recording.baseline, old.text);
  // A file that held its host's name was named after it too.
  const bool names_host = options.baseline.empty() &&
                          old.path.filename().string().starts_with("host-") && old.exists &&
                          old.text.find(old.baseline.device_name) == std::string::npos;
  const auto file =
      names_host ? old.path.parent_path() / model::baseline_file_name(old.baseline.device_name)
                 : old.path;
  const std::string path = report::plain_text(file.string());
  if (old.exists && text == old.text) {
    print_report(
        fmt::format("unchanged: no figure in {} moved clearly past its tolerance, so there is "
                    "nothing to commit. To rewrite every figure anyway, add --renew.\n",
                    path));
    if (!own.reason.empty()) {
      print_report(
          "warning: the reason was not written, since no line changed. For a figure that was "
          "lowered before, name its case with --filter.\n");
    }
  } else {
    io::write_file(old.path, text);
    if (names_host) std::filesystem::rename(old.path, file);
    print_report(fmt::format("recorded: {} from {}. Commit it.\n\n", path,
                             report::counted(runs.size(), "run")));
    print_report(report::reviewed(gate::diff(old.baseline, recording.baseline)).document());
  }
  report::List remarks;
  for (const auto& warning : recording.warnings) remarks.items.push_back("warning: " + warning);
  for (const auto& note : recording.notes) remarks.items.push_back("note: " + note);
  for (const auto& [name, why] : recording.could_not_run) {
    remarks.items.push_back(
        fmt::format("missing: {} could not run, and keeps its line, which --prune would remove: {}",
                    name, why));
  }
  print_report(report::Document{remarks});
  return recording.could_not_run.empty() ? io::Exit::passed : io::Exit::unrecorded;
}

io::Exit record_live(Options options, const RecordFlags& own) {
  const int processes = options.processes.value_or(recording_processes);
  supervise::Spares spares;
  expect_interpreters(options, spares, processes);
  Session session(options);
  if (session.listing().debug && options.exec.empty()) {
    throw io::Error(
        fmt::format("{} is a debug build, whose times say nothing. Record from a Release build.",
                    options.suite.string()));
  }
  const auto folder = baselines_folder(options, session.listing());
  const auto lock = lock_gpu(session.device());
  // A broken file should end the command before the measuring does.
  const auto old = find_baseline(options, folder, session.device());
  protect_input(options, old.path);
  session.include_recorded(old.baseline,
                           own.renew || old.baseline.recorded.method != session.method());

  std::vector<model::Run> runs;
  session.gather(runs, processes, [&] { return session.measure(); });
  clear_reports(options);
  keep_runs(options, runs);
  return store_recording(options, own, runs, folder, &session);
}

io::Exit record_command(const Options& options, const RecordFlags& own) {
  if (!options.resources.empty()) return record_resources_command(options, own.reason);
  if (options.runs.empty()) return record_live(options, own);
  return store_recording(options, own, stored_runs(options), baselines_folder(options), nullptr);
}

void declare_record(CommandLine& line) {
  auto& own =
      line.begin("record", "Measure in several processes and write the baseline", record_command);
  line.evidence_flags();
  line.processes_flag("--runs,--processes", "How many processes measure; default: 5")
      ->excludes("--run");
  line.command()
      .add_option("--reason", own.reason, "Why a lower figure or a wider tolerance is acceptable")
      ->type_name("TEXT");
  line.flag("--renew", own.renew, "The machine has changed: rewrite every figure");
  line.flag("--prune", own.prune, "Remove the selected lines that were not measured");
  line.tolerance_flag("The least tolerance of the selected lines; default: 2%");
  line.reports_flag();
}

const Command record_registration{50, declare_record};

}  // namespace
}  // namespace kernelgate::cli
