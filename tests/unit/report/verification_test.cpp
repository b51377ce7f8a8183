#include "report/verification.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "report/failures.hpp"
#include "supervise/replies.hpp"

namespace {

using namespace kernelgate;
using Catch::Matchers::ContainsSubstring;

enum : std::size_t { odd_size, ragged_size, zero_beta };

// Sizes from 64 down to 1, of which every third has a beta of 0.
report::Verification verification_where(const std::function<std::string(int size)>& cause_at) {
  report::Verification found{
      .device = "Card",
      .repeat = {"kernelgate", "verify"},
      .traits = {
          {"an odd size", "Declare 2."}, {"a ragged size", "Declare 4."}, {"a beta of 0", ""}}};
  for (int size = 64; size > 0; --size) {
    const std::string cause = cause_at(size);
    const auto status = cause.empty()         ? model::Status::ok
                        : cause == "declined" ? model::Status::unsupported
                                              : model::Status::wrong;
    auto& verified = found.cases.emplace_back(model::VerifiedCase{
        {"k/" + std::to_string(size), status, cause + " at " + std::to_string(size)},
        "k",
        cause,
        1.0 * size});
    if (size % 2 != 0) verified.traits.push_back(odd_size);
    if (size % 4 != 0) verified.traits.push_back(ragged_size);
    if (size % 3 == 0) verified.traits.push_back(zero_beta);
  }
  return found;
}

}  // namespace

TEST_CASE("one fault is told once, by its smallest case, with the option that declares it") {
  // Size 1 is right by luck, and odd sizes fail in another way.
  const auto found = verification_where([](int size) {
    return size % 4 == 0 || size == 1 ? "" : size % 2 == 0 ? "values" : "overrun";
  });
  CHECK(report::terminal(found.document()) ==
        "wrong: k/2 (47 of 64 cases on Card, seed 0)\n\n"
        "k/2\n"
        "  values at 2\n"
        "  It is the smallest of 47 related failures: overrun (31), values (16).\n"
        "  Each of these cases has a ragged size, unlike 16 of the 17 cases that pass. Declare 4.\n"
        "  Repeat: kernelgate verify --filter k/2\n");
}

TEST_CASE("two faults are told apart, each by its own trait") {
  const auto found = verification_where([](int size) {
    return size % 3 == 0 ? "reads C" : size % 2 != 0 ? "overrun" : "";
  });
  const auto groups = report::failure_groups(found.cases);
  REQUIRE(groups.size() == 2);
  CHECK(groups[0].smallest().result.name == "k/3");
  CHECK(groups[0].distinction.value().trait == zero_beta);
  CHECK(groups[1].smallest().result.name == "k/1");
  CHECK(groups[1].distinction.value().trait == odd_size);
}

TEST_CASE("no trait is blamed where all cases fail, or where most that have it pass") {
  for (const int largest_wrong : {64, 1}) {
    const auto found =
        verification_where([&](int size) { return size <= largest_wrong ? "values" : ""; });
    CHECK_FALSE(report::failure_groups(found.cases).at(0).distinction);
  }
}

TEST_CASE("a kernel that declines some cases passes, and is named with their count") {
  const auto found = verification_where([](int size) { return size % 2 != 0 ? "declined" : ""; });
  CHECK(found.exit_code() == io::Exit::passed);
  CHECK_THAT(report::terminal(found.document()),
             ContainsSubstring("k declined 32 of 64 cases, such as k/1") &&
                 ContainsSubstring("Each of these cases has an odd size"));
  CHECK(found.ctest_labels() == "<CTestLabel>k declined 32 of 64 cases</CTestLabel>\n");
}

TEST_CASE("a listing gives each case its size and traits") {
  const auto listing = supervise::parse_listing(io::parse_json(
      R"({"protocol": 2, "traits": [{"text": "a"}, {"text": "b", "advice": "Do."}], "cases": [
          {"name": "k/1", "kernel": "k", "kind": "test", "size": 8, "traits": [1]},
          {"name": "k/2", "kernel": "k", "kind": "test", "traits": []}]})",
      "listing"));
  CHECK(listing.cases.at(0).size == 8);
  CHECK(listing.traits.at(listing.cases.at(0).traits.at(0)).advice == "Do.");
  CHECK(listing.cases.at(1).traits.empty());
}
