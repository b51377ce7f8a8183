#include "cli/verify_report.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <sstream>

#include "cli/output.hpp"
#include "cli/suite.hpp"
#include "io/json_output.hpp"
#include "model/figures.hpp"
#include "report/report.hpp"
#include "report/table.hpp"
#include "report/text.hpp"

namespace kernelgate::cli {
namespace {

// A broken kernel fails hundreds of shapes in the same way.
constexpr int failures_shown_per_source = 10;

std::string repeat_verification(const Options& options, const model::CaseResult& result) {
  return report::command_for_case(command_words(options, "verify"), result.name);
}

std::string verification_headline(const Options& options, const model::Run& run) {
  const auto count = [&](model::Status status) {
    return std::ranges::count(run.cases, status, &model::CaseResult::status);
  };
  const auto wrong = count(model::Status::wrong);
  const auto ran = wrong + count(model::Status::ok);
  const std::string where =
      fmt::format("{} {} on {}{}{}, seed {}", ran, ran == 1 ? "case" : "cases", run.device.name,
                  options.sanitizer.empty() ? "" : " under ", options.sanitizer, options.seed);
  if (wrong == 0) return fmt::format("{}: {}", ran == 0 ? "unsupported" : "pass", where);
  const auto first = std::ranges::find(run.cases, model::Status::wrong, &model::CaseResult::status);
  return fmt::format("wrong: {} ({} of {})", first->name, wrong, where);
}

std::string unsupported_summary(const model::Run& run) {
  const auto count =
      std::ranges::count(run.cases, model::Status::unsupported, &model::CaseResult::status);
  if (count == 0) return "";
  const auto first =
      std::ranges::find(run.cases, model::Status::unsupported, &model::CaseResult::status);
  return report::plain_text(
             fmt::format("{} unsupported, such as {}: {}", count, first->name, first->message)) +
         '\n';
}

std::string indented(const std::string& text) {
  std::istringstream lines(text);
  std::string result;
  for (std::string line; std::getline(lines, line);) {
    result += "  " + report::plain_text(line) + '\n';
  }
  return result;
}

std::string verification_json(const Options& options, const model::Run& run) {
  io::Json cases = io::Json::array();
  for (const auto& result : run.cases) {
    cases.push_back(
        {{"name", result.name},
         {"verdict", result.status == model::Status::ok ? "pass" : name_of(result.status)},
         {"repeat", repeat_verification(options, result)},
         {"message", result.message}});
  }
  return io::json_file({{"device", run.device.name}, {"seed", options.seed}, {"cases", cases}});
}

}  // namespace

io::Exit report_verification(const Options& options, const model::Run& run) {
  const std::string headline = verification_headline(options, run);
  std::string text = report::plain_text(headline) + '\n';
  std::string annotations;
  report::Table failures{{{"Case"}, {"Cause"}, {"Repeat"}}};
  std::map<std::string, int> failed_in;
  int hidden = 0;
  for (const auto& result : run.cases) {
    if (result.status != model::Status::wrong) continue;
    const int number = ++failed_in[result.source];
    if (number > failures_shown_per_source) {
      ++hidden;
      continue;
    }
    const std::string repeat = repeat_verification(options, result);
    const std::string details = result.message + "\nRepeat: " + repeat;
    text += '\n' + report::plain_text(result.name) + '\n' + indented(details);
    failures.rows.push_back({result.name, result.message, repeat});
    if (number == 1) {
      annotations += report::annotation("error", result.source, "wrong: " + result.name, details);
    }
  }
  if (hidden > 0) text += fmt::format("\n{} more are wrong; --json lists them all.\n", hidden);
  text += unsupported_summary(run);
  for (const auto& note : run.notes) text += "note: " + report::plain_text(note) + '\n';

  print_report(text);
  if (!options.json.empty()) write_output(options.json, verification_json(options, run));
  if (failures.rows.empty()) return io::Exit::passed;
  publish_to_github(annotations,
                    "### " + report::markdown_text(headline) + "\n\n" + failures.markdown());
  return io::Exit::wrong;
}

}  // namespace kernelgate::cli
