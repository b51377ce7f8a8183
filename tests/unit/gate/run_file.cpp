#include "io/files.hpp"
#include "io/limits.hpp"
#include "support.hpp"

namespace kernelgate::gate {
namespace {

const std::string least_run = R"({"format": 1, "method": "m-1",
 "device": {"name": "Test GPU", "arch": "sm_89"},
 "cases": [{"name": "a", "flops": 2000, "reference": "blas",
            "kernel_us": [2.5, 3], "reference_us": [1, 1.5]},
           {"name": "b", "bytes": 8, "kernel_us": [7], "novel": [1, {"x": null}]}]})";

TEST_CASE("a run file needs few fields, and may have others") {
  const Run run = parse_run(as_notepad_saves(least_run), "r.json");
  REQUIRE(run.cases.size() == 2);
  CHECK(run.cases[0].kernel_us == std::vector{2.5, 3.0});
  CHECK(run.cases[0].bound == Bound::compute);
  CHECK(run.cases[1].bound == Bound::memory);
  CHECK(run.cases[1].reference.empty());
}

TEST_CASE("a broken run file is refused with file, line and cause") {
  const auto [from, to, line, cause] = GENERATE(table<const char*, const char*, int, const char*>({
      {"\"format\": 1", "\"format\": 2", 1, "newer"},
      {"\"method\"", "\"how\"", 1, "`method` is missing"},
      {"\"Test GPU\"", "4060", 2, "must be text"},
      {"2000", "-2000", 3, "negative"},
      {"2000", "2000, \"flops\": 1", 3, "duplicate key"},
      {"2000", "2000, \"status\": \"fine\"", 3, "ok, wrong, unsupported or inconclusive"},
      {"2.5", "0", 4, "must be positive"},
      {"2.5", "-2.5", 4, "must be positive"},
      {"2.5", "1e300", 4, "out of range"},
      {"2.5", "1e999", 4, "overflow"},
      {"2.5", "NaN", 4, "NaN"},
      {"3]", "null]", 4, "not a number"},
      {"2.5", "\"2.5\"", 4, "not a number"},
      {"2.5", "2,5", 4, "3 samples in `kernel_us` but 2"},
      {"[7]", "[]", 5, "no samples"},
      {"[7]", "7", 5, "must be a list"},
      {"\"b\"", "\"a\"", 5, "duplicate case `a`, first on line 3"},
      {"\"b\"", "\"\"", 5, "empty"},
      {"}]}]}", "}]", 5, "end of input"},
      {" \"cases\"", "=======\n \"cases\"", 3, "merge-conflict"},
  }));
  const std::string text = edited(least_run, from, to);
  CHECK_THAT(refusal([&] { parse_run(text, "r.json"); }),
             StartsWith(fmt::format("exit 2: r.json:{}: ", line)) && ContainsSubstring(cause));
}

TEST_CASE("a run file past a limit is refused") {
  const auto cause = [](std::string_view from, const std::string& piece, std::size_t times) {
    std::string many;
    for (std::size_t i = 0; i < times; ++i) many += piece;
    return refusal([&] { parse_run(edited(least_run, from, many + std::string(from)), "r.json"); });
  };
  CHECK_THAT(cause("7]", "1,", limits::samples), ContainsSubstring("limit of 100000 samples"));
  CHECK_THAT(cause("{\"name\": \"a\"", "{},", limits::cases), ContainsSubstring("limit of 25000"));
  CHECK_THAT(cause("{\"name\": \"a\"", R"({"kernel_us": [1]},)", limits::cases),
             ContainsSubstring("limit of 25000 cases"));
  CHECK_THAT(cause("{\"x\"", "[", 100'000), ContainsSubstring("nesting"));
  CHECK_THAT(cause("a\",", "a", limits::name_bytes), ContainsSubstring("limit of 500 bytes"));
  CHECK_THAT(cause("novel", "a", limits::json_value_bytes),
             ContainsSubstring("r.json:5: a value is longer than the limit of 1 MiB"));
  CHECK_THAT(cause("7]", "1", limits::json_value_bytes), ContainsSubstring("limit of 1 MiB"));
  CHECK(cause("7]", "251.23456789012, ", limits::samples - 1) == "accepted");
}

TEST_CASE("a worker's replies are read by the same code") {
  const Node reply =
      parse_json(R"({"controls": [{"name": "memory/long", "bound": "memory", "us": [1]}],
                                    "stolen": 0.25, "name": "a", "status": "ok"})",
                 "reply");
  CHECK(parse_controls(reply).at(0).bound == Bound::memory);
  CHECK(parse_machine(reply).stolen == 0.25);
  CHECK(parse_untimed_case(reply).name == "a");
  CHECK_THAT(refusal([&] { parse_case(reply); }), ContainsSubstring("`kernel_us` is missing"));
}

