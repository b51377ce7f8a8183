#include "report/verification.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <sstream>

#include "io/json_output.hpp"
#include "model/figures.hpp"
#include "report/report.hpp"
#include "report/table.hpp"
#include "report/text.hpp"

namespace kernelgate::report {
namespace {

// A broken kernel fails hundreds of shapes in the same way.
constexpr int failures_shown_per_source = 10;

std::string repeat_verification(const Verification& verification, const model::CaseResult& result) {
  return command_for_case(verification.repeat, result.name);
}

std::string verification_headline(const Verification& verification) {
  const model::Run& run = verification.run;
  const std::string& sanitizer = verification.sanitizer;
  const auto count = [&](model::Status status) {
    return std::ranges::count(run.cases, status, &model::CaseResult::status);
  };
  const auto wrong = count(model::Status::wrong);
  const auto ran = wrong + count(model::Status::ok);
  const std::string where =
      fmt::format("{} {} on {}{}{}, seed {}", ran, ran == 1 ? "case" : "cases", run.device.name,
                  sanitizer.empty() ? "" : " under ", sanitizer, run.seed.value_or(0));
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
  return plain_text(
             fmt::format("{} unsupported, such as {}: {}", count, first->name, first->message)) +
         '\n';
}

std::string indented(const std::string& text) {
  std::istringstream lines(text);
  std::string result;
  for (std::string line; std::getline(lines, line);) {
    result += "  " + plain_text(line) + '\n';
  }
  return result;
}

std::vector<const model::CaseResult*> first_failures(const model::Run& run, int per_source) {
  std::vector<const model::CaseResult*> failures;
  std::map<std::string, int> failed_in;
  for (const auto& result : run.cases) {
    if (result.status == model::Status::wrong && ++failed_in[result.source] <= per_source) {
      failures.push_back(&result);
    }
  }
  return failures;
}

std::string failure_details(const Verification& verification, const model::CaseResult& result) {
  return result.message + "\nRepeat: " + repeat_verification(verification, result);
}

}  // namespace

io::Exit Verification::exit_code() const {
  return first_failures(run, 1).empty() ? io::Exit::passed : io::Exit::wrong;
}

std::string Verification::terminal() const {
  std::string text = plain_text(verification_headline(*this)) + '\n';
  auto hidden = std::ranges::count(run.cases, model::Status::wrong, &model::CaseResult::status);
  for (const auto* result : first_failures(run, failures_shown_per_source)) {
    text += '\n' + plain_text(result->name) + '\n' + indented(failure_details(*this, *result));
    --hidden;
  }
  if (hidden > 0) text += fmt::format("\n{} more are wrong; --json lists them all.\n", hidden);
  text += unsupported_summary(run);
  for (const auto& note : run.notes) text += "note: " + plain_text(note) + '\n';
  return text;
}

std::string Verification::markdown() const {
  Table failures{{{"Case"}, {"Cause"}, {"Repeat"}}};
  for (const auto* result : first_failures(run, failures_shown_per_source)) {
    failures.rows.push_back({result->name, result->message, repeat_verification(*this, *result)});
  }
  if (failures.rows.empty()) return "";
  return "### " + markdown_text(verification_headline(*this)) + "\n\n" + failures.markdown();
}

std::string Verification::json() const {
  io::Json cases = io::Json::array();
  for (const auto& result : run.cases) {
    cases.push_back(
        {{"name", result.name},
         {"verdict", result.status == model::Status::ok ? "pass" : name_of(result.status)},
         {"repeat", repeat_verification(*this, result)},
         {"message", result.message}});
  }
  return io::json_file(
      {{"device", run.device.name}, {"seed", io::or_null(run.seed)}, {"cases", cases}});
}

std::string Verification::annotations() const {
  std::string text;
  for (const auto* result : first_failures(run, 1)) {
    text += annotation("error", result->source, "wrong: " + result->name,
                       failure_details(*this, *result));
  }
  return text;
}

}  // namespace kernelgate::report
