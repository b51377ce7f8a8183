#include "session/proposal.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "gate/machine.hpp"
#include "gate/record.hpp"
#include "io/files.hpp"
#include "project/git.hpp"
#include "session/output.hpp"
#include "session/reports.hpp"

namespace kernelgate::session {
namespace {

// A line that exists has a tolerance already, so fewer processes than a new one needs will do.
constexpr std::size_t processes_to_update = 3;

// The cases whose lines must change.
std::set<std::string> affected_cases(const gate::Judgement& judgement, const model::Run& run,
                                     const model::Baseline& baseline) {
  std::set<std::string> affected;
  for (const auto& judged : judgement.cases) {
    if (outdates_line(judged.verdict)) affected.insert(judged.name);
  }
  for (const auto& result : run.cases) {
    const auto line = baseline.cases.find(result.name);
    if (line != baseline.cases.end() && !line->second.reference.empty() &&
        !model::same_reference(run, result, baseline, line->second)) {
      affected.insert(result.name);
    }
  }
  return affected;
}

void measure_more(Session& session, std::vector<model::Run>& runs,
                  const std::set<std::string>& affected, bool has_new_lines) {
  const auto is_unaffected = [&](const model::CaseResult& c) { return !affected.contains(c.name); };
  for (model::Run& run : runs) std::erase_if(run.cases, is_unaffected);
  const auto& cases = runs.front().cases;
  // A confirming process counts only if it measured them all.
  std::erase_if(runs,
                [all = cases.size()](const model::Run& run) { return run.cases.size() < all; });
  print_progress(
      fmt::format("Measuring {} for a proposed baseline",
                  cases.size() == 1 ? cases[0].name : fmt::format("{} cases", cases.size())));
  session.gather(runs, has_new_lines ? recording_processes : processes_to_update,
                 [&] { return session.measure(affected); });
}

void write_proposal(const Options& options, const model::BaselineFile& old,
                    const model::Baseline& proposed) {
  const auto file = std::filesystem::absolute(old.path);
  const auto root = project::find_repository(file).root;
  const std::string text = model::format_baseline(proposed, old.text);
  io::write_file(options.files.folder / "proposed" / file.filename().replace_extension(".yaml"),
                 text);
  // A patch applies inside a repository only, and any other path could name the user.
  const std::string path = project::relative_to(root, file);
  if (std::filesystem::path(path).is_absolute()) return;
  const std::string patch = project::patch(path, old.text, text);
  if (!patch.empty()) io::write_file(options.files.folder / "baseline.patch", patch);
}

}  // namespace

void propose_baseline(const Options& options, gate::Judgement& judgement,
                      const model::BaselineFile& old, std::vector<model::Run> runs,
                      model::Filter filter, Session* session) {
  clear_proposals(options);
  // No baseline mends a broken rule.
  if (options.files.folder.empty() || !judgement.proposes_baseline() || runs.front().build.debug ||
      !std::ranges::all_of(judgement.rules, &gate::RuleVerdict::holds)) {
    return;
  }
  try {
    const auto affected = affected_cases(judgement, runs.front(), old.baseline);
    bool has_new_lines = false;
    for (const auto& judged : judgement.cases) {
      if (!affected.contains(judged.name)) filter.except.insert(judged.name);
      has_new_lines = has_new_lines || judged.verdict == gate::Verdict::unrecorded;
    }
    const auto is_measured = [&](const model::CaseResult& result) {
      return affected.contains(result.name);
    };
    if (std::ranges::none_of(runs.front().cases, is_measured)) {
      // Only under a filter is a removal alone enough for `record`.
      if (filter.globs.empty()) filter.globs = {"*"};
    } else if (session != nullptr) {
      measure_more(*session, runs, affected, has_new_lines);
    }
    const auto recording =
        gate::record(runs, old.baseline,
                     {.filter = filter,
                      .live = session != nullptr,
                      .proposal = true,
                      .suite = session != nullptr ? session->all_names() : std::nullopt});
    if (recording.baseline != old.baseline) {
      write_proposal(options, old, recording.baseline);
    }
  } catch (const io::Error& refusal) {
    // The verdict stands without an offer.
    judgement.notes.push_back(std::string("No baseline is proposed: ") + refusal.what());
  }
}

}  // namespace kernelgate::session
