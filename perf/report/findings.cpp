#include "report/findings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/filter.hpp"
#include "report/text.hpp"

namespace kernelgate::report {
namespace {

using gate::CaseVerdict;
using gate::Verdict;

constexpr std::size_t most_filters = 12;

std::vector<std::string> narrowed(std::vector<std::string> words, const std::string& name) {
  words.insert(words.end(), {"--filter", model::glob_for(name)});
  return words;
}

using Cases = std::vector<const CaseVerdict*>;

std::vector<std::string> as_selected(std::vector<std::string> words, const Context& context) {
  words.insert(words.end(), context.selection.begin(), context.selection.end());
  return words;
}

// Too many cases to name, or all of them, are selected as the check itself selected them.
std::vector<std::string> for_cases(std::vector<std::string> words, const Cases& cases,
                                   std::size_t judged, const Context& context) {
  if (cases.size() > most_filters || (cases.size() > 1 && cases.size() == judged)) {
    return as_selected(std::move(words), context);
  }
  for (const CaseVerdict* result : cases) words = narrowed(std::move(words), result->name);
  return words;
}

bool can_accept(const CaseVerdict& result) {
  // What could not run may be short of memory only for now, and must not lose its line.
  if (result.breaks_rule || result.could_not_run) return false;
  return outdates_line(result.verdict);
}

std::string accepting(const Cases& cases, const gate::Judgement& judgement,
                      const Context& context) {
  if (cases.empty() || context.accept.empty()) return {};
  const auto with_reason = [](std::vector<std::string> words) {
    words.insert(words.end(), {"--reason", "why this is acceptable"});
    return shell_command(words);
  };
  if (!judgement.comparable)
    return judgement.has_baseline ? with_reason(context.accept) : shell_command(context.accept);
  std::vector<std::string> words =
      for_cases(context.accept, cases, judgement.cases.size(), context);
  const auto is_missing = [](const CaseVerdict* c) { return c->verdict == Verdict::missing; };
  if (!context.knows_suite && std::ranges::any_of(cases, is_missing)) words.emplace_back("--prune");
  const auto loosens = [](const CaseVerdict* c) {
    return c->expected && c->verdict != Verdict::improved;
  };
  if (std::ranges::none_of(cases, loosens)) return shell_command(words);
  // With a filter, the reason is for the cases even where the file has a new library to explain.
  if (std::ranges::count(words, "--filter") == 0) words.insert(words.end(), {"--filter", "*"});
  return with_reason(words);
}

Cases cases_where(const gate::Judgement& judgement, bool (*holds)(const CaseVerdict&)) {
  Cases cases;
  for (const CaseVerdict& result : judgement.cases) {
    if (holds(result)) cases.push_back(&result);
  }
  return cases;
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
  // Timed cases share a process, and a kernel that keeps state may be right alone.
  if (result.verdict == Verdict::wrong) return shell_command(as_selected(context.repeat, context));
  return fails(result) ? command_for_case(context.repeat, result.name) : "";
}

std::string accept_command(const CaseVerdict& result, const gate::Judgement& judgement,
                           const Context& context) {
  return can_accept(result) ? accepting({&result}, judgement, context) : "";
}

std::string repeat_all(const gate::Judgement& judgement, const Context& context) {
  const Cases failed = cases_where(judgement, fails);
  if (failed.empty()) return {};
  const auto wrong = std::ranges::find(failed, Verdict::wrong, &CaseVerdict::verdict);
  if (wrong != failed.end()) return repeat_command(**wrong, context);
  return shell_command(for_cases(context.repeat, failed, judgement.cases.size(), context));
}

std::string accept_all(const gate::Judgement& judgement, const Context& context) {
  return accepting(cases_where(judgement, can_accept), judgement, context);
}

std::string full_explanation(const CaseVerdict& result, const Context& context,
                             const std::string& accept) {
  std::string text = explanation(result, context);
  if (fails(result)) text += "\nTo repeat: " + repeat_command(result, context);
  if (can_accept(result) && !accept.empty()) text += "\nTo accept: " + accept;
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
    const bool its_own = result.verdict == Verdict::wrong || is_change(result.verdict);
    if (!its_own) {
      position = positions.try_emplace({result.verdict, result.cause}, position).first->second;
    }
    if (position == findings.size()) findings.emplace_back();
    findings[position].cases.push_back(&result);
  }
  const auto badness = [](const Finding& finding) {
    const CaseVerdict& result = finding.first();
    return std::tuple(result.verdict, result.size_of_change(), std::abs(result.change.value_or(0)));
  };
  std::ranges::stable_sort(findings, std::greater{}, badness);
  return findings;
}

std::string headline(const gate::Judgement& judgement) {
  const Verdict verdict = judgement.verdict();
  const auto count = std::ranges::count(judgement.cases, verdict, &CaseVerdict::verdict);
  const std::size_t total = judgement.cases.size();
  if (verdict == Verdict::pass) {
    const std::size_t unsupported = total - static_cast<std::size_t>(count);
    const auto unchecked = std::ranges::count_if(
        judgement.cases, [](const CaseVerdict& c) { return c.measured && !c.unchecked.empty(); });
    return fmt::format(
        "pass: {} {} within tolerance on {}{}{}", count, count == 1 ? "case is" : "cases are",
        judgement.device.name,
        unchecked > 0 ? fmt::format(", {} of them with unchecked values", unchecked) : "",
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
