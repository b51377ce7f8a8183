#include "formats/import.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "gate/run_file.hpp"

namespace kernelgate::cli {

gate::Exit import_command(const Options& options) {
  if (std::error_code absent; std::filesystem::equivalent(options.file, options.out, absent)) {
    throw gate::Error(fmt::format("--out would overwrite {} itself", options.file.string()));
  }
  const gate::Run run = formats::import_run(options.file, options.device);
  gate::write_run(options.out, run);

  for (const gate::Case& imported : run.cases) {
    if (imported.status != gate::Status::wrong) continue;
    print_progress(fmt::format("{} failed: {}", imported.name, imported.message));
  }
  for (const std::string& note : run.notes) print_progress(note);
  const auto count = [&](gate::Status status) {
    return std::ranges::count(run.cases, status, &gate::Case::status);
  };
  // Standard output stays free for `--out /dev/stdout`.
  print_progress(fmt::format("Imported the results of {} into {}: {} timed, {} skipped, {} failed.",
                             run.device.name, options.out.string(), count(gate::Status::ok),
                             count(gate::Status::unsupported), count(gate::Status::wrong)));
  return gate::Exit::passed;
}

}  // namespace kernelgate::cli
