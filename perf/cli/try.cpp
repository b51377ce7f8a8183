// `try`: builds a source file into a suite, verifies it, and times it beside its last good build.
#include <fmt/format.h>
#include <algorithm>
#include <set>

#include "cli/command_line.hpp"
#include "io/files.hpp"
#include "io/limits.hpp"
#include "io/lines.hpp"
#include "launches/same_code.hpp"
#include "model/filter.hpp"
#include "project/cached_build.hpp"
#include "project/nearby_sources.hpp"
#include "project/python_build.hpp"
#include "report/report.hpp"
#include "report/text.hpp"
#include "session/comparison.hpp"
#include "session/diagnosis.hpp"
#include "session/output.hpp"
#include "session/repeats.hpp"
#include "session/session.hpp"
#include "session/suite.hpp"
#include "session/tracing.hpp"
#include "session/try_build.hpp"
#include "session/verifier.hpp"
#include "supervise/python_suite.hpp"

namespace kernelgate::cli {
namespace {

struct TryOptions {
  std::filesystem::path file;
  std::vector<std::string> build_words;  // further sources, and flags for nvcc
  std::string arch = "89";               // without a GPU
};

// The answer is wanted within seconds, and an edit's effect is large beside a gate's tolerance.
constexpr double try_budget_ms = 40;
constexpr int try_processes = 1;
constexpr supervise::Seconds most_lost_to_crashes{3};  // for each kernel

constexpr const char* how_to_register =
    "registers no kernel. For a tutorial's SGEMM, add at the top:\n"
    "  #include <kernelgate/sgemm.hpp>\n"
    "and below its launcher, outside any function:\n"
    "  static const kernelgate::Register mine{\"sgemm/mine\", "
    "kernelgate::plain_sgemm(my_launcher)};\n"
    "For a launcher that ends in (dim3 grid, dim3 block), or a __global__ function, give a block:\n"
    "  kernelgate::plain_sgemm(my_launcher, {.block = {32, 32}})\n"
    "docs/adopting.md shows how for any other kernel.";

// A neighbour's kernels may not be this file's, so the user decides.
io::Error nothing_registered(const std::filesystem::path& file) {
  std::string text = fmt::format("{} {}", file.string(), how_to_register);
  std::vector<std::string> others;
  for (const auto& other : project::neighbours_that_register({canonical(file)}))
    others.push_back(proximate(other).string());
  if (!others.empty())
    text += "\nOr try a file that has a registration: " + io::first_few(others, 3);
  return io::Error(text);
}

std::vector<std::string> try_words(const Options& options, const TryOptions& own) {
  std::vector<std::string> words{options.program, "try", own.file.string()};
  words.insert(words.end(), own.build_words.begin(), own.build_words.end());
  Options unnamed = options;
  unnamed.suite_given = false;
  unnamed.against.clear();
  const auto flags = command_words(unnamed, "");
  words.insert(words.end(), flags.begin() + 2, flags.end());
  return words;
}

struct TryResult {
  io::Exit exit = io::Exit::passed;
  std::string text;
  std::optional<gate::Judgement> comparison;
};

// `timed` selects the cases, and `options` are those of the command that repeats a failure.
TryResult time_alone(const Options& timed, const Options& options, const TryOptions& own) {
  Session session(timed);
  const auto lock = lock_gpu(session.device());
  const model::Run run = session.measure();
  const bool timed_any =
      std::ranges::count(run.cases, model::Status::ok, &model::CaseResult::status) != 0;
  const io::Exit exit = exit_code_of(run);
  return {exit == io::Exit::passed && !timed_any ? io::Exit::unrecorded : exit,
          report::terminal(report::document(run)) +
              how_to_repeat(run, options, try_words(options, own))};
}

TryResult time_beside_last_good(const Options& timed, const Options& options, const TryOptions& own,
                                const std::optional<EarlyRun>& early) {
  if (options.against.empty()) return time_alone(timed, options, own);
  try {
    const gate::Judgement judgement = compare_builds(timed, Confirm::small_changes, early);
    const report::Context context{.repeat = try_words(options, own),
                                  .accept = {},
                                  .selection = selection_words(options),
                                  .baseline = "the last good build",
                                  .remarks = resources_that_moved(options, judgement)};
    return {judgement.exit_code(), report::terminal(report::document(judgement, context)),
            judgement};
  } catch (const io::Error& error) {
    if (std::string_view(error.what()).starts_with(options.against.string() + " does not import")) {
      print_report(fmt::format("Not compared with the last good build: {}\n", error.what()));
    } else if (error.code() == io::Exit::unrecorded) {
      print_progress("The last good build has none of these cases");
    } else {
      throw;
    }
    return time_alone(timed, options, own);
  }
}

// Messages name `verify --sanitizer`, which by itself would not find this file's suite.
std::string how_to_sanitize(Options options, const TryOptions& own, const std::string& report) {
  if (!options.sanitizer.empty() || report.find("--sanitizer memcheck") == std::string::npos) {
    return "";
  }
  options.sanitizer = "memcheck";
  return fmt::format("\nTo find the line that crashed:\n  {}\n",
                     report::shell_command(try_words(options, own)));
}

// Narrows `options` down to the timed cases of the kernels that have not failed. False if none is.
bool select_for_timing(Options& options, std::vector<supervise::ListedCase> cases,
                       const report::Verification& found) {
  std::set<std::string> failed;
  for (const auto& verified : found.cases) {
    if (verified.result.failed()) failed.insert(verified.kernel);
  }
  std::erase_if(cases, [&](const supervise::ListedCase& listed) {
    return listed.kind == supervise::Kind::test || failed.contains(listed.kernel);
  });
  options.filters.clear();
  for (const auto& listed : cases) options.filters.push_back(model::glob_for(listed.name));
  return !cases.empty();
}

TryResult verify_and_time(const Options& options, const TryOptions& own, Verifier& verifier,
                          const std::vector<supervise::ListedCase>& cases,
                          const std::optional<EarlyRun>& early) {
  const auto found = verifier.verify(cases, most_lost_to_crashes);
  TryResult verified{found.exit_code(), report::terminal(found.document())};
  const bool has_tests =
      std::ranges::count(cases, supervise::Kind::test, &supervise::ListedCase::kind) != 0;
  Options timed = options;
  if (!options.sanitizer.empty() || (has_tests && !found.ran_any()) ||
      !select_for_timing(timed, cases, found)) {
    return verified;
  }
  if (verified.exit != io::Exit::wrong && verified.exit != io::Exit::inconclusive) {
    TryResult result = time_beside_last_good(timed, options, own, early);
    if (!found.cases.empty()) result.text += "\nCorrectness: " + verified.text;
    return result;
  }
  try {
    const TryResult others = time_beside_last_good(timed, options, own, early);
    verified.text += "\nThe other kernels: " + others.text;
    if (others.exit == io::Exit::wrong) verified.exit = others.exit;
  } catch (const io::Error& error) {
    print_progress(fmt::format("Cannot time the other kernels: {}", error.what()));
  }
  return verified;
}

std::vector<std::string> timed_names(const ListedCases& cases) {
  std::vector<std::string> names;
  for (const auto& listed : cases) {
    if (listed.kind != supervise::Kind::test) names.push_back(listed.name);
  }
  return names;
}

// After the verdict, since this takes about as long again, and need not be waited for.
void explain_try(const Options& options, const TryTarget& target, const ListedCases& cases,
                 const gate::Judgement& comparison, const std::filesystem::path& kept,
                 const std::string& source) {
  prepare_counters(options, comparison);
  launches::Traces traces;
  {
    const auto lock = lock_gpu(target.device);
    traces = trace_suite(options, options.suite, timed_names(cases));
  }
  launches::store_traces(kept, traces);
  if (!supervise::is_python(options.suite)) {
    const std::string table = resource_table(options, "sm_" + target.arch, !traces.empty());
    if (!table.empty()) print_report('\n' + table);
  }
  print_report(launches_of_try(options, comparison, traces));
  for (const std::string& sentence : launches::kernels_with_same_code(traces, source)) {
    print_report('\n' + report::plain_lines(sentence));
  }
  Remarks unused;
  print_report(counters_that_moved(options, comparison, unused));
}

// A comparison of today's kernel with itself would pass, whatever the edit has done.
bool runs_as_it_did(const std::filesystem::path& last_good) {
  const project::ChangedFiles changed = project::files_changed_since(last_good);
  if (!changed.lost.empty()) {
    print_report(fmt::format(
        "Not compared with the last good build, which would use today's {}. Only the project's own "
        "modules are kept with it.\n",
        io::first_few(changed.lost, 3)));
  } else if (!changed.kept.empty()) {
    print_progress("The last good build has the old " + io::first_few(changed.kept, 3));
  }
  return changed.lost.empty();
}

io::Exit try_command(const Options& given, const TryOptions& own) {
  const bool python = supervise::is_python(own.file);
  if (python && !own.build_words.empty()) {
    throw io::Error(own.build_words.front() +
                    " is no option of `try`, and a .py file is not built");
  }
  project::CachedBuild cache(project::build_inputs(own.file, own.build_words), print_progress);
  supervise::Spares spares;
  Options options = given;
  options.budget_ms = try_budget_ms;
  options.processes = given.processes.value_or(try_processes);
  options.spares = &spares;
  if (!python) print_step("Building " + own.file.string());
  const TryBuild built = build_and_measure_old(cache, options, own.arch);
  const TryTarget& target = built.target;
  const std::string source = io::read_file(own.file, io::limits::run_bytes);

  options.suite = python ? own.file : cache.suite();
  options.against = built.last_good;
  if (python && !options.against.empty() && !runs_as_it_did(options.against))
    options.against.clear();

  if (!target.no_gpu && options.sanitizer.empty())
    expect_interpreters(options, spares, *options.processes, 2);  // one verifies, and one traces
  Verifier verifier(options, [&own](const Options& other) { return try_words(other, own); });
  if (!python && verifier.listing().cases.empty()) throw nothing_registered(own.file);
  if (!python && options.against.empty()) {
    print_progress(fmt::format("To use this build with another command, such as `profile`, add {}",
                               report::shell_command({"--suite", options.suite.string()})));
  }
  using supervise::Kind;
  const auto cases =
      select_cases(verifier.listing(), options,
                   {Kind::test, Kind::time, options.sweeps ? Kind::sweep : Kind::time});
  if (target.no_gpu) {
    if (!python) print_report(resource_table(options, "sm_" + target.arch, false));
    cache.keep(target.setting);
    throw io::Error(*target.no_gpu);
  }

  const TryResult result = verify_and_time(options, own, verifier, cases, built.early);
  print_report(result.text + how_to_sanitize(options, own, result.text));
  const bool right =
      result.exit == io::Exit::passed || (result.comparison && result.exit != io::Exit::wrong);
  if (!right || !options.sanitizer.empty()) return result.exit;  // a sanitizer compares no outputs
  spares.end_those_of(options.against);  // Windows cannot move the folder of a program that runs
  cache.keep(target.setting);
  options.against = cache.last_good(target.setting).value_or("");  // `keep` has moved it
  explain_try(options, target, cases, result.comparison.value_or(gate::Judgement()),
              cache.last_kept(target.setting), source);
  return result.exit;
}

void declare_try(CommandLine& line) {
  auto& own = line.begin("try", "Verify a .cu or .py file, and time it beside its last good build",
                         try_command);
  CLI::App& command = line.command();
  line.value("file", own.file, "FILE", "The kernel and its registration")->required();
  command.allow_extras()->footer(
      "Any other word is a further source, a library or a flag for nvcc.");
  // CLI11 hands what follows `--` to the parent.
  command.preparse_callback([&command](std::size_t) { command.get_parent()->allow_extras(); });
  command.final_callback([&own, &command] {
    own.build_words = command.remaining();
    std::ranges::copy(command.get_parent()->remaining(), std::back_inserter(own.build_words));
    std::erase(own.build_words, "--");
  });
  line.python_flag();
  line.filter_flag();
  line.worker_flags();
  line.sweeps_flag();
  line.shape_flag();
  line.wait_flag();
  line.sanitizer_flag();
  line.processes_flag("--runs", "How many processes measure each build; default: 1");
  line.value("--arch", own.arch, "N", "Without a GPU, compile for sm_N")
      ->check(CLI::Range(75, 999).description(""))
      ->capture_default_str();
}

const Command try_registration{5, declare_try};

}  // namespace
}  // namespace kernelgate::cli
