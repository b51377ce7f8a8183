#include "worker/survey.hpp"

#include <algorithm>
#include <limits>

#include "worker/host_timer.hpp"
#include "worker/lone_launch.hpp"
#include "worker/own_memory.hpp"

namespace kernelgate::worker {
namespace {

constexpr int fewest_launches = 2;
constexpr int most_launches = 8;
constexpr double budget_us = 5000;

}  // namespace

Survey survey(Case::State& c, Inspector& inspector, cudaStream_t stream) {
  const std::uint64_t first_bits = inspector.checksum();
  Survey found{std::numeric_limits<double>::infinity(), SIZE_MAX, inspector.error()};
  if (std::ranges::any_of(c.buffers, &Buffer::is_result)) found.repeatable = true;
  int errors = 1;
  const HostTimer timer;
  for (int i = 0; i < fewest_launches || (i < most_launches && timer.us() < budget_us); ++i) {
    c.reset_writable(stream);
    const LoneLaunch launch = trace_alone(c, c.launch, stream);
    c.collect_results();
    // The least of each, since a shared host stalls and a cache grows only now and then.
    found.host_us = std::min(found.host_us, launch.host_us);
    found.memory_bytes =
        std::min(found.memory_bytes, Allocations().add_launch(launch.calls).peak_bytes);
    if (inspector.checksum() == first_bits) continue;
    found.repeatable = false;
    // One launch's error is then partly chance.
    const std::optional<RmsError> error = inspector.error();
    if (error && found.error) found.error->eps += (error->eps - found.error->eps) / ++errors;
  }
  if (!c.library.use_pool) return found;
  found.memory_bytes = std::max(found.memory_bytes, launch_without_pool(c, stream));
  c.collect_results();
  if (c.reference) found.reference_memory_bytes = peak_bytes_of_reference(c, stream);
  return found;
}

}  // namespace kernelgate::worker
