#include "io/json_object.hpp"
#include "report/findings.hpp"

namespace kernelgate::report {
namespace {

io::JsonObject object_with_nulls() { return io::JsonObject(io::JsonObject::Absent::null); }

io::JsonObject case_object(const gate::CaseVerdict& result, const Context& context) {
  const model::Figures figures = result.measured.value_or(model::Figures{});
  const model::Expectation line = result.expected.value_or(model::Expectation{});
  const auto known = [](double value) { return value > 0 ? std::optional(value) : std::nullopt; };
  // `figure` and `baseline` share one unit, even where a case has come to state other work.
  const model::Unit unit = result.expected ? line.unit : figures.unit;
  const std::optional<double> rate = unit == model::Unit::gflops ? figures.gflops : figures.gbps;
  const auto remark = context.remarks.find(result.name);
  return object_with_nulls()
      .text("name", result.name)
      .text("verdict", name_of(result.verdict))
      .text("cause", result.cause)
      .text("source", result.source)
      .text("bound", name_of(result.bound))
      .number("us", known(figures.us))
      .text("unit", result.measured || result.expected ? name_of(unit) : "")
      .number("figure", unit == model::Unit::us ? known(figures.us) : rate)
      .number("gflops", figures.gflops)
      .number("gbps", figures.gbps)
      .number("percent_of_peak", figures.percent_of_peak)
      .text("reference", result.reference)
      .number("reference_us", figures.reference_us)
      .number("percent_of_reference", figures.percent_of_reference)
      .number("baseline", known(line.figure))
      .number("tolerance", result.expected ? std::optional(line.tolerance) : std::nullopt)
      .number("change", result.change)
      .number("raw_change", result.raw_change)
      .text("remark", remark == context.remarks.end() ? "" : remark->second)
      .text("repeat", repeat_command(result, context))
      .text("accept", accept_command(result, context));
}

}  // namespace

std::string json(const gate::Judgement& judgement, const Context& context) {
  std::vector<io::JsonObject> cases;
  cases.reserve(judgement.cases.size());
  for (const gate::CaseVerdict& result : judgement.cases)
    cases.push_back(case_object(result, context));
  std::vector<io::JsonObject> rules;
  rules.reserve(judgement.rules.size());
  for (const gate::RuleVerdict& result : judgement.rules) {
    rules.push_back(object_with_nulls()
                        .text("faster", result.rule.faster)
                        .text("slower", result.rule.slower)
                        .number("factor", result.rule.factor)
                        .number("measured", result.measured)
                        .flag("holds", result.holds));
  }
  const model::Device& device = judgement.device;
  return object_with_nulls()
      .number("format", 1)
      .text("verdict", name_of(judgement.verdict()))
      .number("exit_code", static_cast<int>(judgement.exit_code()))
      .text("headline", headline(judgement))
      .raw("device", object_with_nulls().text("name", device.name).text("arch", device.arch).line())
      .text("method", judgement.method)
      .text("baseline", context.baseline)
      .raw("machine", object_with_nulls()
                          .number("runs", static_cast<double>(judgement.runs))
                          .number("quiet_runs", static_cast<double>(judgement.quiet_runs))
                          .text("disturbance", judgement.disturbance)
                          .number("compute_change", judgement.compute_change)
                          .number("memory_change", judgement.memory_change)
                          .line())
      .texts("notes", judgement.notes)
      .texts("warnings", judgement.warnings)
      .objects("rules", rules)
      .objects("cases", cases)
      .file();
}

}  // namespace kernelgate::report
