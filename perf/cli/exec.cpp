#include "cli/exec.hpp"

#include <fmt/format.h>
#include <map>
#include <random>

#include "cli/output.hpp"
#include "import/import.hpp"
#include "io/error.hpp"
#include "io/files.hpp"
#include "report/text.hpp"
#include "supervise/gpu_lock.hpp"
#include "supervise/process.hpp"

namespace kernelgate::cli {
namespace {

constexpr double benchmark_timeout_s = 3600;

class ScratchFolder {
 public:
  ScratchFolder() {
    std::random_device random;
    do {
      path_ = std::filesystem::temp_directory_path() / fmt::format("kernelgate-{:08x}", random());
    } while (!std::filesystem::create_directory(path_));
    std::filesystem::permissions(path_, std::filesystem::perms::owner_all);
  }
  ~ScratchFolder() {
    std::error_code left_behind;
    std::filesystem::remove_all(path_, left_behind);
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  std::filesystem::path operator/(const char* name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

std::vector<std::string> in_shell(const std::string& line,
                                  const std::map<std::string, std::string>& variables,
                                  [[maybe_unused]] const ScratchFolder& scratch) {
  std::string script;
#ifdef _WIN32
  // cmd.exe does not undo the escaping of an argument's quotes, so the line travels in a file.
  for (const auto& [name, value] : variables) script += fmt::format("@set {}={}\r\n", name, value);
  const auto file = scratch / "benchmark.cmd";
  io::write_file(file, script + '@' + line + "\r\n");
  return {"cmd", "/d", "/c", file.string()};
#else
  for (const auto& [name, value] : variables) {
    script += fmt::format("export {}={}; ", name, report::shell_command({value}));
  }
  // The benchmark gets a process group of its own, which a watcher ends once our pipe to it closes.
  // So nothing of it keeps the GPU after a deadline, or after this process has died.
  script += R"(exec 3<&0 </dev/null; { read -r _ <&3; kill -s KILL -- -$$; } >/dev/null 2>&1 &
sh -c "$1" 3<&-; exit)";
  return {"setsid", "sh", "-c", script, "sh", line};
#endif
}

std::string with_path(const std::string& line, const std::filesystem::path& file) {
  return report::replaced(line, "{}", report::shell_command({file.generic_string()}));
}

// A benchmark that fails has crashed, unless the shell could not even start it.
io::Exit exit_for(int status) {
  constexpr int not_executable = 126;
  constexpr int not_found = 127;
  constexpr int not_found_by_cmd = 9009;
  const bool started =
      status != not_executable && status != not_found && status != not_found_by_cmd;
  return started ? io::Exit::wrong : io::Exit::bad_input;
}

}  // namespace

model::Run run_benchmark(const Options& options, const model::Device& device) {
  const ScratchFolder scratch;
  const auto results = scratch / "results.json";
  const bool names_file = options.exec.find("{}") != std::string::npos;
  std::map<std::string, std::string> variables{{supervise::lock_held_variable, device.uuid}};
  // The benchmark's first card must be the one that is locked and watched.
  if (options.device) variables["CUDA_VISIBLE_DEVICES"] = device.uuid;

  print_progress("Running " + options.exec);
  const double limit = options.timeout_s.value_or(benchmark_timeout_s);
  const auto finished =
      supervise::run_program(in_shell(with_path(options.exec, results), variables, scratch),
                             supervise::Errors::shown, supervise::Seconds(limit));
  if (finished.timed_out) {
    throw io::Error(fmt::format("hang: `{}` did not end within {:g} s", options.exec, limit),
                    io::Exit::wrong);
  }
  if (finished.status != 0) {
    throw io::Error(
        fmt::format("`{}` ended with {}", options.exec, supervise::describe_exit(finished.status)),
        exit_for(finished.status));
  }
  if (!names_file) io::write_file(results, finished.output);
  if (!std::filesystem::exists(results) || std::filesystem::is_empty(results)) {
    throw io::Error(fmt::format(
        "`{}` gave no results. It must write JSON to the path that replaces {{}}, or without {{}} "
        "to its standard output.",
        options.exec));
  }
  try {
    return importer::import_run(results);
  } catch (const io::Error& error) {
    throw io::Error(fmt::format("cannot read what `{}` wrote: {}", options.exec, error.what()));
  }
}

}  // namespace kernelgate::cli
