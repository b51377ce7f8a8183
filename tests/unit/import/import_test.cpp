#include "import/import.hpp"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <map>
#include <tuple>
#include <vector>

#include "gate/record.hpp"
#include "io/json_output.hpp"
#include "model/fingerprint.hpp"
#include "model/run_file.hpp"
#include "model/statistics.hpp"
#include "unit/scratch.hpp"

namespace {

using namespace kernelgate;
using Catch::Approx;
using Catch::Matchers::ContainsSubstring;

std::string fixture(const std::string& name) {
  return contents(KERNELGATE_SOURCE_DIR "/tests/unit/import/" + name);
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

// Google Benchmark's rows before version 1.5, from names, iterations and times.
std::string old_rows(const std::vector<std::tuple<std::string, int, int>>& rows) {
  io::Json list;
  for (const auto& [name, iterations, us] : rows) {
    list.push_back(
        {{"name", name}, {"iterations", iterations}, {"real_time", us}, {"time_unit", "us"}});
  }
  return io::Json{{"context", io::Json::object()}, {"benchmarks", list}}.dump();
}

std::map<std::string, std::vector<double>> times(const model::Run& run) {
  std::map<std::string, std::vector<double>> all;
  for (const auto& result : run.cases) all[result.name] = result.kernel_us;
  return all;
}

std::string nvbench_with(const io::Json& states) {
  io::Json root = io::Json::parse(R"({"devices": [{"id": 0, "name": "Card", "sm_version": 890}],
                                      "benchmarks": [{"name": "axpy"}]})");
  root["benchmarks"][0]["states"] = states;
  return root.dump();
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
  CHECK(samples.back() < 100'000e6);
}

TEST_CASE("Google Benchmark's repetitions become samples in microseconds") {
  const model::Run run = imported(fixture("google_benchmark.json"));
  CHECK(run.device.name == model::public_device_name("host desk"));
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
                    ContainsSubstring("out.json:14: `value` must be a finite number, not `0,002`"));
  CHECK_THROWS_WITH(imported(edited(nvbench, "\"0.002\"", "\"-1\"")),
                    ContainsSubstring("must be positive"));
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

TEST_CASE("a counter or a context entry may have the name of one of Google Benchmark's fields") {
  const model::Run run = imported(R"({"context": {"host_name": "desk", "host_name": "mine"},
    "benchmarks": [{"name": "axpy", "run_name": "axpy", "threads": 1, "real_time": 7,
      "time_unit": "us", "threads": 128, "real_time": 9, "name": 1, "time_unit": NaN, "skipped": 3,
      "error_occurred": 1, "aggregate_name": 2, "rms": 0.5}]})");
  CHECK(times(run) == decltype(times(run)){{"axpy", {7}}});
  CHECK(run.device.name == model::public_device_name("host desk"));
  CHECK_THROWS_WITH(imported(R"({"context": {}, "benchmarks": [], "benchmarks": []})"),
                    ContainsSubstring("duplicate key `benchmarks`"));
  CHECK_THROWS_WITH(imported(edited(fixture("nvbench.json"), "\"id\": 1", "\"id\": 1, \"id\": 1")),
                    ContainsSubstring("duplicate key `id`"));
}

TEST_CASE("aggregates from before Google Benchmark 1.5 are known by their names") {
  using Times = std::map<std::string, std::vector<double>>;
  const std::string repeated = old_rows({{"a", 9, 4},
                                         {"a", 9, 6},
                                         {"a_mean", 2, 5},
                                         {"a_median", 2, 5},
                                         {"a_stddev", 2, 1},
                                         {"a_max", 2, 6},
                                         {"a_fast", 2, 1},
                                         {"a_fast", 2, 3},
                                         {"a_fast_mean", 2, 2},
                                         {"a_fast_stddev", 2, 1}});
  CHECK(times(imported(repeated)) == Times{{"a", {4, 6}}, {"a_fast", {1, 3}}});
  const std::string alone = old_rows({{"b_mean", 3, 8}, {"b_median", 3, 7}, {"b_stddev", 3, 1}});
  CHECK(times(imported(alone)) == Times{{"b", {7}}});
  const std::string fitted =
      edited(alone, "}]", R"(}, {"name": "b_BigO", "big_o": "N"}, {"name": "b_RMS", "rms": 0.1}])");
  CHECK(times(imported(fitted)) == Times{{"b", {7}}});
  // These are benchmarks of their own.
  CHECK(times(imported(old_rows({{"row_mean", 70, 3}, {"row_stddev", 40, 5}}))) ==
        Times{{"row_mean", {3}}, {"row_stddev", {5}}});
}

TEST_CASE("nvbench's median gives way to the mean where the timer is coarse") {
  const auto figure = [](const std::map<std::string, double>& us) {
    io::Json state{{"device", 0}};
    for (const auto& [tag, value] : us) {
      const io::Json entry{{"name", "value"}, {"value", value / 1e6}};
      state["summaries"].push_back(
          {{"tag", "nv/cold/time/gpu/" + tag}, {"data", io::Json::array({entry})}});
    }
    return imported(nvbench_with(io::Json::array({state}))).cases.at(0).kernel_us.at(0);
  };
  CHECK(figure({{"q1", 2}, {"median", 2}, {"q3", 3}, {"mean", 2.48}}) == Approx(2.48));
  CHECK(figure({{"q1", 2}, {"median", 3}, {"q3", 3}, {"mean", 2.52}}) == Approx(2.52));
  CHECK(figure({{"q1", 2}, {"median", 3}, {"q3", 3}, {"mean", 40}}) == Approx(3));
  CHECK(figure({{"q1", 2}, {"median", 2.2}, {"q3", 3}, {"mean", 2.9}}) == Approx(2.2));
}

TEST_CASE("nvbench's layout of 2021 is named") {
  CHECK_THROWS_WITH(
      imported(nvbench_with({{"Device=0 N=8", {{"device", 0}}}})),
      ContainsSubstring("out.json:1: `states`") && ContainsSubstring("layout of 2021"));
}

TEST_CASE("JSON in UTF-16, as PowerShell saves it, reads like the same in UTF-8") {
  const auto utf16 = [](const std::string& ascii) {
    std::string bytes = "\xFF\xFE";
    for (const char c : ascii) bytes += c == '\n' ? std::string("\r\0\n\0", 4) : std::string{c, 0};
    return bytes;
  };
  const std::string google = fixture("google_benchmark.json");
  const std::string run = model::format_run(imported(google));
  CHECK(model::format_run(imported(utf16(google))) == run);
  CHECK(model::format_run(model::parse_run(utf16(run), "run.json")) == run);

  const std::string host = utf16("desk").substr(2);
  CHECK(imported(edited(utf16(google), host, {"\xE9\0\x3D\xD8\x80\xDE", 6})).device.name ==
        model::public_device_name("host \xC3\xA9\xF0\x9F\x9A\x80"));
  CHECK_THROWS_WITH(imported(edited(utf16(google), host, "\x3D\xD8")), ContainsSubstring("UTF-"));
  CHECK_THROWS_WITH(imported(utf16(edited(google, "\"ms\"", "ms"))),
                    ContainsSubstring("out.json:4:"));
}

TEST_CASE("two means within the deviation that their benchmark states are the same") {
  const auto nvbench = [](const std::string& seconds) {
    return std::vector{
        imported(R"({"devices": [{"id": 0, "name": "GPU", "sm_version": 800}], "benchmarks": [
      {"name": "b", "states": [{"device": 0, "summaries": [
        {"tag": "nv/cold/time/gpu/stdev/relative", "data": [{"name": "value", "value": "0.04"}]},
        {"tag": "nv/cold/time/gpu/mean", "data": [{"name": "value", "value": ")" +
                 seconds + R"("}]}]}]}]})")};
  };
  const auto baseline = gate::record(nvbench("15e-6"), {}).baseline;
  CHECK(gate::judge(nvbench("15.35e-6"), baseline).verdict() == gate::Verdict::pass);
  CHECK(gate::judge(nvbench("16e-6"), baseline).verdict() == gate::Verdict::regression);
}

TEST_CASE("aggregates alone give their deviation, and show a repetition that failed") {
  const auto aggregates = [](int counted) {
    io::Json rows;
    for (const auto& [name, us] : {std::pair{"mean", 10.0}, {"stddev", 0.4}}) {
      rows.push_back({{"run_name", "b"},
                      {"aggregate_name", name},
                      {"repetitions", 5},
                      {"iterations", counted},
                      {"real_time", us},
                      {"time_unit", "us"}});
    }
    return imported(io::json_line({{"context", io::Json::object()}, {"benchmarks", rows}}))
        .cases.at(0);
  };
  CHECK(aggregates(5).deviation.value_or(0) == Approx(0.04));
  CHECK(aggregates(4).status == model::Status::wrong);
}
