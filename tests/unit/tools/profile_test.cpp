#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "command.hpp"
#include "io/document.hpp"

namespace {

namespace fs = std::filesystem;
using namespace kernelgate;
using Catch::Matchers::ContainsSubstring;

const fs::path profile_reports = SCRATCH_DIR "/profile";

supervise::Finished profile(std::vector<std::string> arguments, const std::string& fault = "",
                            const fs::path& path = fs::path(FAKE_NCU).parent_path()) {
  arguments.insert(arguments.begin(),
                   {"profile", "--suite", FAKE_NCU, "--reports", empty_folder("profile").string()});
  const char* separator = fs::path::preferred_separator == '/' ? ":" : ";";
  return run_kernelgate(
      arguments, {{"PATH", path.string() + separator + std::getenv("PATH")}, {"FAKE_NCU", fault}});
}

std::vector<io::Node> profiled_cases() {
  return io::parse_json(contents(profile_reports / "counters.json"), "counters.json")
      .at("cases")
      .items();
}

}  // namespace

TEST_CASE("profile gives each case its own launches, also around a crash") {
  const auto result = profile({});
  INFO(result.output);
  CHECK(result.status == 3);
  CHECK_THAT(result.output, ContainsSubstring("wrong: bad/crash") && ContainsSubstring("absent") &&
                                ContainsSubstring("It launches no kernel.") &&
                                !ContainsSubstring("==PROF=="));
  CHECK(fs::exists(profile_reports / "counters.ncu-rep"));
  const auto cases = profiled_cases();
  REQUIRE(cases.size() == 5);
  CHECK(cases[0].at("launches").count() == 2);
  CHECK(cases[0].at("flops").number() == 8192);
  CHECK(cases[0].at("intensity").number() == 0.25);
  CHECK(cases[0].at("counters").at("dram_bytes").number() == 4096);
  CHECK(cases[0].at("counters").find("sm_percent") == nullptr);
  CHECK(cases[1].at("launches").count() == 0);
  CHECK(cases[3].at("status").text() == "unsupported");
  CHECK(cases[4].at("counters").at("conflicts_per_request").number() == 31);
}

TEST_CASE("profile lists each case's kernels, with or without counters") {
  for (const std::string fault : {"denied", ""}) {
    const auto result = profile({"--filter", "good/padded"}, fault);
    CHECK(result.status == (fault.empty() ? 0 : 77));
    CHECK_THAT(result.output, ContainsSubstring("kernels of good/padded") &&
                                  ContainsSubstring("4x2") && ContainsSubstring("75%  7.000 us"));
  }
  CHECK(profiled_cases().at(0).at("kernels").items().at(0).at("occupancy").number() == 0.75);
  CHECK_THAT(contents(profile_reports / "counters.md"), ContainsSubstring("4x2"));
  CHECK_THAT(profile({"--check"}).output, !ContainsSubstring("kernels of"));
}

TEST_CASE("profile --check runs the cases with rules, and names each broken one") {
  const auto result = profile({"--check"});
  CHECK(result.status == 1);
  CHECK_THAT(
      result.output,
      ContainsSubstring(
          "regression: bad/unpadded: conflicts_per_request is 31, and its rule says at most 0.5") &&
          ContainsSubstring("regression: bad/strided: sectors_per_request is 32"));
  CHECK(profiled_cases().size() == 3);
  CHECK(profile({"--check", "--filter", "good/*"}).status == 0);
  CHECK(profile({"--filter", "bad/unpadded"}).status == 0);
  CHECK(profile({"--check", "--filter", "good/transfer"}).status == 2);
}

TEST_CASE("a rule on an absent counter does not pass") {
  const auto result = profile({"--check", "--filter", "good/*"}, "lacking");
  CHECK(result.status == 5);
  CHECK_THAT(result.output,
             ContainsSubstring("sectors_per_request is absent, and its rule says at least 4"));
}

TEST_CASE("no GPU and no permission are skips, and ncu's other failures are not") {
  CHECK(profile({"--check"}, "no_gpu").status == 77);
  const auto denied = profile({"--check"}, "denied");
  CHECK(denied.status == 77);
  CHECK_THAT(denied.output, ContainsSubstring("NVreg_RestrictProfilingToAdminUsers=0"));
  const auto busy = profile({"--check"}, "busy");
  CHECK(busy.status == 2);
  CHECK_THAT(busy.output, ContainsSubstring("driver resource was unavailable"));
  CHECK_THAT(profile({"--check"}, "unmarked").output, ContainsSubstring("marks 1 case, but 3"));
}

TEST_CASE("no ncu is a skip that says what to install") {
  if (supervise::find_cuda_tool("ncu")) SKIP("this machine has ncu");
  const auto result = profile({}, "", profile_reports);
  CHECK(result.status == 77);
  CHECK_THAT(result.output, ContainsSubstring("Install Nsight Compute") &&
                                ContainsSubstring("kernels of good/padded"));
}
