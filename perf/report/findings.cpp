#include "report/findings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/filter.hpp"
#include "report/text.hpp"

namespace kernelgate::report {
namespace {

using gate::CaseVerdict;
using gate::Verdict;

constexpr std::size_t most_commands = 10;

std::vector<std::string> narrowed(std::vector<std::string> words, const std::string& name) {
  words.insert(words.end(), {"--filter", model::glob_for(name)});
  return words;
}

std::string command_for(std::vector<std::string> words, const CaseVerdict* result, bool reason) {
  if (words.empty()) return {};
  if (result) words = narrowed(std::move(words), result->name);
  if (reason) words.insert(words.end(), {"--reason", "why this is acceptable"});
  return shell_command(words);
}

bool can_accept(const CaseVerdict& result) {
  if (result.breaks_rule()) return false;
  return result.verdict == Verdict::regression || result.verdict == Verdict::improved ||
         result.verdict == Verdict::unrecorded || result.verdict == Verdict::missing;
}

bool needs_reason(const CaseVerdict& result) {
  return result.verdict == Verdict::regression || result.verdict == Verdict::missing;
}

}  // namespace

std::string command_for_case(std::vector<std::string> words, const std::string& name) {
  return shell_command(narrowed(std::move(words), name));
}

bool fails(const CaseVerdict& result) { return exit_code_of(result.verdict) != io::Exit::passed; }

std::string explanation(const CaseVerdict& result, const Context& context) {
  const auto remark = context.remarks.find(result.name);
  if (remark == context.remarks.end() || remark->second.empty()) return result.cause;
  return result.cause.empty() ? remark->second : result.cause + "; " + remark->second;
}

std::string repeat_command(const CaseVerdict& result, const Context& context) {
  if (!fails(result)) return {};
  std::vector<std::string> words = context.repeat;
  // A rule applies only where both of its cases are measured.
  for (const std::string& partner : result.rule_partners) {
    if (!words.empty()) words = narrowed(std::move(words), partner);
  }
  return command_for(std::move(words), &result, false);
}

std::string accept_command(const CaseVerdict& result, const Context& context) {
  if (!can_accept(result)) return {};
  // An unrecorded case may come of a new method, after which `record` refuses a filter.
  const bool filtered = result.verdict != Verdict::unrecorded;
  return command_for(context.accept, filtered ? &result : nullptr, needs_reason(result));
}

std::string full_explanation(const CaseVerdict& result, const Context& context) {
  std::string text = explanation(result, context);
  const std::string repeat = repeat_command(result, context);
  const std::string accept = accept_command(result, context);
  if (!repeat.empty()) text += "\nTo repeat: " + repeat;
  if (!accept.empty()) text += "\nTo accept: " + accept;
  return text;
}

std::string Finding::subject() const {
  return cases.size() == 1 ? first().name
                           : fmt::format("{} and {} more", first().name, cases.size() - 1);
}

std::vector<Finding> findings_of(const gate::Judgement& judgement) {
  std::vector<Finding> findings;
  std::map<std::pair<Verdict, std::string_view>, std::size_t> positions;
  for (const CaseVerdict& result : judgement.cases) {
    if (result.verdict == Verdict::pass && result.cause.empty()) continue;
    std::size_t position = findings.size();
    const bool its_own =
        result.verdict >= Verdict::regression || result.verdict == Verdict::improved;
    if (!its_own) {
      position = positions.try_emplace({result.verdict, result.cause}, position).first->second;
    }
    if (position == findings.size()) findings.emplace_back();
    findings[position].cases.push_back(&result);
  }
  const auto badness = [](const Finding& finding) {
    const CaseVerdict& result = finding.first();
    return std::pair(result.verdict, std::abs(result.change.value_or(0)));
  };
  std::ranges::stable_sort(findings, std::greater{}, badness);
  return findings;
}

Commands commands_for(const gate::Judgement& judgement, const Context& context) {
  Commands commands;
  const auto add = [](std::vector<std::string>& list, const std::string& command) {
    if (command.empty() || list.size() >= most_commands) return;
    if (std::ranges::find(list, command) == list.end()) list.push_back(command);
  };
  for (const Finding& finding : findings_of(judgement)) {
    const CaseVerdict& result = finding.first();
    if (finding.cases.size() == 1) {
      add(commands.repeat, repeat_command(result, context));
      add(commands.accept, accept_command(result, context));
      continue;
    }
    if (fails(result)) add(commands.repeat, command_for(context.repeat, nullptr, false));
    if (can_accept(result)) {
      add(commands.accept, command_for(context.accept, nullptr, needs_reason(result)));
    }
  }
  return commands;
}

std::string headline(const gate::Judgement& judgement) {
  const Verdict verdict = judgement.verdict();
  const auto count = std::ranges::count(judgement.cases, verdict, &CaseVerdict::verdict);
  const std::size_t total = judgement.cases.size();
  if (verdict == Verdict::pass) {
    const std::size_t unsupported = total - static_cast<std::size_t>(count);
    return fmt::format("pass: {} {} within tolerance on {}{}", count,
                       count == 1 ? "case is" : "cases are", judgement.device.name,
                       unsupported > 0 ? fmt::format("; {} cannot run there", unsupported) : "");
  }
  for (const Finding& finding : findings_of(judgement)) {
    const CaseVerdict& result = finding.first();
    if (result.verdict != verdict) continue;
    const std::string cause = result.cause.substr(0, result.cause.find('\n'));
    if (total > 1 && finding.cases.size() == total) {
      return fmt::format("{}: {}", name_of(verdict), cause);
    }
    return fmt::format("{}: {}: {}{}", name_of(verdict), result.name, cause,
                       count > 1 ? fmt::format(" (and {} more)", count - 1) : "");
  }
  return "no case was judged";
}

}  // namespace kernelgate::report
