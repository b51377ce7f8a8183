#include "report/verification.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>
#include <map>
#include <set>

#include "io/json_output.hpp"
#include "model/figures.hpp"
#include "report/failures.hpp"
#include "report/report.hpp"
#include "report/text.hpp"

namespace kernelgate::report {
namespace {

// Failures that name no cause are told apart by their messages, of which there can be hundreds.
constexpr int groups_shown_per_kernel = 10;

std::ptrdiff_t cases_with(const Verification& found, model::Status status) {
  return std::ranges::count(found.cases, status, [](const auto& c) { return c.result.status; });
}

bool is_unchecked(const model::VerifiedCase& c) {
  return c.result.status == model::Status::ok && !c.result.unchecked.empty();
}

std::ptrdiff_t cases_of_kernel(const Verification& found, const std::string& kernel) {
  return std::ranges::count(found.cases, kernel, &model::VerifiedCase::kernel);
}

std::vector<CaseGroup> first_failures(const Verification& found, int per_kernel) {
  std::vector<CaseGroup> shown;
  std::map<std::string, int> groups_in;
  for (CaseGroup& group : failure_groups(found.cases)) {
    if (++groups_in[group.smallest().kernel] <= per_kernel) shown.push_back(std::move(group));
  }
  return shown;
}

std::string verification_headline(const Verification& found) {
  const auto wrong = cases_with(found, model::Status::wrong);
  const auto unchecked = std::ranges::count_if(found.cases, is_unchecked);
  const auto stalled = cases_with(found, model::Status::inconclusive);
  const auto ran = wrong + stalled + cases_with(found, model::Status::ok) - unchecked;
  const std::string where =
      fmt::format("{} on {}{}{}, seed {}", counted(ran, "case"), found.device,
                  found.sanitizer.empty() ? "" : " under ", found.sanitizer, found.seed);
  if (wrong > 0) {
    const std::string first = first_failures(found, 1).front().smallest().result.name;
    return fmt::format("wrong: {} ({} of {})", first, wrong, where);
  }
  if (stalled > 0) return fmt::format("inconclusive: {} of {}", stalled, where);
  if (ran == 0 && unchecked > 0) {
    return fmt::format("unchecked: {} ran on {}, and no values were checked",
                       counted(unchecked, "case"), found.device);
  }
  if (ran == 0) {
    return fmt::format(
        "unsupported: {}{}", where,
        found.other_cases_run ? "" : "; nothing in the suite ran, which is a failure");
  }
  const auto declined = std::ranges::count_if(found.cases, &model::VerifiedCase::declined);
  return fmt::format("pass: {}{}{}", where,
                     unchecked > 0 ? fmt::format("; {} more unchecked", unchecked) : "",
                     declined > 0 ? fmt::format("; {} declined", declined) : "");
}

std::string distinction_sentences(const Verification& found, const CaseGroup& group) {
  if (!group.distinction) return "";
  const auto [index, with, without] = *group.distinction;
  const model::Trait& trait = found.traits.at(index);
  const auto passing = static_cast<std::ptrdiff_t>(with + without);
  return fmt::format("{} has {}, unlike {}the {} that {}.{}{}",
                     group.cases.size() == 1 ? "This case" : "Each of these cases", trait.text,
                     with == 0 ? "" : fmt::format("{} of ", without), counted(passing, "case"),
                     passing == 1 ? "passes" : "pass", trait.advice.empty() ? "" : " ",
                     trait.advice);
}

std::string diagnosed_message(const model::VerifiedCase& verified) {
  std::string text = verified.result.message;
  for (const auto& sentence : verified.diagnosis) text += '\n' + sentence;
  return text;
}

// Its message, a line each on the rest of its group and on what they have in common, and the lead
// of the command that repeats it.
std::string failure_explanation(const Verification& found, const CaseGroup& group) {
  std::string text = diagnosed_message(group.smallest());
  std::map<std::string, int> causes;
  for (const auto* verified : group.cases) ++causes[verified->cause];
  if (causes.size() > 1) {
    std::vector<std::string> ways;
    ways.reserve(causes.size());
    for (const auto& [cause, count] : causes) ways.push_back(fmt::format("{} ({})", cause, count));
    text += fmt::format("\nIt is the smallest of {} related failures: {}.", group.cases.size(),
                        fmt::join(ways, ", "));
  } else if (group.cases.size() > 1) {
    text += fmt::format("\nIt is the smallest of {} cases that fail this way.", group.cases.size());
  }
  if (group.distinction) text += '\n' + distinction_sentences(found, group);
  return text + "\nRepeat: ";
}

std::string repeat_verification(const Verification& found, const model::VerifiedCase& verified) {
  if (!verified.repeat.empty()) return shell_command(verified.repeat);
  return command_for_case(found.repeat, verified.result.name);
}

std::string declined_count(const Verification& found, const std::string& kernel) {
  const auto declined = std::ranges::count_if(
      found.cases, [&](const auto& c) { return c.kernel == kernel && c.declined(); });
  return fmt::format("{} declined {} of {}", kernel, declined,
                     counted(cases_of_kernel(found, kernel), "case"));
}

std::set<std::string> kernels_that_ran(const Verification& found) {
  std::set<std::string> kernels;
  for (const auto& verified : found.cases) {
    if (verified.result.status != model::Status::unsupported) kernels.insert(verified.kernel);
  }
  return kernels;
}

std::vector<std::string> cases_left_out(const Verification& found) {
  const auto ran = kernels_that_ran(found);
  std::vector<std::string> lines;
  std::set<std::string> skipped;
  std::vector<const model::CaseResult*> past_a_limit;
  std::set<std::string> unchecked;
  for (const auto& verified : found.cases) {
    const model::CaseResult& result = verified.result;
    if (result.status == model::Status::inconclusive) {
      lines.push_back(fmt::format("inconclusive: {}: {}", result.name, result.message));
    } else if (is_unchecked(verified)) {
      if (!unchecked.insert(verified.kernel).second) continue;
      lines.push_back(fmt::format("unchecked: {}: {}", result.name, result.unchecked));
    } else if (!ran.contains(verified.kernel)) {
      if (!skipped.insert(verified.kernel).second) continue;
      lines.push_back(fmt::format("skipped: {} ran none of its {}: {}", verified.kernel,
                                  counted(cases_of_kernel(found, verified.kernel), "case"),
                                  verified.result.message));
    } else if (verified.result.status == model::Status::unsupported && !verified.declined()) {
      past_a_limit.push_back(&verified.result);
    }
  }
  for (const CaseGroup& group : declined_groups(found.cases)) {
    const model::VerifiedCase& first = group.smallest();
    if (!ran.contains(first.kernel)) continue;
    lines.push_back(fmt::format(
        "warning: {}, such as {}: {}{}{}", declined_count(found, first.kernel), first.result.name,
        first.result.message, group.distinction ? ". " : "", distinction_sentences(found, group)));
  }
  if (!past_a_limit.empty()) {
    lines.push_back(fmt::format("{} unsupported, such as {}: {}", past_a_limit.size(),
                                past_a_limit.front()->name, past_a_limit.front()->message));
  }
  return lines;
}

}  // namespace

bool Verification::ran_any() const {
  return cases_with(*this, model::Status::unsupported) < std::ssize(cases);
}

io::Exit Verification::exit_code() const {
  if (cases_with(*this, model::Status::wrong) > 0) return io::Exit::wrong;
  if (cases_with(*this, model::Status::inconclusive) > 0) return io::Exit::inconclusive;
  if (ran_any()) return io::Exit::passed;
  return other_cases_run ? io::Exit::no_gpu : io::Exit::bad_input;
}

std::vector<std::size_t> Verification::shown_failures() const {
  std::vector<std::size_t> indices;
  for (const CaseGroup& group : first_failures(*this, groups_shown_per_kernel)) {
    indices.push_back(static_cast<std::size_t>(&group.smallest() - cases.data()));
  }
  return indices;
}

Document Verification::document() const {
  Document blocks{Headline{verification_headline(*this)}};
  auto hidden = cases_with(*this, model::Status::wrong);
  for (const CaseGroup& group : first_failures(*this, groups_shown_per_kernel)) {
    const std::string name = plain_text(group.smallest().result.name);
    blocks.emplace_back(ShellCommand{name + '\n' + failure_explanation(*this, group),
                                     repeat_verification(*this, group.smallest())});
    hidden -= std::ssize(group.cases);
  }
  if (hidden > 0) {
    blocks.emplace_back(
        Paragraph{fmt::format("{} more are wrong; `verify --json` lists all.", hidden)});
  }
  List remarks{cases_left_out(*this)};
  std::set<std::string> said;
  for (const auto& verified : cases) {
    for (const auto& note : verified.notes) {
      if (said.insert(note).second) remarks.items.push_back("note: " + note);
    }
  }
  blocks.emplace_back(remarks);
  return blocks;
}

std::string Verification::json() const {
  io::Json entries = io::Json::array();
  for (const auto& verified : cases) {
    const model::CaseResult& result = verified.result;
    const std::string_view if_ok = is_unchecked(verified) ? "unchecked" : "pass";
    entries.push_back(
        {{"name", result.name},
         {"verdict", result.status == model::Status::ok ? if_ok : name_of(result.status)},
         {"repeat", repeat_verification(*this, verified)},
         {"message", is_unchecked(verified) ? result.unchecked : diagnosed_message(verified)}});
  }
  return io::json_file({{"device", device}, {"seed", seed}, {"cases", entries}});
}

std::string Verification::annotations() const {
  std::string text;
  for (const CaseGroup& group : first_failures(*this, 1)) {
    const model::CaseResult& result = group.smallest().result;
    text += annotation(
        "error", result.source, "wrong: " + result.name,
        failure_explanation(*this, group) + repeat_verification(*this, group.smallest()));
  }
  return text;
}

std::string Verification::ctest_labels() const {
  const auto ran = kernels_that_ran(*this);
  std::string text;
  for (const CaseGroup& group : declined_groups(cases)) {
    const std::string& kernel = group.smallest().kernel;
    if (!ran.contains(kernel)) continue;  // CTest lists it as skipped
    text += fmt::format("<CTestLabel>{}</CTestLabel>\n", plain_text(declined_count(*this, kernel)));
  }
  if (std::ranges::any_of(cases, is_unchecked))
    text += "<CTestLabel>unchecked values</CTestLabel>\n";
  return text;
}

}  // namespace kernelgate::report
