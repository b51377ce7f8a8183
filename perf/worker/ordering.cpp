#include "worker/ordering.hpp"

#include <algorithm>

#include "worker/host_timer.hpp"
#include "worker/instruments.hpp"
#include "worker/late_writer.hpp"
#include "worker/lone_launch.hpp"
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

bool is_right_in_order(Case::State& c, Inspector& inspector, cudaStream_t stream, double lone_us,
                       bool overlaps) {
  inspector.forget();
  if (c.host_time || c.library.prepare) {
    // The first is timed from an idle GPU to an idle GPU, so any order is fine. The other needs its
    // inputs too early for a delay.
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

}  // namespace kernelgate::worker
