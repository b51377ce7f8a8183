// A run without verdicts.
#include <fmt/format.h>

#include "gate/judge.hpp"
#include "report/cells.hpp"
#include "report/report.hpp"
#include "report/text.hpp"

namespace kernelgate::report {
namespace {

std::string state_of(const model::CaseResult& measured) {
  if (measured.status != model::Status::ok) return std::string(name_of(measured.status));
  if (measured.disturbed) return "disturbed";
  return measured.unchecked.empty() ? "" : "unchecked";
}

Table run_table(const model::Run& run) {
  std::set<std::string> references;
  for (const model::CaseResult& measured : run.cases) references.insert(measured.reference);
  Table table{figure_columns(references)};
  table.columns.push_back({"status"});
  std::map<std::string, double> times;
  for (const model::CaseResult& measured : run.cases) {
    table.rows.push_back(
        figure_cells(measured.name, gate::estimated_figures(measured, run.device)));
    table.rows.back().push_back(state_of(measured));
    if (const auto figures = gate::estimated_figures(measured, run.device))
      times[measured.name] = figures->us;
  }
  const std::set<std::string> fastest = fastest_settings(times);
  for (std::vector<std::string>& row : table.rows) {
    if (row.back().empty() && fastest.contains(row.front())) row.back() = "fastest";
  }
  return table;
}

std::string run_title(const model::Run& run) {
  std::string title = run.device.name;
  for (const auto& [name, version] : run.software) title += fmt::format(", {} {}", name, version);
  return title + ", method " + run.method;
}

std::vector<std::string> run_details(const model::Run& run) {
  std::vector<std::string> details;
  for (const model::CaseResult& measured : run.cases) {
    if (measured.status == model::Status::ok) continue;
    details.push_back(
        fmt::format("{}: {}: {}", state_of(measured), measured.name, measured.message));
  }
  if (run.build.debug) details.emplace_back("warning: this is a debug build");
  if (const std::string cause = gate::neighbour_in(run); !cause.empty()) {
    details.push_back("warning: " + cause);
  }
  const std::vector<model::Run> runs{run};
  const gate::Remarks remarks = gate::remarks_on(gate::Estimates(runs));
  for (const std::string& warning : remarks.warnings) details.push_back("warning: " + warning);
  for (const std::string& note : remarks.notes) details.push_back("note: " + note);
  return details;
}

}  // namespace

Document document(const model::Run& run) {
  return {Headline{run_title(run)}, run_table(run), List{run_details(run)}};
}

std::string progress(const model::CaseResult& measured, const model::Device& device,
                     std::size_t done, std::size_t total) {
  const std::vector<std::string> cells =
      figure_cells(measured.name, gate::estimated_figures(measured, device));
  std::string line = fmt::format("[{:>{}}/{}] {:<36}", done, fmt::formatted_size("{}", total),
                                 total, measured.name);
  if (!cells[1].empty()) line += fmt::format("  {:>9}  {:>12}", cells[1], cells[2]);
  if (!cells[4].empty()) line += fmt::format("  {:>6} of {}", cells[4], measured.reference);
  if (const std::string state = state_of(measured); !state.empty()) line += "  " + state;
  if (measured.status != model::Status::ok) {
    line += ": " + measured.message.substr(0, measured.message.find('\n'));
  }
  return plain_text(line.substr(0, line.find_last_not_of(' ') + 1)) + '\n';
}

}  // namespace kernelgate::report
