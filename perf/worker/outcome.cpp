#include "worker/outcome.hpp"

#include <array>
#include <cstdlib>
#include <mutex>
#include <ostream>

#include "worker/card.hpp"
#include "worker/verify.hpp"

namespace kernelgate::worker {
namespace {

Outcome crash_in(const Stage& stage, cudaError_t error, bool bare) {
  const std::string name = cudaGetErrorName(error);
  const auto fatal = [](const std::string& cause, const std::string& message) {
    return Outcome{{Result::Verdict::wrong, message}, cause, true};
  };
  const std::string crash = "a kernel crashed with " + name + ": " + cudaGetErrorString(error);
  if (stage.name == Stage::extremes) {
    return fatal(name, "on large inputs or zeros, " + crash +
                           ". Declare their range with kernelgate::uniform(low, high)");
  }
  if (stage.fault.empty() || error != cudaErrorIllegalAddress)
    return fatal(name, crash + (bare ? "" : ". `verify --sanitizer memcheck` looks for the line"));
  const char* advice = stage.name == Stage::fence ? ". `kernelgate verify` names the buffer" : "";
  return fatal(stage.fault, stage.fault + " (" + name + ")" + advice);
}

// `c` outlives the attempt, so that its failure can be explained.
Outcome attempt(std::optional<Case::State>& c, const Setup& setup, const CaseOptions& options,
                const CaseAction& action) {
  Outcome outcome;
  try {
    action(c.emplace(setup, options));
    outcome.result = {c->unchecked.empty() ? Result::Verdict::pass : Result::Verdict::unchecked,
                      c->unchecked};
  } catch (const OverLimit& why) {
    outcome = {{Result::Verdict::unsupported, why.what()}, "limit"};
  } catch (const Unsupported& why) {
    outcome = {{Result::Verdict::unsupported, why.what()}, "declined"};
  } catch (const WrongResult& fault) {
    outcome = {{Result::Verdict::wrong, fault.what()}, fault.cause};
  } catch (const std::exception& fault) {
    outcome = {{Result::Verdict::wrong, fault.what()}, "error"};
  }
  // Only an error that kills the context outlasts being read.
  cudaGetLastError();
  const cudaError_t error = cudaDeviceSynchronize();
  if (error == cudaSuccess) return outcome;
  return crash_in(c ? c->stage : Stage{}, error, options.surroundings == Surroundings::bare);
}

void add_suggestion(std::optional<Case::State>& c, const Setup& setup, Outcome& outcome) {
  c->complete_suggestions();
  const auto suggestions = std::move(c->suggestions);
  const Stream stream = make_stream();
  const auto passes = [&](const Setup& tried) {
    if (outcome.fatal) return false;
    const Outcome found = attempt(c, tried, {.traced = false}, [&](Case::State& other) {
      verify_values(other, 1, stream.get());
    });
    outcome.fatal = found.fatal;
    return found.result.passed();
  };
  for (const auto& [advice, alternative] : suggestions) {
    if (!passes(alternative)) continue;
    // A race, or a fault that these checks do not reach, would pass either.
    if (!passes(setup)) outcome.result.message += ". " + advice;
    return;
  }
}

}  // namespace

Outcome run_case(const Setup& setup, const CaseOptions& options, const CaseAction& action) {
  std::optional<Case::State> c;
  Outcome outcome = attempt(c, setup, options, action);
  if (!c || outcome.result.verdict != Result::Verdict::wrong) return outcome;
  outcome.result.message += layout_hint(*c, outcome.cause);
  if (!c->hint.empty() && outcome.cause != "error") outcome.result.message += ". " + c->hint;
  if (!outcome.fatal && !c->is_bare()) add_suggestion(c, setup, outcome);
  return outcome;
}

}  // namespace kernelgate::worker

namespace kernelgate {

Result verify(const Setup& setup, std::uint32_t seed) {
  try {
    worker::count_cards();
  } catch (const worker::NoGpu& reason) {
    const char* required = std::getenv("KERNELGATE_REQUIRE_GPU");
    if (required != nullptr && std::string_view(required) == "1") throw;
    return {Result::Verdict::not_run, reason.what()};
  }
  // A trace shows the calls of every thread.
  static std::mutex one_at_a_time;
  const std::scoped_lock lock(one_at_a_time);
  cudaGetLastError();  // an error that the caller has left is not this case's
  if (const cudaError_t status = cudaDeviceSynchronize(); status != cudaSuccess) {
    return {Result::Verdict::not_run, std::string("an earlier ") + cudaGetErrorName(status) +
                                          " has left this process without the GPU"};
  }
  const worker::Stream stream = worker::make_stream();
  const auto check_case = [&](Case::State& c) { worker::verify(c, {seed}, stream.get()); };
  return worker::run_case(setup, {.surroundings = worker::Surroundings::unmapped, .seed = seed},
                          check_case)
      .result;
}

std::ostream& operator<<(std::ostream& out, const Result& result) {
  constexpr std::array names{"pass", "wrong", "unchecked", "unsupported", "not run"};
  return out << names.at(static_cast<std::size_t>(result.verdict))
             << (result.message.empty() ? "" : ": ") << result.message;
}

}  // namespace kernelgate
