#include <functional>

#include "io/json_output.hpp"
#include "report/cells.hpp"
#include "report/findings.hpp"

namespace kernelgate::report {
namespace {

using io::or_null;

// Each figure that the runs or the line have.
io::Json figures_object(const gate::CaseVerdict& result) {
  model::FigureValues measured = result.measured ? result.measured->others : model::FigureValues{};
  model::FigureValues recorded =
      result.expected ? result.expected->other_values() : model::FigureValues{};
  if (result.measured) measured[model::Figure::cold] = result.measured->us;
  if (result.expected_us > 0) recorded[model::Figure::cold] = result.expected_us;
  io::Json figures = io::Json::object();
  for (const model::FigureRow& row : model::figure_table) {
    if (!measured.contains(row.figure) && !recorded.contains(row.figure)) continue;
    const bool judged = result.figures.contains(row.figure);
    const gate::FigureVerdict of_figure =
        judged ? result.figures.at(row.figure) : gate::FigureVerdict{};
    figures[std::string(row.id)] = {
        {"value", value_json(row.figure, value_in(measured, row.figure))},
        {"baseline", value_json(row.figure, value_in(recorded, row.figure))},
        {"unit", or_null(row.unit)},
        {"verdict", or_null(judged ? name_of(of_figure.verdict) : "")},
        {"change", or_null(of_figure.change)},
        {"tolerance", or_null(of_figure.tolerance)}};
  }
  return figures;
}

io::Json case_object(const gate::CaseVerdict& result, const gate::Judgement& judgement,
                     const Context& context) {
  const model::Figures figures = result.measured.value_or(model::Figures{});
  const model::Expectation line = result.expected.value_or(model::Expectation{});
  const auto known = [](double value) { return value > 0 ? std::optional(value) : std::nullopt; };
  // `figure` and `baseline` share one unit, even where a case has come to state other work.
  const model::Unit unit = result.expected ? line.unit : figures.unit;
  const std::optional<double> rate = unit == model::Unit::gflops ? figures.gflops : figures.gbps;
  const auto remark = context.remarks.find(result.name);
  return {{"name", result.name},
          {"verdict", name_of(result.verdict)},
          {"cause", or_null(result.cause)},
          {"unchecked", or_null(result.unchecked)},
          {"source", or_null(result.source)},
          {"bound", name_of(result.bound)},
          {"us", or_null(known(figures.us))},
          {"unit", or_null(result.measured || result.expected ? name_of(unit) : "")},
          {"figure", or_null(unit == model::Unit::us ? known(figures.us) : rate)},
          {"gflops", or_null(figures.gflops)},
          {"gbps", or_null(figures.gbps)},
          {"percent_of_peak", or_null(figures.percent_of_peak)},
          {"reference", or_null(result.reference)},
          {"reference_us", or_null(figures.reference_us)},
          {"reference_memory_bytes", or_null(figures.reference_memory_bytes)},
          {"percent_of_reference", or_null(figures.percent_of_reference)},
          {"baseline", or_null(known(line.figure))},
          {"baseline_percent_of_reference", or_null(known(line.percent_of_reference))},
          {"tolerance", result.expected ? io::Json(line.tolerance) : nullptr},
          {"change", or_null(result.change)},
          {"change_text", or_null(change_text(result.change))},
          {"raw_change", or_null(result.raw_change)},
          {"stolen_us", result.stolen_us},
          {"noise", or_null(figures.noise)},
          {"figures", figures_object(result)},
          {"lost", lost_ids(result)},
          {"not_capturable", or_null(figures.not_capturable)},
          {"remark", or_null(remark == context.remarks.end() ? "" : remark->second)},
          {"repeat", or_null(repeat_command(result, context))},
          {"accept", or_null(accept_command(result, judgement, context))}};
}

bool is_unchanged(const gate::CaseVerdict& result) {
  return result.verdict == gate::Verdict::pass || result.verdict == gate::Verdict::unsupported;
}

// For the pull request's comment and the HTML report, which format no verdict themselves.
io::Json table_object(const std::vector<gate::CaseVerdict>& cases) {
  const Table table = without_empty_columns(verdict_table(cases));
  std::vector<std::string> header;
  header.reserve(table.columns.size());
  for (const Column& column : table.columns) header.push_back(column.title);
  return {{"header", header}, {"rows", table.rows}, {"legend", legend_of(table.columns)}};
}

}  // namespace

std::string json(const gate::Judgement& judgement, const Context& context) {
  io::Json cases = io::Json::array();
  for (const gate::CaseVerdict& result : judgement.cases)
    cases.push_back(case_object(result, judgement, context));
  std::vector<gate::CaseVerdict> changed;
  for (const Finding& finding : findings_of(judgement)) {
    for (const gate::CaseVerdict* result : finding.cases) {
      if (!is_unchanged(*result)) changed.push_back(*result);
    }
  }
  std::vector<gate::CaseVerdict> unchanged = judgement.cases;
  std::erase_if(unchanged, std::not_fn(is_unchanged));
  io::Json rules = io::Json::array();
  for (const gate::RuleVerdict& result : judgement.rules) {
    rules.push_back({{"faster", result.rule.faster},
                     {"slower", result.rule.slower},
                     {"factor", result.rule.factor},
                     {"measured", result.measured},
                     {"holds", result.holds}});
  }
  const model::Device& device = judgement.device;
  const io::Json machine{{"runs", judgement.runs},
                         {"quiet_runs", judgement.quiet_runs},
                         {"disturbance", or_null(judgement.disturbance)},
                         {"compute_change", or_null(judgement.compute_change)},
                         {"memory_change", or_null(judgement.memory_change)}};
  return io::json_file({{"format", 1},
                        {"verdict", name_of(judgement.verdict())},
                        {"exit_code", static_cast<int>(judgement.exit_code())},
                        {"severity", static_cast<int>(judgement.verdict())},
                        {"headline", headline(judgement)},
                        {"device", {{"name", device.name}, {"arch", or_null(device.arch)}}},
                        {"method", or_null(judgement.method)},
                        {"baseline", or_null(context.baseline)},
                        {"has_baseline", judgement.has_baseline},
                        {"accept", or_null(accept_all(judgement, context))},
                        {"machine", machine},
                        {"notes", judgement.notes},
                        {"warnings", judgement.warnings},
                        {"findings", finding_lines(judgement, context)},
                        {"changed", table_object(changed)},
                        {"unchanged", table_object(unchanged)},
                        {"rules", std::move(rules)},
                        {"cases", std::move(cases)}});
}

}  // namespace kernelgate::report
