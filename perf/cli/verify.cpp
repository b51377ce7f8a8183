// `verify`: runs the correctness cases, also under compute-sanitizer.
#include <fmt/format.h>
#include <algorithm>

#include "cli/command_line.hpp"
#include "cli/output.hpp"
#include "cli/suite.hpp"
#include "report/verification.hpp"
#include "supervise/sanitizer.hpp"

namespace kernelgate::cli {
namespace {

constexpr double sanitized_timeout_s = 120;

class KernelAnnouncer {
 public:
  explicit KernelAnnouncer(const std::vector<supervise::ListedCase>& cases) : cases_(cases) {}

  void operator()(const supervise::ListedCase& next) {
    if (next.kernel == kernel_) return;
    kernel_ = next.kernel;
    const auto count = std::ranges::count(cases_, kernel_, &supervise::ListedCase::kernel);
    print_progress(fmt::format("{}: {} {}", kernel_, count, count == 1 ? "case" : "cases"));
  }

 private:
  const std::vector<supervise::ListedCase>& cases_;
  std::string kernel_;
};

void verify_plainly(supervise::Worker& worker, const std::vector<supervise::ListedCase>& cases,
                    std::uint32_t seed, model::Run& run) {
  KernelAnnouncer announce(cases);
  for (const auto& listed : cases) {
    announce(listed);
    auto reply = worker.verify(listed.name, seed);
    // These are slow, so say why.
    if (reply.fatal) print_progress(listed.name + ": " + reply.result.message);
    run.cases.push_back(supervise::absorb(run, std::move(reply)));
  }
  worker.close();
}

std::vector<model::CaseResult> verify_sanitized(const Options& options,
                                                const std::vector<supervise::ListedCase>& cases) {
  auto wrapped = worker_options(options);
  wrapped.wrapper = supervise::sanitizer_command(options.sanitizer);
  // The tools slow a kernel down a hundredfold, and racecheck follows every shared access.
  wrapped.most_bytes = options.sanitizer == "racecheck" ? 64 << 10 : 1 << 20;
  wrapped.timeout = supervise::Seconds(options.timeout_s.value_or(sanitized_timeout_s));
  auto results = supervise::sanitize(wrapped, cases, options.seed, KernelAnnouncer(cases));
  if (std::ranges::all_of(results,
                          [](auto& c) { return c.status == model::Status::unsupported; })) {
    throw io::Error(fmt::format("{} checked nothing, since no case could run. The first: {}",
                                options.sanitizer, results.front().message));
  }
  return results;
}

io::Exit verify_command(const Options& options) {
  supervise::Worker worker(worker_options(options));
  const auto cases = select_cases(worker.list(), options, {supervise::Kind::test});
  model::Run run{.seed = options.seed, .device = worker.open().device};
  const auto lock = lock_gpu(run.device);
  if (options.sanitizer.empty()) {
    verify_plainly(worker, cases, options.seed, run);
  } else {
    worker.close();
    run.cases = verify_sanitized(options, cases);
  }
  for (std::size_t index = 0; index < cases.size(); ++index) {
    run.cases[index].source = cases[index].source;
  }
  const report::Verification found{run, options.sanitizer, command_words(options, "verify")};
  print_report(found.terminal());
  publish_to_github(found.annotations(), found.markdown());
  write_output(options.json, found.json());
  return found.exit_code();
}

void declare_verify(CommandLine& line) {
  line.begin("verify", "Run the correctness cases", verify_command);
  line.gpu_flags();
  line.json_flag();
  line.value("--sanitizer", line.options().sanitizer, "TOOL",
             "Run the small cases under compute-sanitizer")
      ->check(CLI::IsMember({"memcheck", "racecheck", "initcheck", "synccheck"}));
}

const Command verify_registration{20, declare_verify};

}  // namespace
}  // namespace kernelgate::cli
