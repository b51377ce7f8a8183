#include "verdicts.hpp"

#include <algorithm>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

namespace kernelgate::test {
namespace {

Outcome verify_matching(const std::vector<std::string>& filters) {
  Arguments arguments{"verify", "--suite", KERNELGATE_FAULTS};
  for (const std::string& filter : filters) arguments.insert(arguments.end(), {"--filter", filter});
  return run_for_verdicts(arguments);
}

}  // namespace

Outcome verify_cases(const std::map<std::string, std::string>& table) {
  std::vector<std::string> names;
  names.reserve(table.size());
  for (const auto& row : table) names.push_back(row.first);
  return verify_matching(names);
}

Outcome verify_kernels(const std::vector<std::string>& kernels) {
  std::vector<std::string> filters = kernels;
  for (std::string& filter : filters) filter += "/*";
  return verify_matching(filters);
}

Outcome check_verdicts(const std::vector<Deserved>& kernels) {
  std::vector<std::string> names(kernels.size());
  std::ranges::transform(kernels, names.begin(), &Deserved::kernel);
  Outcome outcome = verify_kernels(names);
  const auto is_unsupported = [](const auto& c) { return c.second.verdict == "unsupported"; };
  REQUIRE_FALSE(outcome.cases.empty());
  if (std::ranges::all_of(outcome.cases, is_unsupported)) SKIP(outcome.output);
  for (const auto& [kernel, reason] : kernels) {
    const CaseVerdict& got = outcome.cases[kernel + "/only"];
    INFO(kernel << ": " << got.message);
    CHECK(got.verdict == (reason.empty() ? "pass" : "wrong"));
    CHECK_THAT(got.message, Catch::Matchers::ContainsSubstring(reason));
  }
  const bool all_right =
      std::ranges::all_of(kernels, [](const Deserved& d) { return d.reason.empty(); });
  CHECK(outcome.exit == (all_right ? 0 : 3));
  return outcome;
}

Outcome run_printed(const std::string& command) {
  Arguments words(1);
  char open_quote = 0;
  for (const char c : command) {
    if (open_quote == 0 && (c == '\'' || c == '"')) {
      open_quote = c;
    } else if (c == open_quote) {
      open_quote = 0;
    } else if (c == ' ' && open_quote == 0) {
      words.emplace_back();
    } else {
      words.back() += c;
    }
  }
  // `run` supplies the program, which need not be on the PATH.
  return run({words.begin() + 1, words.end()});
}

}  // namespace kernelgate::test
