// What a report says beside its table: which cases need attention, and what to do about them.
#pragma once

#include <string>
#include <vector>

#include "report/report.hpp"

namespace kernelgate::report {

bool fails(const gate::CaseVerdict& result);

// The cause, with the caller's remark.
std::string explanation(const gate::CaseVerdict& result, const Context& context);

// Quoted for a shell; empty where the command would not help.
std::string repeat_command(const gate::CaseVerdict& result, const Context& context);
std::string accept_command(const gate::CaseVerdict& result, const gate::Judgement& judgement,
                           const Context& context);
// The same for every case at once.
std::string repeat_all(const gate::Judgement& judgement, const Context& context);
std::string accept_all(const gate::Judgement& judgement, const Context& context);
// The explanation and both commands, a line each. `accept` is that of `accept_all`.
std::string full_explanation(const gate::CaseVerdict& result, const Context& context,
                             const std::string& accept);

// Cases with one verdict for one reason, such as all those of a disturbed run.
struct Finding {
  std::vector<const gate::CaseVerdict*> cases;

  [[nodiscard]] const gate::CaseVerdict& first() const { return *cases.front(); }
  [[nodiscard]] std::string subject() const;  // "NAME", or "NAME and 11 more"
};

// Worst first. Plain passes are left out.
std::vector<Finding> findings_of(const gate::Judgement& judgement);

}  // namespace kernelgate::report
