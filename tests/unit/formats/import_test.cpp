#include "import/import.hpp"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <vector>

#include "fixtures.hpp"
#include "model/statistics.hpp"

namespace {

using namespace kernelgate;
using Catch::Approx;
using Catch::Matchers::ContainsSubstring;

std::string fixture(const std::string& name) {
  return contents(KERNELGATE_SOURCE_DIR "/tests/unit/formats/" + name);
}

model::Run imported(const std::string& json, std::optional<int> device = {}) {
  return importer::import_run(saved(empty_folder("import") / "out.json", json), device);
}

model::Run with_samples(const std::vector<float>& seconds, std::size_t stated) {
  const auto folder = empty_folder("samples");
  saved(folder / "out.json-bin/0.bin",
        {reinterpret_cast<const char*>(seconds.data()), seconds.size() * sizeof(float)});
  return importer::import_run(
      saved(folder / "out.json",
            edited(fixture("nvbench.json"), "\"3\"", '"' + std::to_string(stated) + '"')));
}

}  // namespace

TEST_CASE("nvbench's states become cases named by their axes") {
  const model::Run run = imported(fixture("nvbench.json"));
  CHECK(run.device.name == "First Card");
  CHECK(run.device.arch == "sm_89");
  CHECK(run.device.peak_gbps == 272);
  REQUIRE(run.cases.size() == 5);
  CHECK(run.cases[0].name == "copy/T=F32/N=9007199254740993/Share=0.3");
  CHECK(run.cases[0].kernel_us == std::vector{2000.0});
  CHECK(run.cases[0].bytes == 4096);
  CHECK(run.cases[0].bound == model::Bound::memory);
  CHECK(run.cases[1].status == model::Status::unsupported);
  CHECK(run.cases[1].message == "No such conversion.");
  CHECK(run.cases[2].status == model::Status::wrong);
  CHECK(run.cases[3].kernel_us.at(0) == Approx(5));
  CHECK(run.cases[4].name == "plain#2");
  CHECK(run.cases[4].bound == model::Bound::host);
  CHECK_THAT(run.notes.at(0), ContainsSubstring("sample files are not beside out.json"));
}

TEST_CASE("one of nvbench's devices is picked by its id") {
  const model::Run run = imported(fixture("nvbench.json"), 2);
  CHECK(run.device.arch == "sm_120");
  REQUIRE(run.cases.size() == 1);
  CHECK(run.cases[0].kernel_us.at(0) == Approx(3));
  CHECK_THROWS_WITH(imported(fixture("nvbench.json"), 0), ContainsSubstring("only for 1, 2"));
}

TEST_CASE("--jsonbin samples replace the mean") {
  const model::Run run = with_samples({0.5F, 0.125F, 0.25F}, 3);
  CHECK(run.cases[0].kernel_us == std::vector{500e3, 125e3, 250e3});
  CHECK(run.notes.empty());
  CHECK_THROWS_WITH(with_samples({0.5F, 0.25F}, 3), ContainsSubstring("not 3 samples"));
  CHECK_THROWS_WITH(with_samples({0.5F, -1.0F}, 2), ContainsSubstring("not a positive time"));
}

TEST_CASE("more samples than a run file may hold keep their median") {
  std::vector<float> seconds(100'003);
  for (std::size_t i = 0; i < seconds.size(); ++i)
    seconds[i] = static_cast<float>(i * 7 % 100'003 + 1);
  const auto samples = with_samples(seconds, seconds.size()).cases[0].kernel_us;
  CHECK(samples.size() == 1001);
  CHECK(model::median(samples) == 50'002e6);
}

TEST_CASE("Google Benchmark's repetitions become samples in microseconds") {
  const model::Run run = imported(fixture("google_benchmark.json"));
  CHECK(run.device.name == "host desk");
  CHECK_FALSE(run.build.debug);
  REQUIRE(run.cases.size() == 5);
  CHECK(run.cases[0].kernel_us == std::vector{2000.0, 4000.0});
  CHECK(run.cases[0].bytes == 8);
  CHECK(run.cases[0].bound == model::Bound::memory);
  CHECK(run.cases[1].kernel_us == std::vector{0.5});
  CHECK(run.cases[1].bound == model::Bound::compute);
  CHECK(run.cases[2].name == "sort");
  CHECK(run.cases[2].kernel_us == std::vector{2e6});
  CHECK(run.cases[3].status == model::Status::wrong);
  CHECK(run.cases[3].message == "\"x\": NaN");
  CHECK(run.cases[4].status == model::Status::unsupported);
}

TEST_CASE("Google Benchmark's context can name the device") {
  const auto json =
      edited(fixture("google_benchmark.json"), "\"host_name\"", R"("device": "Card", "host_name")");
  CHECK(imported(json).device.name == "Card");
}

TEST_CASE("a run file imports as itself") {
  const auto run =
      importer::import_run(KERNELGATE_SOURCE_DIR "/tests/data/runs/h100-quiet-01.json");
  CHECK(run.device.arch == "sm_90");
  CHECK(run.cases.at(0).reference == "cublas");
}

TEST_CASE("a broken benchmark file is refused with its place and cause") {
  const std::string nvbench = fixture("nvbench.json");
  const std::string google = fixture("google_benchmark.json");
  CHECK_THROWS_WITH(imported(edited(nvbench, "\"0.002\"", "\"0,002\"")),
                    ContainsSubstring("out.json:14: '0,002' is not a finite number"));
  CHECK_THROWS_WITH(imported(edited(nvbench, "\"0.002\"", "\"-1\"")),
                    ContainsSubstring("over zero"));
  CHECK_THROWS_WITH(imported(edited(nvbench, "\"major\": 1", "\"major\": 2")),
                    ContainsSubstring("version is 2"));
  CHECK_THROWS_WITH(imported(edited(google, "\"ms\"", "\"min\"")),
                    ContainsSubstring("out.json:4: 'min'"));
  CHECK_THROWS_WITH(imported(edited(google, "500", "NaN")), ContainsSubstring("real_time"));
  CHECK_THROWS_WITH(imported(google.substr(0, 400)), ContainsSubstring("out.json:"));
  CHECK_THROWS_WITH(imported(R"({"context": {}, "benchmarks": []})"),
                    ContainsSubstring("no benchmark results"));
  CHECK_THROWS_WITH(imported(R"({"name": "other"})"), ContainsSubstring("not nvbench's JSON"));
}
