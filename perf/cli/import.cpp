#include "import/import.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/command_line.hpp"
#include "model/run_file.hpp"
#include "session/output.hpp"

namespace kernelgate::cli {
namespace {

struct ImportOptions {
  std::filesystem::path file;
  std::filesystem::path out;
};

io::Exit import_command(const Options& options, const ImportOptions& own) {
  if (std::error_code absent; std::filesystem::equivalent(own.file, own.out, absent)) {
    throw io::Error(fmt::format("--out would overwrite {} itself", own.file.string()));
  }
  const model::Run run = importer::import_run(own.file, options.device);
  write_output(own.out, model::format_run(run));

  for (const model::CaseResult& imported : run.cases) {
    if (imported.status != model::Status::wrong) continue;
    print_progress(fmt::format("{} failed: {}", imported.name, imported.message));
  }
  for (const std::string& note : run.notes) print_progress(note);
  const auto count = [&](model::Status status) {
    return std::ranges::count(run.cases, status, &model::CaseResult::status);
  };
  // Standard output stays free for `--out /dev/stdout`.
  print_progress(fmt::format("Imported the results of {} into {}: {} timed, {} skipped, {} failed.",
                             run.device.name, own.out.string(), count(model::Status::ok),
                             count(model::Status::unsupported), count(model::Status::wrong)));
  return io::Exit::passed;
}

void declare_import(CommandLine& line) {
  auto& own =
      line.begin("import", "Convert nvbench or Google Benchmark JSON to a run", import_command);
  line.value("file", own.file, "FILE", "The benchmark's JSON")->required();
  line.value("--out", own.out, "RUN.json", "The run to write")->required();
  line.value("--device", line.options().device, "N",
             "Which of nvbench's devices; default: the first");
}

const Command import_registration{100, declare_import};

}  // namespace
}  // namespace kernelgate::cli
