#include "worker/verify.hpp"

#include <algorithm>
#include <array>

#include "worker/expected.hpp"
#include "worker/extremes.hpp"
#include "worker/fences.hpp"
#include "worker/ordering.hpp"
#include "worker/own_memory.hpp"

namespace kernelgate::worker {
namespace {

// Judging it once more could take a case past its deadline, where it would read as a hang.
constexpr std::chrono::seconds too_slow_to_repeat{10};
// A second `expect` would double the time of a larger case, and a small one shows the same fault.
constexpr std::size_t most_bytes_judged_twice = std::size_t{1} << 20;

class Verifier {
 public:
  Verifier(Case::State& c, Inspector& inspector, cudaStream_t stream, LoneLaunch last = {})
      : case_(c), stream_(stream), inspector_(inspector), lone_(std::move(last)) {}

  void check_values() {
    case_.reserve_snapshots();
    judge_lone_launch();
    lone_ = check_conduct(case_, lone_, stream_);
    check_order();
  }

  void judge_lone_launch() {
    case_.reset_all(stream_);
    lone_ = trace_alone(case_, case_.launch, stream_);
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
  }

  void check_order() {
    if (keeps_order()) return;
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

  void check_own_memory() {
    if (!case_.library.use_pool) return;
    launch_without_pool(case_, stream_);
    case_.collect_results();
    if (seems_right()) return;
    launch_without_pool(case_, stream_);
    case_.take_snapshots(stream_);
    try {
      inspector_.judge_snapshots();
    } catch (const WrongResult& wrong) {
      throw WrongResult(
          wrong.cause,
          wrong.what() +
              std::string(
                  ". This time the arrays that it allocated started as NaN, with more behind them. "
                  "So it leaves a part of one unwritten, or reads past its end"));
    }
  }

  // Returns false if the case can be launched no more, as does the next.
  bool check_new_values(std::uint64_t seed) {
    case_.enter({Stage::checking});
    // Through the Setup, since a Fill may count on being run once.
    const auto redeclare_with = [&](std::uint64_t chosen) {
      case_.set_seed(chosen);
      return case_.redeclare(Position::guarded);
    };
    // The shape of a Python kernel's result can depend on the values.
    if (!redeclare_with(seed + 1)) return redeclare_with(seed);
    try {
      judge_lone_launch();
    } catch (const WrongResult& wrong) {
      throw WrongResult(wrong.cause,
                        std::string("with new values at the same addresses, ") + wrong.what() +
                            ". An earlier launch was right, so the kernel keeps something between "
                            "calls, or is wrong only for some values");
    }
    return true;
  }

  // The same launches meet a large poison.
  bool check_fences(bool aligned) {
    for (const auto& [side, poison] :
         {std::pair{Side::end, LargePoison::positive}, {Side::start, LargePoison::negative}}) {
      case_.set_poison(poison);
      if (!launch_fenced(case_, side, aligned, stream_)) return false;
      if (seems_right()) continue;
      // It may be the poison, but also the alignment, or a Setup that makes its data anew.
      if (side == Side::end && !case_.redeclare(Position::guarded)) return false;
      judge_under_large_poison();
    }
    case_.set_poison(std::nullopt);
    return true;
  }

 private:
  // Without running `expect` again.
  bool seems_right() {
    inspector_.forget();
    inspector_.look_for_wrong_results(stream_);
    return !inspector_.found_any() && passes_check(case_);
  }

  void judge_under_large_poison() {
    try {
      judge_lone_launch();
    } catch (const WrongResult& wrong) {
      const char* cause = wrong.cause.starts_with("reads ")
                              ? ""
                              : ". An earlier launch was right, so the kernel reads memory that it "
                                "never wrote, keeps a pointer or other state, or has a race";
      throw WrongResult(wrong.cause, wrong.what() + std::string(cause) +
                                         ". Unused memory held a large number this time, since "
                                         "fmaxf, fminf and comparisons hide a NaN");
    }
  }

  bool keeps_order(bool overlaps = true) {
    return is_right_in_order(case_, inspector_, stream_, lone_.total_us, overlaps);
  }

  // Throws where a launch that is right alone is wrong in order, time and again.
  void check_stream() {
    if (keeps_order() || keeps_order()) return;
    if (lone_.facts.early == Stray::nowhere && keeps_order(false) && keeps_order(false)) {
      throw WrongResult("early read",
                        "a dependent launch reads an input before it waits for the kernel ahead. "
                        "Call cudaGridDependencySynchronize first, or declare an input that no "
                        "kernel writes with c.constant");
    }
    throw stray_work(lone_.facts.early, "launcher");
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
  cudaStream_t stream_;
  Inspector& inspector_;
  LoneLaunch lone_;
};

}  // namespace

void verify(Case::State& c, const VerifyOptions& options, cudaStream_t stream) {
  const cudaStream_t launch_stream = c.launch_stream(stream);
  if (c.is_bare()) {
    c.choose_values(options.seed);
    c.reset_all(stream);
    check(cudaStreamSynchronize(stream));
    run_launch(c.launch, launch_stream);
    check(cudaDeviceSynchronize());
    return;
  }
  if (c.options.surroundings == Surroundings::scratch) {
    c.choose_values(options.seed);
    locate_stray_access(c, options.aligned, launch_stream);
  }
  Inspector inspector = verify_values(c, options.seed, stream);
  Verifier verifier(c, inspector, launch_stream);
  verifier.check_own_memory();
  const bool twice = options.smallest || c.data_bytes <= most_bytes_judged_twice;
  if ((twice && !verifier.check_new_values(options.seed)) ||
      !verifier.check_fences(options.aligned)) {
    c.notes.emplace_back(
        "A setup failed or declared other buffers when it ran again, so its case was not tried "
        "beside unmapped pages, or with extreme inputs.");
  } else if (options.extremes) {
    check_extremes(c, launch_stream);
  }
}

Inspector verify_values(Case::State& c, std::uint64_t seed, cudaStream_t stream) {
  c.choose_values(seed);
  Inspector inspector(c, c.launch_stream(stream));
  Verifier(c, inspector, c.launch_stream(stream)).check_values();
  return inspector;
}

void verify_snapshots(Case::State& c, Inspector& inspector, const LoneLaunch& traced,
                      cudaStream_t stream) {
  Verifier verifier(c, inspector, stream, traced);
  verifier.judge_timed_launch();
  verifier.check_order();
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
