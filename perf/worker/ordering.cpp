#include "worker/ordering.hpp"

#include <algorithm>
#include <chrono>
#include <limits>

#include "worker/instruments.hpp"
#include "worker/late_writer.hpp"
#include "worker/poison.hpp"

namespace kernelgate::worker {
namespace {

// For the host to queue what follows a delay. A host that takes over half gets more.
constexpr int queueing_us = 200;
constexpr int most_queueing_us = 3200;
// A longer launch has read its inputs by then.
constexpr double most_head_start_us = 5000;
// Of the fastest cards. On others a delay is longer than asked.
constexpr double cycles_per_us = 2500;
constexpr double wait_jitter_us = 8;

class HostTimer {
 public:
  [[nodiscard]] double us() const {
    return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start_)
        .count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

double wait_for_device_us() {
  const HostTimer timer;
  check(cudaDeviceSynchronize());
  return timer.us();
}

bool is_clearly_longer(double wait_us, double idle_wait_us) {
  return wait_us > 2 * idle_wait_us + wait_jitter_us;
}

// Runs `ahead`, and returns with `behind` queued behind a delay in which a launch of `us` could
// run.
template <class Ahead, class Behind>
void delay_stream(cudaStream_t stream, double us, Ahead ahead, Behind behind) {
  for (int slack_us = queueing_us; slack_us <= most_queueing_us; slack_us *= 4) {
    ahead();
    check(cudaDeviceSynchronize());
    const HostTimer timer;
    spin_cycles(std::llround((std::min(us, most_head_start_us) + slack_us) * cycles_per_us),
                stream);
    behind();
    if (2 * timer.us() < slack_us) return;
  }
}

std::vector<std::span<std::byte>> inputs_from_earlier_kernels(const Case::State& c) {
  std::vector<std::span<std::byte>> inputs;
  for (const Buffer& buffer : c.buffers) {
    const bool constant = c.constants.contains(buffer.first_element());
    if (buffer.is_on_device() && !buffer.contents().poisoned && !constant)
      inputs.push_back(buffer.span());
  }
  return inputs;
}

}  // namespace

LoneLaunch launch_alone(const Case::State& c, const Launch& work, cudaStream_t stream) {
  fill_shared_memory(shared_poison(c), stream);
  check(cudaDeviceSynchronize());
  const HostTimer timer;
  run_launch(work, stream);
  check(cudaStreamSynchronize(stream));
  const double wait_us = wait_for_device_us();
  const double total_us = timer.us();
  return {total_us, is_clearly_longer(wait_us, wait_for_device_us())};
}

// Waiting for the device can take time of its own, and the host can be interrupted. But only work
// that is still running makes every wait long, and shorter after a pause.
bool outlasts_stream(Case::State& c, const Launch& work, cudaStream_t stream) {
  const auto wait_us_after = [&](double pause_us) {
    c.reset_matrices(stream);
    check(cudaDeviceSynchronize());
    run_launch(work, stream);
    check(cudaStreamSynchronize(stream));
    for (const HostTimer pause; pause.us() < pause_us;) {
    }
    return wait_for_device_us();
  };
  double at_once_us = std::numeric_limits<double>::infinity();
  double after_pause_us = at_once_us;
  for (int round = 0; round < 5; ++round) {
    at_once_us = std::min(at_once_us, wait_us_after(0));
    if (!is_clearly_longer(at_once_us, 0)) return false;
    after_pause_us = std::min(after_pause_us, wait_us_after(2 * at_once_us));
  }
  return is_clearly_longer(at_once_us, after_pause_us);
}

bool is_right_in_order(Case::State& c, Inspector& inspector, cudaStream_t stream, double lone_us,
                       bool overlaps) {
  inspector.forget();
  if (c.host_time) {
    // It is timed from an idle GPU to an idle GPU, so any order is fine.
    c.reset_matrices(stream);
    launch_alone(c, c.launch, stream);
  } else {
    delay_stream(
        stream, lone_us,
        [&] {
          for (Buffer& buffer : c.buffers) buffer.reset_ahead(stream);
        },
        [&] {
          for (Buffer& buffer : c.buffers) {
            if (buffer.is_on_device()) buffer.reset_matrix(stream);
          }
          fill_shared_memory(shared_poison(c), stream);
          if (overlaps) write_late(inputs_from_earlier_kernels(c), stream);
        });
    run_launch(c.launch, stream);
  }
  c.collect_results();
  inspector.look_for_wrong_results(stream);
  check(cudaDeviceSynchronize());
  return inspector.found_right_results();
}

bool starts_early(Case::State& c, Inspector& inspector, const Launch& work, cudaStream_t stream,
                  double lone_us) {
  inspector.forget();
  delay_stream(
      stream, lone_us, [&] { c.reset_matrices(stream); },
      [&] { inspector.look_for_writes(stream); });
  run_launch(work, stream);
  check(cudaDeviceSynchronize());
  return inspector.found_any();
}

}  // namespace kernelgate::worker
