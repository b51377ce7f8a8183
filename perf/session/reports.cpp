#include "session/reports.hpp"

#include <fmt/format.h>
#include <array>

#include "io/error.hpp"
#include "model/run_file.hpp"
#include "session/output.hpp"

namespace kernelgate::session {
namespace {

std::filesystem::path numbered_run(const Options& options, const char* stem, std::size_t number) {
  return options.files.folder / fmt::format("{}-{}.json", stem, number);
}

constexpr std::array report_names{"report.json", "report.md", "report.csv", "junit.xml",
                                  "baseline.patch"};

}  // namespace

void protect_input(const Options& options, const std::filesystem::path& input) {
  if (input.empty()) return;
  // MinGW's `equivalent` cannot take a trailing slash.
  const auto named = input.has_filename() ? input : input.parent_path();
  std::error_code absent;
  std::vector<std::filesystem::path> outputs{options.files.json, options.files.junit,
                                             options.files.markdown, options.files.csv};
  if (!options.files.folder.empty()) {
    for (const char* name : report_names) outputs.push_back(options.files.folder / name);
    outputs.push_back(options.files.folder / "proposed");
    outputs.push_back(options.files.folder / "proposed" /
                      std::filesystem::weakly_canonical(input, absent).filename());
  }
  for (const std::filesystem::path& output : outputs) {
    if (!std::filesystem::equivalent(named, output, absent) ||
        std::filesystem::is_other(input, absent))
      continue;
    throw io::Error(
        fmt::format("{} is an input of this command, and a report would replace it. Copy it "
                    "elsewhere, or send the report elsewhere.",
                    input.string()));
  }
}

void clear_reports(const Options& options) {
  for (const auto& input : options.runs) protect_input(options, input);
  for (const auto& input : {options.baseline, options.baselines}) protect_input(options, input);
  if (options.files.folder.empty()) return;
  // Fails now, not after the measuring, where the folder cannot be made.
  std::filesystem::create_directories(options.files.folder);
  for (const char* name : report_names) std::filesystem::remove(options.files.folder / name);
  if (!options.runs.empty()) return;  // they may be the very files to judge
  for (const char* stem : {"run", "old-run"}) {
    std::size_t number = 1;
    while (std::filesystem::remove(numbered_run(options, stem, number))) ++number;
  }
}

void clear_proposals(const Options& options) {
  if (options.files.folder.empty()) return;
  std::error_code none;
  for (const auto& file :
       std::filesystem::directory_iterator(options.files.folder / "proposed", none)) {
    if (file.path().extension() == ".yaml") std::filesystem::remove(file);
  }
}

void keep_runs(const Options& options, const std::vector<model::Run>& runs, const char* stem) {
  if (options.files.folder.empty()) return;
  std::size_t number = 0;
  for (const auto& run : runs)
    write_output(numbered_run(options, stem, ++number), model::format_run(run));
}

void write_report(const Options& options, const std::filesystem::path& file, const char* name,
                  std::string_view text) {
  write_output(file, text);
  if (!options.files.folder.empty()) write_output(options.files.folder / name, text);
}

void publish(const Options& options, const gate::Judgement& judgement,
             const report::Context& context) {
  const report::Document document = report::document(judgement, context);
  const std::string markdown = report::markdown(document);
  print_report(document);
  publish_to_github(report::annotations(judgement, context), markdown);
  write_report(options, options.files.json, "report.json", report::json(judgement, context));
  write_report(options, options.files.junit, "junit.xml", report::junit(judgement, context));
  write_report(options, options.files.csv, "report.csv", report::csv(judgement));
  write_report(options, options.files.markdown, "report.md", markdown);
}

}  // namespace kernelgate::session
