#include "worker/lone_launch.hpp"

#include "worker/host_timer.hpp"
#include "worker/poison.hpp"
#include "worker/trace/tracer.hpp"

namespace kernelgate::worker {
namespace {

// A pool may take some launches to fill. One that has not after this many is a leak.
constexpr int launches_of_a_leak = 256;
// Where launches are slow, fewer must do.
constexpr int slow_launches_of_a_leak = 32;
constexpr double most_search_us = 2e6;

StreamId id_of(cudaStream_t stream) {
  // The harness's own stream is non-blocking.
  return stream == cudaStreamLegacy ? default_stream
                                    : StreamId{reinterpret_cast<std::uintptr_t>(stream)};
}

void poison_and_wait(const Case::State& c, cudaStream_t stream) {
  fill_shared_memory(shared_poison(c), stream);
  check(cudaDeviceSynchronize());
}

LoneLaunch launch_again(Case::State& c, cudaStream_t stream) {
  c.reset_writable(stream);
  return trace_alone(c, c.launch, stream);
}

// Under Windows an allocation past the card's memory succeeds, and slows the whole desktop.
bool fills_the_card(std::size_t kept_bytes) {
  std::size_t free_bytes = 0;
  std::size_t total_bytes = 0;
  check(cudaMemGetInfo(&free_bytes, &total_bytes));
  return kept_bytes > free_bytes;
}

}  // namespace

void launch_alone(const Case::State& c, const Launch& work, cudaStream_t stream) {
  poison_and_wait(c, stream);
  run_launch(work, stream);
  check(cudaDeviceSynchronize());
}

LoneLaunch trace_alone(const Case::State& c, const Launch& work, cudaStream_t stream) {
  poison_and_wait(c, stream);
  LoneLaunch launch;
  HostTimer timer;
  const auto timed_work = [&] {
    timer = {};
    run_launch(work, stream);
    launch.host_us = timer.us();
  };
  if (c.options.traced) {
    trace_calls(timed_work, [&](const Call& call) { launch.calls.push_back(call); });
  } else {
    timed_work();
  }
  check(cudaDeviceSynchronize());
  launch.total_us = timer.us();
  launch.facts = facts_of(launch.calls, id_of(stream));
  launch.host_us = std::max(launch.host_us - launch.facts.waited_us, 0.0);
  return launch;
}

WrongResult stray_work(Stray where, const std::string& who) {
  if (where != Stray::on_default_stream) {
    return {
        "other stream",
        "the " + who +
            " puts work on another stream, where it would go untimed. Make that stream wait for "
            "the launch's own, and join it again, with cudaEventRecord and cudaStreamWaitEvent"};
  }
  return {"default stream",
          "the " + who +
              " puts work on the default stream, where it would go untimed. Use the given stream "
              "for all of it, or declare the default one by leaving out the cudaStream_t "
              "parameter, as in " +
              (who == "reference" ? "c.reference(name, version, [=] { ... })"
                                  : "c.launch([=] { ... })")};
}

LoneLaunch check_conduct(Case::State& c, LoneLaunch launch, cudaStream_t stream) {
  Allocations allocations;
  const HostTimer search;
  for (int launches = 1; allocations.add_launch(launch.calls).grew; ++launches) {
    const int enough = search.us() > most_search_us ? slow_launches_of_a_leak : launches_of_a_leak;
    if (launches >= enough || (launches > 2 && fills_the_card(allocations.kept_bytes()))) {
      throw WrongResult("leak",
                        "leaks about " + std::to_string(allocations.kept_bytes() / launches) +
                            " bytes of device memory at each launch: " + std::to_string(launches) +
                            " in a row allocated more than they freed");
    }
    launch = launch_again(c, stream);
  }
  // Such a case is timed until the whole GPU is idle.
  if (c.host_time) return launch;
  if (launch.facts.unjoined != Stray::nowhere) launch = launch_again(c, stream);
  if (launch.facts.unjoined != Stray::nowhere) throw stray_work(launch.facts.unjoined, "launcher");
  return launch;
}

}  // namespace kernelgate::worker
