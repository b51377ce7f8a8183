#include "session/verifier.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <map>
#include <set>

#include "report/text.hpp"
#include "session/output.hpp"
#include "session/suite.hpp"
#include "supervise/sanitizer.hpp"

namespace kernelgate::session {
namespace {

constexpr double sanitized_timeout_s = 120;

class KernelAnnouncer {
 public:
  explicit KernelAnnouncer(const std::vector<supervise::ListedCase>& cases) : cases_(cases) {}

  void operator()(const supervise::ListedCase& next) {
    if (next.kernel == kernel_) return;
    kernel_ = next.kernel;
    const auto count = std::ranges::count(cases_, kernel_, &supervise::ListedCase::kernel);
    print_progress(fmt::format("{}: {}", kernel_, report::counted(count, "case")));
  }

 private:
  const std::vector<supervise::ListedCase>& cases_;
  std::string kernel_;
};

model::VerifiedCase verified_case(const supervise::ListedCase& listed, supervise::Reply reply) {
  reply.result.source = listed.source;
  return {.result = std::move(reply.result),
          .kernel = listed.kernel,
          .cause = std::move(reply.cause),
          .size = listed.size,
          .notes = std::move(reply.notes)};
}

void add_traits(report::Verification& found, supervise::Listing listing) {
  std::map<std::string, std::vector<std::size_t>> traits;
  for (auto& listed : listing.cases) traits[listed.name] = std::move(listed.traits);
  for (auto& verified : found.cases) verified.traits = traits[verified.result.name];
  found.traits = std::move(listing.traits);
}

}  // namespace

Verifier::Verifier(const Options& options)
    : options_(options), worker_(worker_options(options)), listing_(worker_.list()) {}

report::Verification Verifier::verify(const std::vector<supervise::ListedCase>& cases,
                                      std::optional<supervise::Seconds> most_lost) {
  const model::Device device = worker_.open().device;
  const auto lock = lock_gpu(device);
  report::Verification found{
      .device = device.name,
      .seed = options_.seed,
      .sanitizer = options_.sanitizer,
      .repeat = command_words(options_, "verify"),
      .cases = options_.sanitizer.empty() ? run_plainly(cases, most_lost) : run_sanitized(cases)};
  found.other_cases_run = found.ran_any() || runs_any_but(cases);
  const auto passed = [](const auto& c) { return c.result.status == model::Status::ok; };
  // Under a sanitizer a kernel's turn ends at its first report, which leaves too few to compare.
  if (options_.sanitizer.empty() && !std::ranges::all_of(found.cases, passed)) {
    try {
      add_traits(found, worker_.list(true));
    } catch (const io::Error& error) {
      // After a crash the worker may not start again, and the failures matter more than the advice.
      print_progress(fmt::format("Cannot tell what the failures share: {}", error.what()));
    }
  }
  worker_.close();
  return found;
}

std::vector<model::VerifiedCase> Verifier::run_plainly(
    const std::vector<supervise::ListedCase>& cases, std::optional<supervise::Seconds> most_lost) {
  std::vector<model::VerifiedCase> verified;
  KernelAnnouncer announce(cases);
  supervise::Seconds lost{0};
  for (const auto& listed : cases) {
    if (most_lost && lost > *most_lost) {
      verified.back().notes.push_back(
          fmt::format("Crashes and hangs are slow, so {} more cases were not run.",
                      cases.size() - verified.size()));
      break;
    }
    announce(listed);
    const bool restarts = !worker_.running();
    const auto start = supervise::Clock::now();
    auto reply = worker_.verify(listed.name, options_.seed);
    if (restarts || reply.fatal) lost += supervise::Clock::now() - start;
    // These are slow, so say why.
    if (reply.fatal) print_progress(listed.name + ": " + reply.result.message);
    verified.push_back(verified_case(listed, std::move(reply)));
  }
  return verified;
}

std::vector<model::VerifiedCase> Verifier::run_sanitized(
    const std::vector<supervise::ListedCase>& cases) {
  worker_.close();
  auto wrapped = worker_options(options_);
  wrapped.wrapper = supervise::sanitizer_command(options_.sanitizer);
  // The tools slow a kernel down a hundredfold, and racecheck follows every shared access.
  wrapped.most_bytes = options_.sanitizer == "racecheck" ? 64 << 10 : 1 << 20;
  wrapped.timeout = supervise::Seconds(options_.timeout_s.value_or(sanitized_timeout_s));
  const auto results = supervise::sanitize(wrapped, cases, options_.seed, KernelAnnouncer(cases));
  if (std::ranges::all_of(results,
                          [](auto& c) { return c.status == model::Status::unsupported; })) {
    throw io::Error(fmt::format("{} checked nothing, since no case could run. The first: {}",
                                options_.sanitizer, results.front().message));
  }
  std::vector<model::VerifiedCase> verified;
  verified.reserve(cases.size());
  for (std::size_t index = 0; index < cases.size(); ++index) {
    verified.push_back(verified_case(cases[index], {results[index]}));
  }
  return verified;
}

bool Verifier::runs_any_but(const std::vector<supervise::ListedCase>& tried) {
  std::set<std::string> names;
  for (const auto& listed : tried) names.insert(listed.name);
  return std::ranges::any_of(listing_.cases, [&](const supervise::ListedCase& listed) {
    return listed.kind == supervise::Kind::test && !names.contains(listed.name) &&
           worker_.verify(listed.name, options_.seed).result.status != model::Status::unsupported;
  });
}

}  // namespace kernelgate::session
