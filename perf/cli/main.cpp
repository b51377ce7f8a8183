// The command line, and the one place that turns an outcome into an exit code.
#include <fmt/format.h>
#include <CLI/CLI.hpp>
#include <cstdlib>
#include <iostream>
#include <sstream>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/suite.hpp"
#include "report/text.hpp"
#include "supervise/provenance.hpp"

namespace kernelgate::cli {
namespace {

using Command = io::Exit (*)(const Options&);

constexpr double longest_wait_s = 86'400;

// An empty value, as from an unset shell variable, must not pass for an absent flag.
const CLI::Validator not_empty(
    [](const std::string& value) { return value.empty() ? "the value is empty" : ""; }, "");

// CLI11 alone reads 1,5 as 15 and 010 as 8.
const CLI::Validator whole_number(
    [](const std::string& text) -> std::string {
      const bool plain = text.find_first_not_of("0123456789") == std::string::npos &&
                         (text == "0" || !text.starts_with('0'));
      return plain ? "" : text + " is not a plain whole number";
    },
    "");

CLI::Validator seconds_from(double least) {
  return {[least](const std::string& text) -> std::string {
            char* end = nullptr;
            const double value = std::strtod(text.c_str(), &end);
            if (*end == '\0' && value >= least && value <= longest_wait_s) return "";
            return fmt::format("{} is not a number of seconds from {} to {}, such as 2.5", text,
                               least, longest_wait_s);
          },
          ""};
}

int show_error(const std::exception& error, io::Exit code) {
  std::istringstream lines(std::string("kernelgate: ") + error.what());
  for (std::string line; std::getline(lines, line);) print_progress(line);
  if (code != io::Exit::no_gpu) {
    publish_to_github(report::annotation("error", "", "kernelgate", error.what()), "");
  }
  return static_cast<int>(code);
}

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", "kernelgate " KERNELGATE_VERSION);
    app_.require_subcommand(0, 1);
    app_.footer(
        "Exit codes: 0 passed, 1 regression, 2 bad input, 3 wrong result, 4 inconclusive,\n"
        "5 no baseline, 77 no GPU.");
    add_inspecting_commands();
    add_check();
    add_record();
    add_other_commands();
  }

  int run(int argc, char** argv) {
    try {
      app_.parse(argc, app_.ensure_utf8(argv));
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == 0 ? 0 : static_cast<int>(io::Exit::bad_input);
    }
    if (app_.get_subcommands().empty()) {
      std::cerr << app_.help();
      return static_cast<int>(io::Exit::bad_input);
    }
    const CLI::App* chosen = app_.get_subcommands().front();
    options_.program = argv[0];
    fill_in_defaults(*chosen);
    const io::Exit outcome = outcome_of(commands_.at(chosen));
    if (!options_.report_only || outcome == io::Exit::passed) return static_cast<int>(outcome);
    print_progress("--report-only: exit 0 in place of " +
                   std::to_string(static_cast<int>(outcome)));
    return 0;
  }

 private:
  io::Exit outcome_of(Command command) const {
    try {
      return command(options_);
    } catch (const io::Error& error) {
      // A foreign benchmark's crash is a verdict too, though there is no table to show it in.
      if (error.code() != io::Exit::wrong) throw;
      show_error(error, error.code());
      return error.code();
    }
  }

  void begin(const char* name, const char* description, Command command) {
    current_ = app_.add_subcommand(name, description);
    commands_[current_] = command;
  }

  template <class Value>
  CLI::Option* value(const char* name, Value& target, const char* kind, const char* description) {
    return current_->add_option(name, target, description)->type_name(kind)->check(not_empty);
  }

  CLI::Option* flag(const char* name, bool& target, const char* description) {
    return current_->add_flag(name, target, description);
  }

  void case_flags() {
    value("--suite", options_.suite, "PROGRAM", "The suite; default: the one beside this program");
    value("--filter", options_.filters, "GLOB", "Only the cases that match; repeatable")
        ->allow_extra_args(false);
  }

  void gpu_flags() {
    case_flags();
    value("--device", options_.device, "N", "The card, as CUDA numbers it; default: 0")
        ->check(whole_number)
        ->check(CLI::Range(0, 1023).description(""));
    value("--seed", options_.seed, "N", "Seed of the inputs")
        ->check(whole_number)
        ->capture_default_str();
    value("--timeout", options_.timeout_s, "SECONDS", "Deadline of one case; default: 30")
        ->check(seconds_from(1e-3));
  }

  void sweeps_flag() { flag("--sweeps", options_.sweeps, "Also the sweep cases"); }

  void measuring_flags() {
    gpu_flags();
    sweeps_flag();
    value("--wait", options_.wait_s, "SECONDS", "How long to wait for a quiet machine")
        ->check(seconds_from(0))
        ->capture_default_str();
  }

  CLI::Option* processes_flag(const char* names, const char* description) {
    return value(names, options_.processes, "N", description)
        ->check(whole_number)
        ->check(CLI::Range(1, 1000).description(""));
  }

  void json_flag() { value("--json", options_.json, "FILE", "Write the result as JSON"); }
  void csv_flag() { value("--csv", options_.csv, "FILE", "Write the table as CSV"); }
  void markdown_flag() { value("--markdown", options_.markdown, "FILE", "Write it as Markdown"); }
  void reports_flag() { value("--reports", options_.reports, "DIR", "Keep reports and runs here"); }

