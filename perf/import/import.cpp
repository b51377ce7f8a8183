#include "import/import.hpp"

#include <fmt/format.h>

#include <map>
#include <string_view>

#include "import/benchmarks.hpp"
#include "io/error.hpp"
#include "io/files.hpp"
#include "io/limits.hpp"
#include "model/run_file.hpp"

namespace kernelgate::importer {
namespace {

// Google Benchmark writes a counter that is not finite as a bare word, which JSON does not allow.
void replace_bare_words_with_null(std::string& json) {
  bool quoted = false;
  for (std::size_t i = 0; i < json.size(); ++i) {
    if (json[i] == '"') quoted = !quoted;
    if (quoted && json[i] == '\\') ++i;
    if (quoted || json[i] != ':') continue;
    for (const std::string_view word : {": NaN", ": -NaN", ": Infinity", ": -Infinity"}) {
      if (json.compare(i, word.size(), word) == 0) {
        json.replace(i, word.size(), fmt::format("{:<{}}", ":null", word.size()));
      }
    }
  }
}

// Both tools let two benchmarks share a name.
void number_repeated_names(std::vector<model::CaseResult>& cases) {
  std::map<std::string, int> seen;
  for (model::CaseResult& imported : cases) {
    const int count = ++seen[imported.name];
    if (count > 1) imported.name += fmt::format("#{}", count);
  }
}

}  // namespace

model::Run import_run(const std::filesystem::path& file, std::optional<int> device) {
  const std::string original = io::read_file(file, io::limits::run_bytes);
  std::string json = io::from_utf16(original, file.string()).value_or(original);
  replace_bare_words_with_null(json);
  // Google Benchmark writes a user's counters and context after its own fields, whatever their
  // names.
  const io::Node root = io::parse_json(json, file.string(), io::RepeatedKeys::first_wins);
  if (root.find("cases") != nullptr) return model::parse_run(original, file.string());

  model::Run run;
  if (root.find("context") != nullptr) {
    run = google_benchmark_run(root);
  } else if (root.find("devices") != nullptr || root.find("meta") != nullptr) {
    run = nvbench_run(io::parse_json(json, file.string()), file, device);
  } else {
    root.fail("this is not nvbench's JSON, Google Benchmark's JSON or a kernelgate run file");
  }
  if (run.cases.empty()) root.fail("it holds no benchmark results");
  number_repeated_names(run.cases);
  // What is imported must read back, so a run file's limits apply here too.
  return model::parse_run(model::format_run(run),
                          fmt::format("the run made from {}", file.string()));
}

}  // namespace kernelgate::importer
