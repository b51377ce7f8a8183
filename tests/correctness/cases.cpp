#include "cases.hpp"

#include <cstdlib>
#include <future>
#include <iostream>

#include "report/text.hpp"
#include "supervise/gpu_lock.hpp"
#include "worker/card.hpp"

namespace kernelgate::test {
namespace {

constexpr std::chrono::seconds deadline{40};

// Before the process makes its context, so that waiting tests hold none of the card's memory.
void lock_card() {
  try {
    static const supervise::GpuLock lock(worker::describe_card(0).uuid, [] {});
  } catch (const worker::NoGpu&) {
    return;  // `verify` says what that means
  }
}

// On a line of its own, which the pull request's comment quotes.
void announce(const std::string& name, const std::string& cause) {
  std::cout << report::plain_text("wrong: " + name + ": " + cause) << '\n';
  if (std::getenv("GITHUB_ACTIONS") != nullptr) {
    std::cout << report::annotation("error", "", "wrong: " + name, cause);
  }
  std::cout.flush();
}

Result verify_in_time(const std::string& name, const Setup& setup) {
  std::future<void> watchdog;
  std::promise<void> running;  // its end wakes the watchdog
  watchdog = std::async(std::launch::async, [&name, ended = running.get_future()] {
    if (ended.wait_for(deadline) != std::future_status::timeout) return;
    announce(name, "it hangs, or the card has stalled. `kernelgate verify` tells which");
    std::_Exit(1);
  });
  return kernelgate::verify(setup);
}

}  // namespace

std::optional<Result> Cases::verify(const std::string& label, const Setup& setup) {
  const std::string name = prefix_ + label;
  lock_card();
  Result result = verify_in_time(name, setup);
  if (result.verdict == Result::Verdict::not_run) SKIP(result);
  if (result.verdict == Result::Verdict::wrong) {
    announce(name, result.message);
  } else if (!result.passed()) {
    left_out_ = name + ": " + result.message;
    std::cout << report::plain_text(left_out_) << '\n';
    return std::nullopt;
  }
  any_ran_ = true;
  return result;
}

void Cases::skip_if_none_ran() const {
  if (!any_ran_) SKIP(left_out_);
}

void check_case(const std::string& name, const Setup& setup) {
  DYNAMIC_SECTION(name) {
    Cases cases;
    if (const auto result = cases.verify(name, setup)) CHECK_THAT(*result, IsRight());
    cases.skip_if_none_ran();
  }
}

}  // namespace kernelgate::test
