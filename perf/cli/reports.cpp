#include "cli/reports.hpp"

#include <fmt/format.h>

#include "cli/output.hpp"
#include "model/run_file.hpp"

namespace kernelgate::cli {
namespace {

std::filesystem::path numbered_run(const Options& options, std::size_t number) {
  return options.reports / fmt::format("run-{}.json", number);
}

}  // namespace

void clear_reports(const Options& options) {
  if (options.reports.empty()) return;
  // Fails now, not after the measuring, where the folder cannot be made.
  std::filesystem::create_directories(options.reports);
  for (const char* name :
       {"report.json", "report.md", "report.csv", "junit.xml", "baseline.patch"}) {
    std::filesystem::remove(options.reports / name);
  }
  std::error_code none;
  for (const auto& file : std::filesystem::directory_iterator(options.reports / "proposed", none)) {
    if (file.path().extension() == ".yaml") std::filesystem::remove(file);
  }
  if (!options.runs.empty()) return;  // they may be the very files to judge
  std::size_t number = 1;
  while (std::filesystem::remove(numbered_run(options, number))) ++number;
}

void keep_runs(const Options& options, const std::vector<model::Run>& runs) {
  if (options.reports.empty()) return;
  std::size_t number = 0;
  for (const auto& run : runs) model::write_run(numbered_run(options, ++number), run);
}

void publish(const Options& options, const gate::Judgement& judgement,
             const report::Context& context) {
  print_report(report::terminal(judgement, context));
  const std::string markdown = report::markdown(judgement, context);
  publish_to_github(report::annotations(judgement, context), markdown);

  const auto write = [&](const std::filesystem::path& file, const char* name, const auto& make) {
    if (file.empty() && options.reports.empty()) return;
    const std::string& text = make();
    write_output(file, text);
    if (!options.reports.empty()) write_output(options.reports / name, text);
  };
  write(options.json, "report.json", [&] { return report::json(judgement, context); });
  write(options.junit, "junit.xml", [&] { return report::junit(judgement, context); });
  write(options.csv, "report.csv", [&] { return report::csv(judgement); });
  write(options.markdown, "report.md", [&]() -> const std::string& { return markdown; });
}

}  // namespace kernelgate::cli