// Users keep such files for years. Add samples for a later format, but never edit these.
TEST_CASE("files of format 1 still open, and mean the same") {
  const BaselineFile file = read_baseline(test_data / "format1" / "baseline.yaml");
  const Run run = read_run(test_data / "format1" / "run.json");
  const Judgement judgement = judge({run}, file.baseline);
  CHECK(named(judgement, Verdict::pass) == Names{"compute", "short"});
  CHECK(named(judgement, Verdict::regression) == Names{"memory"});
  CHECK(named(judgement, Verdict::improved) == Names{"host"});
  CHECK(named(judgement, Verdict::wrong) == Names{"broken"});
  CHECK(named(judgement, Verdict::unsupported) == Names{"huge"});
  CHECK(judgement.rules.size() == 1);
  CHECK(file.baseline.cases.at("short").reference_noise == 0.2);
  CHECK(file.baseline.controls.at("compute/short").noise == 0.05);
  CHECK(parse_baseline(format_baseline(file.baseline), "") == file.baseline);
  // No field of the sample is lost on the way.
  std::string sample = read_file(test_data / "format1" / "run.json", limits::run_bytes);
  std::erase(sample, '\r');  // git may check it out with CRLF
  CHECK(format_run(run) == edited(sample, "GPU-0", fingerprint("GPU-0")));
}

TEST_CASE("the clocks and stolen time of format 1 still open, and mean the same") {
  const Baseline baseline = read_baseline(test_data / "format1" / "clocks.yaml").baseline;
  const Run run = read_run(test_data / "format1" / "clocks.json");
  // Everything takes 8% longer, at a clock that explains it.
  CHECK(named(judge({run}, baseline), Verdict::pass) == Names{"long"});
  const Expectation& line = baseline.cases.at("long");
  CHECK((line.work == 2e10 && line.clock_mhz == 2700 && line.beside_mhz == 2700 && line.sweep));
  CHECK(baseline.controls.at("compute/long").clock_mhz == 2700);
  std::string sample = read_file(test_data / "format1" / "clocks.json", limits::run_bytes);
  std::erase(sample, '\r');
  CHECK(format_run(run) == sample);
}

TEST_CASE("files of different builds are named") {
  const ScratchFolder folder;
  write_file(folder.path / "one.json", format_run(made_up()[0]));
  write_file(folder.path / "two.json", format_run(with_version(made_up(), "blas", "2")[0]));
  CHECK_THAT(refusal([&] {
               read_runs({folder.path / "one.json", folder.path / "two.json"});
             }),
             ContainsSubstring("one.json and ") &&
                 ContainsSubstring("two.json are runs of different builds"));
}

TEST_CASE("files are replaced whole, and read within a limit") {
  const ScratchFolder folder;
  const std::filesystem::path path = folder.path / "new" / "file";
  write_file(path, "the first text");
  write_file(path, "a\r\n");
  CHECK(read_file(path, 3) == "a\r\n");
  CHECK(std::distance(std::filesystem::directory_iterator(path.parent_path()), {}) == 1);
  CHECK_THAT(refusal([&] { read_file(path, 2); }), ContainsSubstring("larger than the limit"));
  CHECK_THAT(refusal([&] { read_file(folder.path, 2); }), ContainsSubstring("cannot read"));
  CHECK_THAT(refusal([&] { read_file(path / "absent", 2); }), ContainsSubstring("cannot read"));
  CHECK_THAT(refusal([&] { write_file(folder.path, ""); }), ContainsSubstring("cannot write"));
  CHECK_THAT(refusal([&] { write_file(path / "below", ""); }), ContainsSubstring("cannot write"));
}

TEST_CASE("globs") {
  CHECK(glob_matches("sgemm/*", "sgemm/tiled/512"));
  CHECK(glob_matches("*til?d*2", "sgemm/tiled/512"));
  CHECK(glob_matches("a[1]**", "a[1]"));
  CHECK_FALSE(glob_matches("tiled", "sgemm/tiled/512"));
  CHECK_FALSE(glob_matches("*a*a*a*a*a*a*a*a*a*a*b", std::string(400, 'a')));
}

}  // namespace
}  // namespace kernelgate::gate