  void verdict_flags() {
    json_flag();
    value("--junit", options_.junit, "FILE", "Write the verdicts as JUnit XML");
    markdown_flag();
    csv_flag();
    reports_flag();
    flag("--report-only", options_.report_only, "Exit 0 whatever the verdict");
  }

  void evidence_flags() {
    measuring_flags();
    auto* runs = value("--run", options_.runs, "RUN.json", "Read these runs instead of measuring");
    auto* exec = value("--exec", options_.exec, "CMD", "Measure a benchmark that writes JSON to {}")
                     ->excludes(runs);
    auto* file = value("--baseline", options_.baseline, "FILE", "The baseline");
    value("--baselines", options_.baselines, "DIR", "Choose the baseline here, by the GPU's name")
        ->excludes(file);
    current_
        ->add_option("--resources", options_.resources,
                     "Registers, spills and occupancy from this ptxas output, without a GPU")
        ->type_name("[DIR]")
        ->expected(0, 1)
        ->excludes(runs, exec, file);
  }

  void add_inspecting_commands() {
    begin("list", "Print the names of the cases; needs no GPU", list_command);
    case_flags();
    sweeps_flag();
    flag("--kernels", options_.kernels, "Print their kernels instead");
    value("--kind", options_.kind, "KIND", "Only cases of this kind")
        ->check(CLI::IsMember({"test", "time", "sweep"}));
    flag("--counters", options_.counters, "Only cases with a rule on a hardware counter");

    begin("verify", "Run the correctness cases", verify_command);
    gpu_flags();
    json_flag();
    value("--sanitizer", options_.sanitizer, "TOOL", "Run the small cases under compute-sanitizer")
        ->check(CLI::IsMember({"memcheck", "racecheck", "initcheck", "synccheck"}));

    begin("run", "Measure and print the table, without a verdict", run_command);
    measuring_flags();
    value("--run", options_.runs, "RUN.json", "Show this run instead of measuring")->expected(1);
    value("--out", options_.out, "RUN.json", "Write the run");
    csv_flag();
    markdown_flag();
  }

  void add_check() {
    begin("check", "Measure, judge against the baseline and report", check_command);
    evidence_flags();
    verdict_flags();
  }

  void add_record() {
    begin("record", "Measure in several processes and write the baseline", record_command);
    evidence_flags();
    processes_flag("--runs,--processes", "How many processes measure; default: 5")
        ->excludes("--run");
    current_->add_option("--reason", options_.reason, "Why the gate may loosen")->type_name("TEXT");
    flag("--renew", options_.renew, "The machine has changed: rewrite every figure");
    reports_flag();
  }

  void add_other_commands() {
    begin("diff", "Tell a reviewer what a baseline change does", diff_command);
    value("old", options_.old_file, "FILE", "The baseline before")->required();
    value("new", options_.new_file, "FILE", "The baseline after")->required();
    markdown_flag();

    begin("compare", "Judge one build against another, without a baseline", compare_command);
    measuring_flags();
    value("--against", options_.against, "PROGRAM", "The older build's suite")->required();
    processes_flag("--runs,--processes", "How many processes measure each build; default: 3");
    verdict_flags();

    begin("selftest", "Measure this GPU's false-alarm and detection rates", selftest_command);
    measuring_flags();
    processes_flag("--processes", "How many processes are judged; default: 20");
    json_flag();
    markdown_flag();

    begin("profile", "Collect and check Nsight Compute counters", profile_command);
    gpu_flags();
    sweeps_flag();
    flag("--check", options_.check_counters,
         "Only cases with a counter rule; fail where it breaks");
    json_flag();
    markdown_flag();
    reports_flag();

    begin("import", "Convert nvbench or Google Benchmark JSON to a run", import_command);
    value("file", options_.file, "FILE", "The benchmark's JSON")->required();
    value("--out", options_.out, "RUN.json", "The run to write")->required();
    value("--device", options_.device, "N", "Which of nvbench's devices; default: the first");
  }

  void fill_in_defaults(const CLI::App& chosen) {
    options_.suite_given = !options_.suite.empty();
    if (!options_.suite_given) {
      const auto self = supervise::own_program();
      options_.suite =
          self.parent_path() / (options_.exec.empty() ? "kernelgate-suite" : "kernelgate-controls");
      if (self.extension() == ".exe") options_.suite += ".exe";
    }
    const CLI::Option* resources = chosen.get_option_no_throw("--resources");
    if (resources != nullptr && resources->count() > 0 && options_.resources.empty()) {
      options_.resources = ptxas_folder(options_.suite);
    }
  }

  CLI::App app_{"Fails a build when a CUDA kernel becomes wrong or slower", "kernelgate"};
  CLI::App* current_ = nullptr;
  std::map<const CLI::App*, Command> commands_;
  Options options_;
};

}  // namespace
}  // namespace kernelgate::cli

int main(int argc, char** argv) {
  using namespace kernelgate;
  try {
    return cli::CommandLine().run(argc, argv);
  } catch (const io::Error& error) {
    return cli::show_error(error, error.code());
  } catch (const std::exception& error) {
    return cli::show_error(error, io::Exit::bad_input);
  }
}
