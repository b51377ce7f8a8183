#include "worker/verify.hpp"

#include <algorithm>
#include <array>

#include "worker/ordering.hpp"

namespace kernelgate::worker {
namespace {

// Judging it once more could take a case past its deadline, where it would read as a hang.
constexpr std::chrono::seconds too_slow_to_repeat{10};

WrongResult strays_to_default_stream(const std::string& who, const std::string& example) {
  return {
      "default stream",
      who +
          " puts work on the default stream, where it would go untimed. Use the given stream "
          "for all of it, or declare the default one by leaving out the cudaStream_t parameter, as "
          "in " +
          example};
}

WrongResult strays_to_other_stream(const std::string& who) {
  return {"other stream",
          who +
              " puts work on another stream, where it would go untimed. Make that stream wait for "
              "the launch's own, and join it again, with cudaEventRecord and cudaStreamWaitEvent"};
}

class Verifier {
 public:
  Verifier(Case::State& c, cudaStream_t given)
      : case_(c), given_(given), stream_(c.launch_stream(given)), inspector_(c, stream_) {}

  void judge_lone_launch() {
    case_.reset_all(stream_);
    lone_ = launch_alone(case_.launch, stream_);
    case_.take_snapshots(stream_);
    inspector_.judge_snapshots();
  }

  void judge_timed_launch() {
    try {
      inspector_.judge_snapshots();
    } catch (const WrongResult& wrong) {
      if (wrong.cause == "no expect") throw;  // which is no launch's doing
      explain_timed(wrong);
    }
    case_.reset_matrices(stream_);
    lone_ = launch_alone(case_.launch, stream_);
  }

  void check_order() {
    if (keeps_order(stream_)) return;
    try {
      judge_lone_launch();
    } catch (const WrongResult& wrong) {
      if (wrong.cause.starts_with("reads ")) throw;
      throw WrongResult("later launch", std::string("on a later launch, ") + wrong.what() +
                                            ". An earlier one was right, so the kernel keeps state "
                                            "between launches, such as a counter, or has a race");
    }
    check_stream();
    throw WrongResult("race",
                      "one of several launches on the same inputs was wrong. The kernel has a "
                      "race, or does not join another stream to its own");
  }

  void check_reference() {
    if (!case_.reference || case_.host_time) return;
    const auto strays = [&](cudaStream_t stream) {
      case_.reset_matrices(stream);
      const LoneLaunch lone = launch_alone(case_.reference, stream);
      return starts_early(case_, inspector_, case_.reference, stream, lone.total_us) ||
             (lone.may_outlast_stream && outlasts_stream(case_, case_.reference, stream));
    };
    if (!strays(case_.reference_stream(given_))) return;
    if (strays(cudaStreamLegacy)) throw strays_to_other_stream("the reference");
    throw strays_to_default_stream("the reference", "c.reference(name, version, [=] { ... })");
  }

 private:
  bool keeps_order(cudaStream_t stream) {
    if (!is_right_in_order(case_, inspector_, stream, lone_.total_us)) return false;
    if (case_.host_time) return true;
    if (!case_.has_answer() &&
        starts_early(case_, inspector_, case_.launch, stream, lone_.total_us)) {
      return false;
    }
    return !lone_.may_outlast_stream || !outlasts_stream(case_, case_.launch, stream);
  }

  // Throws where a launch that is right alone is wrong in order, time and again.
  void check_stream() {
    if (keeps_order(stream_) || keeps_order(stream_)) return;
    if (stream_ != cudaStreamLegacy && keeps_order(cudaStreamLegacy) &&
        keeps_order(cudaStreamLegacy)) {
      throw strays_to_default_stream("the launcher", "c.launch([=] { ... })");
    }
    throw strays_to_other_stream("the launcher");
  }

  // The same inputs, launched alone, tell a wrong kernel from a wrong stream.
  [[noreturn]] void explain_timed(const WrongResult& timed) {
    const std::string message = std::string("in the timed loop, ") + timed.what();
    if (std::chrono::steady_clock::now() - case_.created > too_slow_to_repeat) {
      throw WrongResult(timed.cause, message);
    }
    try {
      judge_lone_launch();
    } catch (const WrongResult&) {
      throw WrongResult(timed.cause, message +
                                         ". If `verify` passes this case, the kernel keeps "
                                         "a result between calls");
    }
    check_stream();
    throw WrongResult("race", message +
                                  ". Launched again it was right, so the kernel has a race, "
                                  "or does not join another stream to its own");
  }

  Case::State& case_;
  cudaStream_t given_;
  cudaStream_t stream_;
  Inspector inspector_;
  LoneLaunch lone_{};
};

}  // namespace

void verify(Case::State& c, std::uint64_t seed, cudaStream_t stream) {
  c.choose_values(seed);
  if (c.sanitizer.bare) {
    c.reset_all(stream);
    check(cudaStreamSynchronize(stream));
    run_launch(c.launch, c.launch_stream(stream));
    check(cudaDeviceSynchronize());
    return;
  }
  c.reserve_snapshots();
  Verifier verifier(c, stream);
  verifier.judge_lone_launch();
  verifier.check_order();
}

void verify_snapshots(Case::State& c, cudaStream_t stream) {
  Verifier verifier(c, stream);
  verifier.judge_timed_launch();
  verifier.check_order();
  verifier.check_reference();
}

std::string layout_hint(const Case::State& c, const std::string& cause) {
  const auto is_cause = [&](const char* start) { return cause.starts_with(start); };
  if (std::ranges::none_of(std::array{"cudaErrorIllegalAddress", "wrote outside", "changed",
                                      "reads", "wrong values"},
                           is_cause)) {
    return "";
  }
  for (const Buffer& buffer : c.buffers) {
    const BufferSpec& spec = buffer.spec();
    if (spec.sizes.empty() && spec.layout.ld != 0) return ". " + meaning_of_layout(spec);
  }
  return "";
}

}  // namespace kernelgate::worker
