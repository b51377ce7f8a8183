// The resource gate on kernels that nvcc really compiled, against the healthy one's baseline.
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "resources/resources.hpp"
#include "unit/tools/command.hpp"

namespace {

namespace fs = std::filesystem;
using namespace kernelgate;
using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;

struct HealthyBaseline {
  fs::path folder = empty_folder("baselines");
  fs::path file = folder / "resources" / "sm_89.yaml";

  HealthyBaseline() { REQUIRE(run("record", "healthy").status == 0); }

  [[nodiscard]] supervise::Finished run(const std::string& command, const std::string& variant,
                                        std::vector<std::string> more = {}) const {
    more.insert(more.begin(), {command, "--resources", COMPILED_DIR "/tile_" + variant,
                               "--baselines", folder.string()});
    return run_kernelgate(more);
  }
};

}  // namespace

TEST_CASE_METHOD(HealthyBaseline, "an unchanged kernel passes, under a name that holds no path") {
  CHECK(run("check", "healthy").status == 0);
  const auto kernels = resources::read_resource_baseline(file).kernels;
  REQUIRE(kernels.size() == 1);
  CHECK_THAT(kernels.begin()->first, StartsWith("outer_products<"));
  CHECK(kernels.begin()->second.source == "tests/resources/register_tile.cu");
  CHECK(kernels.begin()->second.threads == 256);
  CHECK(kernels.begin()->second.spills == 0);
}

TEST_CASE_METHOD(HealthyBaseline, "a kernel that spills registers is a regression") {
  for (const char* variant : {"spills", "capped"}) {
    const auto result = run("check", variant, {"--reports", folder.string()});
    CHECK(result.status == 1);
    CHECK_THAT(result.output, StartsWith("regression: outer_products") &&
                                  ContainsSubstring("on sm_89: new spills: registers ") &&
                                  ContainsSubstring(" -> 64, spills 0 -> "));
    CHECK_THAT(contents(folder / "resources.xml"), ContainsSubstring(R"(tests="2" failures="2")"));
    CHECK_THAT(contents(folder / "resources.json"),
               ContainsSubstring(R"("verdict": "regression")"));
  }
  CHECK_THAT(run("check", "capped").output, ContainsSubstring("256 assumed"));
}

TEST_CASE_METHOD(HealthyBaseline, "dynamic shared memory that costs a block is a regression") {
  const auto result = run("check", "crowded");
  CHECK(result.status == 1);
  CHECK_THAT(result.output,
             ContainsSubstring("on sm_89: lost occupancy: shared memory 0 -> 98304 bytes"));
}

TEST_CASE_METHOD(HealthyBaseline, "under another nvcc nothing passes") {
  for (const fs::path& each : {file, folder / "resources" / "sm_90.yaml"}) {
    saved(each, edited(contents(each), "nvcc: ", "nvcc: 9"));
  }
  const auto result = run("check", "spills");
  CHECK(result.status == 5);
  CHECK_THAT(result.output, StartsWith("unrecorded") && ContainsSubstring("spills 0 -> "));
}

TEST_CASE_METHOD(HealthyBaseline, "recorded spills pass, and their diff needs a reason") {
  const std::string before = saved(folder / "before.yaml", contents(file)).string();
  REQUIRE(run("record", "spills").status == 0);
  CHECK(run("check", "spills").status == 0);
  CHECK(run_kernelgate({"diff", before, file.string()}).status == 1);
  CHECK(run_kernelgate({"diff", saved(folder / "none.yaml", "").string(), file.string()}).status ==
        0);
  REQUIRE(run("record", "spills", {"--reason", "more blocks hide latency"}).status == 0);
  CHECK(run_kernelgate({"diff", before, file.string()}).status == 0);
}

TEST_CASE_METHOD(HealthyBaseline, "nothing passes for want of a baseline or a build") {
  CHECK(run("check", "unbuilt").status == 2);
  const auto dropped =
      saved(folder / "resources" / "sm_86.yaml", edited(contents(file), "sm_89", "sm_86"));
  CHECK_THAT(run("check", "healthy").output, StartsWith("missing: outer_products"));
  fs::remove(dropped);
  fs::remove(file);
  CHECK(run("check", "healthy").status == 5);
}
