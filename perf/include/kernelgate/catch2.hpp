// kernelgate's checks in a Catch2 test. Link kernelgate::verify and Catch2 3.3 or newer.
//   CHECK_THAT(kernelgate::verify(setup), kernelgate::IsRight());
#pragma once

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers.hpp>

#include <kernelgate/kernelgate.hpp>

namespace kernelgate {

// Only a `pass` matches. Catch2 prints any other result with its explanation.
class IsRight : public Catch::Matchers::MatcherBase<Result> {
 public:
  bool match(const Result& result) const override { return result.passed(); }

 protected:
  std::string describe() const override { return "should be a pass"; }
};

// Skips the test where the case is neither right nor wrong, as without a GPU.
inline void skip_unless_checked(const Result& result) {
  if (!result.passed() && result.verdict != Result::Verdict::wrong) SKIP(result);
}

}  // namespace kernelgate
