#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "command.hpp"

TEST_CASE("imported results are recorded, pass, and fail once they are slower") {
  const auto [file, filter, time, slower] =
      GENERATE(table<std::string, std::string, std::string, std::string>(
          {{"nvbench.json", "plain*", "5e-06", "6e-06"},
           {"google_benchmark.json", "s*", "500", "600"}}));
  const auto folder = empty_folder("import");
  const std::string run = (folder / "run.json").string();
  const std::string baseline = (folder / "baseline.yaml").string();
  const std::string json = contents(KERNELGATE_SOURCE_DIR "/tests/unit/import/" + file);
  const auto import_text = [&](const std::string& text) {
    return run_kernelgate({"import", saved(folder / "in.json", text).string(), "--out", run})
        .status;
  };
  const auto status_of = [&, glob = filter](const std::string& command) {
    return run_kernelgate({command, "--run", run, "--baseline", baseline, "--filter", glob}).status;
  };

  REQUIRE(import_text(json) == 0);
  CHECK(run_kernelgate({"record", "--run", run, "--baseline", baseline}).status == 3);
  REQUIRE(status_of("record") == 0);
  CHECK(status_of("check") == 0);
  REQUIRE(import_text(edited(json, time, slower)) == 0);
  CHECK(status_of("check") == 1);
}

TEST_CASE("import never overwrites its input") {
  const std::string json = contents(KERNELGATE_SOURCE_DIR "/tests/unit/import/nvbench.json");
  const std::string file = saved(empty_folder("import") / "in.json", json).string();
  CHECK(run_kernelgate({"import", file, "--out", file}).status == 2);
  CHECK(contents(file) == json);
}
