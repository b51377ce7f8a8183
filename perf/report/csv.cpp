#include <fmt/format.h>
#include <fmt/ranges.h>

#include "report/cells.hpp"
#include "report/report.hpp"
#include "report/text.hpp"

namespace kernelgate::report {
namespace {

constexpr std::string_view figure_titles =
    "us,gflops,gbps,percent_of_peak,reference,reference_us,percent_of_reference";

std::string csv_number(std::optional<double> value) {
  return value ? fmt::format("{:.6g}", *value) : "";
}

std::string csv_percent(std::optional<double> share) {
  return share ? fmt::format("{:.2f}", 100 * *share) : "";
}

std::string figure_fields(const std::optional<model::Figures>& figures,
                          const std::string& reference) {
  if (!figures) return ",,,,,,";
  return fmt::format("{},{},{},{},{},{},{}", csv_number(figures->us), csv_number(figures->gflops),
                     csv_number(figures->gbps), csv_number(figures->percent_of_peak),
                     csv_text(reference), csv_number(figures->reference_us),
                     csv_number(figures->percent_of_reference));
}

// These come last, so that a sheet that counts on the columns before them keeps working.
std::string later_fields(const std::optional<model::Figures>& measured) {
  const model::Figures figures = measured.value_or(model::Figures{});
  return csv_percent(figures.noise) + csv_other_fields(figures.others);
}

std::string reference_memory_field(const std::optional<model::Figures>& figures) {
  if (!figures || !figures->reference_memory_bytes) return "";
  return value_literal(model::Figure::memory, *figures->reference_memory_bytes);
}

}  // namespace

std::string csv(const model::Run& run) {
  std::string out =
      fmt::format("name,status,{},samples,device,message,noise_percent{},reference_memory_bytes\n",
                  figure_titles, csv_other_titles());
  for (const model::CaseResult& measured : run.cases) {
    const std::optional<model::Figures> figures = gate::estimated_figures(measured, run.device);
    out +=
        fmt::format("{},{},{},{},{},{},{},{}\n", csv_text(measured.name), name_of(measured.status),
                    figure_fields(figures, measured.reference), measured.kernel_us.size(),
                    csv_text(run.device.name), csv_text(measured.message), later_fields(figures),
                    reference_memory_field(figures));
  }
  return out;
}

std::string csv(const gate::Judgement& judgement) {
  std::string out = fmt::format(
      "name,verdict,{},baseline,baseline_unit,tolerance_percent,change_percent,device,cause,"
      "noise_percent{}{},lost,reference_memory_bytes\n",
      figure_titles, csv_other_titles(), csv_other_titles("baseline_"));
  for (const gate::CaseVerdict& result : judgement.cases) {
    const auto& line = result.expected;
    const std::string baseline =
        line ? fmt::format("{},{},{}", csv_number(line->figure), name_of(line->unit),
                           csv_percent(line->tolerance))
             : ",,";
    out += fmt::format("{},{},{},{},{},{},{},{}{},{},{}\n", csv_text(result.name),
                       name_of(result.verdict), figure_fields(result.measured, result.reference),
                       baseline, csv_percent(result.change), csv_text(judgement.device.name),
                       csv_text(result.cause), later_fields(result.measured),
                       csv_other_fields(line ? line->other_values() : model::FigureValues{}),
                       fmt::join(lost_ids(result), " "), reference_memory_field(result.measured));
  }
  return out;
}

}  // namespace kernelgate::report
