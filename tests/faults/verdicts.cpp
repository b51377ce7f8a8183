#include "verdicts.hpp"

#include <algorithm>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

namespace kernelgate::test {

Outcome verify_kernels(const std::vector<std::string>& kernels) {
  Arguments arguments{"verify", "--suite", KERNELGATE_FAULTS};
  for (const std::string& kernel : kernels) {
    arguments.insert(arguments.end(), {"--filter", kernel + "/*"});
  }
  return run_for_verdicts(arguments);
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
