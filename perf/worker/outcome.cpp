#include "worker/outcome.hpp"

#include <array>
#include <cstdlib>
#include <ostream>

#include "worker/card.hpp"
#include "worker/verify.hpp"

namespace kernelgate {

worker::Outcome worker::run_case(const Setup& setup, SanitizerMode sanitizer, bool timed,
                                 const CaseAction& action) {
  std::optional<Case::State> c;
  Outcome outcome;
  try {
    action(c.emplace(setup, sanitizer, timed));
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
  if (const cudaError_t crash = cudaDeviceSynchronize(); crash != cudaSuccess) {
    const std::string name = cudaGetErrorName(crash);
    const char* advice = sanitizer.bare ? "" : ". `verify --sanitizer memcheck` looks for the line";
    outcome = {{Result::Verdict::wrong,
                "a kernel crashed with " + name + ": " + cudaGetErrorString(crash) + advice},
               name,
               true};
  }
  if (c && outcome.result.verdict == Result::Verdict::wrong)
    outcome.result.message += layout_hint(*c, outcome.cause);
  return outcome;
}

Result verify(const Setup& setup, std::uint32_t seed) {
  try {
    worker::count_cards();
  } catch (const worker::NoGpu& reason) {
    const char* required = std::getenv("KERNELGATE_REQUIRE_GPU");
    if (required != nullptr && std::string_view(required) == "1") throw;
    return {Result::Verdict::not_run, reason.what()};
  }
  cudaGetLastError();  // an error that the caller has left is not this case's
  if (const cudaError_t status = cudaDeviceSynchronize(); status != cudaSuccess) {
    return {Result::Verdict::not_run, std::string("an earlier ") + cudaGetErrorName(status) +
                                          " has left this process without the GPU"};
  }
  const worker::Stream stream = worker::make_stream();
  const auto check_case = [&](Case::State& c) { worker::verify(c, seed, stream.get()); };
  return worker::run_case(setup, {}, false, check_case).result;
}

std::ostream& operator<<(std::ostream& out, const Result& result) {
  constexpr std::array names{"pass", "wrong", "unchecked", "unsupported", "not run"};
  return out << names.at(static_cast<std::size_t>(result.verdict))
             << (result.message.empty() ? "" : ": ") << result.message;
}

}  // namespace kernelgate
